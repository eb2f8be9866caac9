package dev.inlet.cache;

import dev.inlet.port.ForwardingStore;
import dev.inlet.port.ObjectGone;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.ObjectVersion;
import dev.inlet.port.Outage;
import dev.inlet.port.Stores;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** A bucket under any number of endpoints. All but {@code origin} are caches that never forget an object. */
final class Endpoints implements Stores {
    static final String ROOT = "s3://lake/";

    enum Flaw {
        NONE,
        DOWN,
        BREAKS_OFF,
        REMEMBERS_ABSENCE,
        DROPS_WRITES
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Copy(ObjectVersion version, byte[] bytes) {}

    private final ObjectStore bucket;
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final Map<String, Copy> copies = new ConcurrentHashMap<>();
    volatile Flaw flaw = Flaw.NONE;

    Endpoints(ObjectStore bucket) {
        this.bucket = bucket;
    }

    @Override
    public ObjectStore open(String folder, Supplier<Map<String, String>> options) {
        return at(options.get().getOrDefault("s3.endpoint", "origin"));
    }

    ObjectStore at(String endpoint) {
        ObjectStore store = endpoint.equals("origin") ? bucket : new Cache();
        return (ObjectStore) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ObjectStore.class}, (proxy, method, args) -> {
                    if (method.getName().equals("root")) {
                        return ROOT;
                    }
                    if (method.getDeclaringClass() == ObjectStore.class) {
                        String key = args[0] instanceof ObjectVersion version ? version.key() : args[0].toString();
                        requests.add(new Request(endpoint, method.getName(), key));
                    }
                    try {
                        return method.invoke(store, args);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    List<Request> during(Runnable work) {
        requests.clear();
        work.run();
        return List.copyOf(requests);
    }

    /** Has the caches take a copy of all that the bucket holds. */
    void fill() {
        bucket.walk("").forEach(object -> copyOf(object.key()));
    }

    private Optional<Copy> copyOf(String key) {
        if (flaw == Flaw.DOWN) {
            throw new Outage("Connection refused", null);
        }
        if (flaw == Flaw.REMEMBERS_ABSENCE) {
            return Optional.empty();
        }
        return Optional.ofNullable(copies.computeIfAbsent(
                key, unknown -> bucket.head(key).map(this::fetch).orElse(null)));
    }

    private Copy fetch(ObjectVersion version) {
        try (InputStream in = bucket.read(version.key(), 0, ObjectStore.TO_END)) {
            return new Copy(version, in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private final class Cache extends ForwardingStore {
        Cache() {
            super(bucket);
        }

        @Override
        public Optional<ObjectVersion> head(String key) {
            return copyOf(key).map(Copy::version);
        }

        @Override
        public InputStream read(ObjectVersion version, long offset, long length) {
            return read(version.key(), offset, length);
        }

        @Override
        public InputStream read(String key, long offset, long length) {
            byte[] bytes = copyOf(key).orElseThrow(() -> new ObjectGone(key)).bytes();
            if (flaw == Flaw.BREAKS_OFF) {
                return new InputStream() {
                    @Override
                    public int read() throws IOException {
                        throw new IOException("Connection reset");
                    }

                    @Override
                    public int read(byte[] into, int from, int most) throws IOException {
                        return read();
                    }
                };
            }
            return new ByteArrayInputStream(bytes, (int) offset, (int) Math.min(length, bytes.length));
        }

        @Override
        public Upload upload(String key) {
            if (flaw == Flaw.DOWN) {
                throw new Outage("Connection refused", null);
            }
            return bucket.upload(flaw == Flaw.DROPS_WRITES ? "elsewhere/" + key : key);
        }
    }
}
