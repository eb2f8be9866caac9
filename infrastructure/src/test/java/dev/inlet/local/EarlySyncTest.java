package dev.inlet.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.inlet.port.ObjectStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EarlySyncTest {
    private static final int STRIDE = (int) EarlySync.STRIDE_BYTES;

    private final AtomicInteger syncs = new AtomicInteger();

    @Test
    void onlyALargeFileIsSyncedEarlyAndItsWriterDoesNotWait() throws IOException {
        Semaphore disk = new Semaphore(0);
        EarlySync early = new EarlySync(() -> {
            disk.acquireUninterruptibly();
            syncs.incrementAndGet();
        });
        early.wrote(STRIDE - 1);
        early.await();

        early.wrote(1);
        early.wrote(STRIDE);
        disk.release(2);
        early.await();

        assertThat(syncs).hasValue(1);
    }

    @Test
    void aFailureIsNotHiddenByALaterSync() throws IOException {
        EarlySync early = new EarlySync(() -> {
            if (syncs.incrementAndGet() == 1) {
                throw new IOException("No space left");
            }
        });
        early.wrote(STRIDE);

        assertThatIOException().isThrownBy(early::await).withMessage("No space left");
        assertThatIOException().isThrownBy(() -> early.wrote(STRIDE));
        assertThatIOException().isThrownBy(early::await);
    }

    @Test
    void aLargeUploadIsCompletedOrAbandonedLikeAnyOther(@TempDir Path root) throws IOException {
        byte[] bytes = new byte[STRIDE];
        ObjectStore store = new FolderStore(root);
        try (ObjectStore.Upload kept = store.upload("kept");
                ObjectStore.Upload abandoned = store.upload("abandoned")) {
            kept.write(bytes, 0, STRIDE);
            kept.write(bytes, 0, 1);
            kept.complete();
            abandoned.write(bytes, 0, STRIDE);
        }

        assertThat(root.toFile().list()).containsExactly("kept");
        assertThat(Files.size(root.resolve("kept"))).isEqualTo(STRIDE + 1L);
    }
}
