package dev.inlet.paimon.layout;

import org.apache.paimon.data.BinaryRow;

/** One bucket of one partition. */
public record BucketId(BinaryRow partition, int bucket) {}
