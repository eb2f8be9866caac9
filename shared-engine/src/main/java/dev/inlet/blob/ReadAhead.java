package dev.inlet.blob;

import dev.inlet.decode.Payloads;
import dev.inlet.decode.RowReader;
import dev.inlet.decode.Slice;
import dev.inlet.rows.RowBatch;
import dev.inlet.table.BlobColumns.Input;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Follows pointers side by side. A decoder must know the fate of each before it goes on, which on S3 would be two
 * requests in a row for every payload. So a scout reads the same rows a little earlier, and says which are coming.
 */
final class ReadAhead implements Payloads {
    private static final int THREADS = 16;
    private static final int WINDOW = 64;

    /** A file with no more pointers than these is not worth a scout. */
    private static final int FIRST_IN_TURN = 32;

    private record Started(Pointer pointer, CompletableFuture<byte[]> cell) {}

    private final Payloads payloads;
    private final Function<Payloads, RowReader> openScout;
    private final Runnable pulse;
    private final Queue<Pointer> coming = new ArrayDeque<>();
    private final Queue<Started> started = new ArrayDeque<>();
    private @Nullable ExecutorService threads;
    private @Nullable RowReader scout;
    private boolean scoutEnded;
    private long followed;

    ReadAhead(Payloads payloads, Function<Payloads, RowReader> openScout, Runnable pulse) {
        this.payloads = payloads;
        this.openScout = openScout;
        this.pulse = pulse;
    }

    @Override
    public Input inputOf(String column) {
        return payloads.inputOf(column);
    }

    @Override
    public byte[] follow(Pointer pointer, boolean roomy) {
        pulse.run();
        if (++followed <= FIRST_IN_TURN || !roomy) {
            return payloads.follow(pointer, roomy);
        }
        CompletableFuture<byte[]> early = skipTo(pointer);
        startMore();
        try {
            return early == null ? payloads.follow(pointer, true) : early.join();
        } catch (CompletionException wrapped) {
            throw wrapped.getCause() instanceof RuntimeException error ? error : wrapped;
        }
    }

    /** The scout meets all that the decoder does, in order, and also the rest of each record that is rejected. */
    private @Nullable CompletableFuture<byte[]> skipTo(Pointer pointer) {
        while (!started.isEmpty()) {
            Started next = started.remove();
            if (next.pointer().equals(pointer)) {
                return next.cell();
            }
        }
        Pointer next;
        do {
            next = nextComing();
        } while (next != null && !next.equals(pointer));
        return null;
    }

    private void startMore() {
        Pointer next;
        while (started.size() < WINDOW && (next = nextComing()) != null) {
            if (threads == null) {
                threads = Executors.newFixedThreadPool(THREADS);
            }
            Pointer pointer = next;
            started.add(
                    new Started(pointer, CompletableFuture.supplyAsync(() -> payloads.follow(pointer, true), threads)));
        }
    }

    private @Nullable Pointer nextComing() {
        while (coming.isEmpty() && !scoutEnded) {
            try {
                if (scout == null) {
                    scout = openScout.apply(new Noting(payloads, coming::add));
                }
                try (RowBatch rows = scout.next()) {
                    scoutEnded = rows == null;
                }
            } catch (RuntimeException error) {
                // If it is the file's fault, the decoder will meet it too, and knows whom to tell.
                scoutEnded = true;
            }
        }
        return coming.poll();
    }

    /** The reader whose pointers this follows, as one that ends the scout and the threads when it is closed. */
    RowReader closedWith(RowReader reader) {
        return new RowReader() {
            @Override
            public @Nullable RowBatch next() {
                return reader.next();
            }

            @Override
            public Slice rest() {
                return reader.rest();
            }

            @Override
            public void close() {
                try (reader) {
                    stop();
                }
            }
        };
    }

    private void stop() {
        started.forEach(unwanted -> unwanted.cell().cancel(false));
        if (threads != null) {
            threads.shutdown();
        }
        if (scout != null) {
            scout.close();
        }
    }
}
