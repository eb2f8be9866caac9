package dev.inlet.paimon.cache;

import dev.inlet.port.ForwardingStore;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.ObjectVersion;
import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Counts the calls to each endpoint, whether or not they succeed. */
public final class RequestCounts {
    private Map<String, Long> counts = new TreeMap<>();

    /** The counts since it was last asked, by endpoint. */
    public synchronized Map<String, Long> take() {
        Map<String, Long> taken = counts;
        counts = new TreeMap<>();
        return taken;
    }

    public ObjectStore counting(String endpoint, ObjectStore store) {
        return new Counted(endpoint, store);
    }

    private synchronized void count(String endpoint) {
        counts.merge(endpoint, 1L, Long::sum);
    }

    private final class Counted extends ForwardingStore {
        private final String endpoint;

        Counted(String endpoint, ObjectStore store) {
            super(store);
            this.endpoint = endpoint;
        }

        @Override
        public Optional<ObjectVersion> head(String key) {
            count(endpoint);
            return super.head(key);
        }

        @Override
        public List<ObjectVersion> versions(String key) {
            count(endpoint);
            return super.versions(key);
        }

        @Override
        public InputStream read(String key, long offset, long length) {
            count(endpoint);
            return super.read(key, offset, length);
        }

        @Override
        public InputStream read(ObjectVersion version, long offset, long length) {
            count(endpoint);
            return super.read(version, offset, length);
        }

        @Override
        public Upload upload(String key) {
            count(endpoint);
            return super.upload(key);
        }

        @Override
        public void put(String key, byte[] content) {
            count(endpoint);
            super.put(key, content);
        }

        @Override
        public boolean createIfAbsent(String key, byte[] content) {
            count(endpoint);
            return super.createIfAbsent(key, content);
        }

        @Override
        public Page list(String folder, String after) {
            count(endpoint);
            return super.list(folder, after);
        }

        @Override
        public Folder children(String folder) {
            count(endpoint);
            return super.children(folder);
        }

        @Override
        public void delete(Collection<String> keys) {
            if (!keys.isEmpty()) {
                count(endpoint);
            }
            super.delete(keys);
        }

        @Override
        public void purge(ObjectVersion version) {
            count(endpoint);
            super.purge(version);
        }
    }
}
