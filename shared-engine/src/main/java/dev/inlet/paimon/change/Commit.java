package dev.inlet.paimon.change;

import java.util.List;
import org.apache.paimon.Snapshot;
import org.apache.paimon.manifest.FileKind;
import org.apache.paimon.manifest.ManifestEntry;

/** A snapshot that may have changed rows, with the files that it has added and removed. */
record Commit(Snapshot snapshot, List<ManifestEntry> files) {
    long id() {
        return snapshot.id();
    }

    /** Whether it took rows away with their files. */
    boolean overwrites() {
        return snapshot.commitKind() != Snapshot.CommitKind.COMPACT
                && files.stream().anyMatch(file -> file.kind() == FileKind.DELETE);
    }
}
