package dev.inlet.blob;

import dev.inlet.command.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.apache.paimon.table.source.ReadBuilder;

/** For scripts/benchmark-blobs: stages payloads, and after their load has Paimon's reader check every byte. */
final class BlobBenchmark {
    private static final String TABLE = "bench.media";
    private static final int BLOCK_BYTES = 1 << 20;

    private BlobBenchmark() {}

    /** Takes a folder, then {@code stage COUNT BYTES} or {@code check}. */
    public static void main(String[] args) throws IOException {
        Shell shell = new Shell(Path.of(args[0]));
        Path staging = shell.home().resolve("staging/bench/media");
        if (args[1].equals("stage")) {
            stage(shell, staging, Integer.parseInt(args[2]), Long.parseLong(args[3]));
        } else {
            check(shell, staging);
        }
    }

    private static void stage(Shell shell, Path staging, int count, long bytes) throws IOException {
        shell.apply("""
                table: bench.media
                columns: [{name: id, type: BIGINT NOT NULL}, {name: payload, type: BLOB}]
                primary-key: [id]
                options: {bucket: 1, inlet.blob-paths: payload}
                """).exits(0);
        Path media = Files.createDirectories(staging.resolve("_media"));
        StringBuilder labels = new StringBuilder("id,payload\n");
        Random random = new Random(1);
        byte[] block = new byte[(int) Math.min(bytes, BLOCK_BYTES)];
        for (int id = 0; id < count; id++) {
            random.nextBytes(block);
            try (OutputStream out = Files.newOutputStream(media.resolve(Integer.toString(id)))) {
                for (long done = 0; done < bytes; done += block.length) {
                    Arrays.fill(block, 0, Math.min(Long.BYTES, block.length), (byte) random.nextInt());
                    out.write(block, 0, (int) Math.min(block.length, bytes - done));
                }
            }
            labels.append(id).append(",_media/").append(id).append('\n');
        }
        Files.writeString(staging.resolve("labels.csv"), labels);
    }

    private static void check(Shell shell, Path staging) throws IOException {
        ReadBuilder read = shell.paimon(TABLE).newReadBuilder();
        AtomicLong rows = new AtomicLong();
        read.newRead().createReader(read.newScan().plan()).forEachRemaining(row -> {
            try {
                Path source = staging.resolve("_media/" + row.getLong(0));
                if (checksum(row.getBlob(1).newInputStream()) != checksum(Files.newInputStream(source))) {
                    throw new IllegalStateException("The table does not hold " + source);
                }
                rows.incrementAndGet();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        if (rows.get() != Files.readAllLines(staging.resolve("labels.csv")).size() - 1) {
            throw new IllegalStateException("The table has " + rows + " rows");
        }
    }

    private static long checksum(InputStream payload) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(payload, new CRC32C())) {
            in.transferTo(OutputStream.nullOutputStream());
            return in.getChecksum().getValue();
        }
    }
}
