package dev.inlet.port;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes many small calls to a store side by side. One after the other, each would wait for S3's reply or for the disk. */
public final class SideBySide {
    /** Fewer calls are made on the caller's own thread, in order. */
    public static final int WORTH_THREADS = 128;

    private static final int THREADS = 32;

    private SideBySide() {}

    /** Roughly in order. The first error ends it, and is thrown when no thread is at work any more. */
    public static <T> void forEach(List<T> items, Consumer<T> call) {
        if (items.size() < WORTH_THREADS) {
            items.forEach(call);
            return;
        }
        AtomicInteger next = new AtomicInteger();
        Runnable worker = () -> {
            try {
                for (int index = next.getAndIncrement(); index < items.size(); index = next.getAndIncrement()) {
                    call.accept(items.get(index));
                }
            } finally {
                next.set(items.size());
            }
        };
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            CompletableFuture.allOf(Stream.generate(() -> CompletableFuture.runAsync(worker, threads))
                            .limit(THREADS)
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException wrapped) {
            throw wrapped.getCause() instanceof RuntimeException error ? error : wrapped;
        } finally {
            threads.shutdown();
        }
    }

    /** The results, in the order of the items. */
    public static <T, R> List<R> map(List<T> items, Function<T, R> call) {
        AtomicReferenceArray<R> results = new AtomicReferenceArray<>(items.size());
        List<Integer> indexes = IntStream.range(0, items.size()).boxed().toList();
        forEach(indexes, index -> results.set(index, call.apply(items.get(index))));
        return indexes.stream().map(results::get).toList();
    }
}
