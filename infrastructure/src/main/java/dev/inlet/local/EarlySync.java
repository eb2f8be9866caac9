package dev.inlet.local;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Sends a large file to the disk while the rest of it is written. The system would hold gigabytes back, so that the disk
 * would start only once the copying has ended.
 */
final class EarlySync {
    static final long STRIDE_BYTES = 32L << 20;

    interface Disk {
        void sync() throws IOException;
    }

    private final Disk disk;
    private CompletableFuture<Void> last = CompletableFuture.allOf();
    private long unsynced;

    EarlySync(Disk disk) {
        this.disk = disk;
    }

    /** Never waits for the disk. */
    void wrote(int bytes) throws IOException {
        unsynced += bytes;
        if (unsynced >= STRIDE_BYTES && last.isDone()) {
            await();
            unsynced = 0;
            last = CompletableFuture.runAsync(this::sync, EarlySync::inBackground);
        }
    }

    /** Throws if any sync has failed. The system reports a lost write only once, so a later sync would succeed. */
    void await() throws IOException {
        try {
            last.join();
        } catch (CompletionException wrapped) {
            throw wrapped.getCause() instanceof IOException error ? error : new IOException(wrapped.getCause());
        }
    }

    private void sync() {
        try {
            disk.sync();
        } catch (IOException e) {
            throw new CompletionException(e);
        }
    }

    private static void inBackground(Runnable sync) {
        Thread thread = new Thread(sync, "inlet-sync");
        thread.setDaemon(true);
        thread.start();
    }
}
