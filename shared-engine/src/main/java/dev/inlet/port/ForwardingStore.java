package dev.inlet.port;

import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The base of a store that changes a few calls of another. */
public abstract class ForwardingStore implements ObjectStore {
    private final ObjectStore store;

    protected ForwardingStore(ObjectStore store) {
        this.store = store;
    }

    @Override
    public String root() {
        return store.root();
    }

    @Override
    public Optional<ObjectVersion> head(String key) {
        return store.head(key);
    }

    @Override
    public boolean staysWithin(String folder, ObjectVersion object) {
        return store.staysWithin(folder, object);
    }

    @Override
    public List<ObjectVersion> versions(String key) {
        return store.versions(key);
    }

    @Override
    public InputStream read(String key, long offset, long length) {
        return store.read(key, offset, length);
    }

    @Override
    public InputStream read(ObjectVersion version, long offset, long length) {
        return store.read(version, offset, length);
    }

    @Override
    public Upload upload(String key) {
        return store.upload(key);
    }

    @Override
    public void put(String key, byte[] content) {
        store.put(key, content);
    }

    @Override
    public boolean createIfAbsent(String key, byte[] content) {
        return store.createIfAbsent(key, content);
    }

    @Override
    public Page list(String folder, String after) {
        return store.list(folder, after);
    }

    @Override
    public Folder children(String folder) {
        return store.children(folder);
    }

    @Override
    public void delete(Collection<String> keys) {
        store.delete(keys);
    }

    @Override
    public void purge(ObjectVersion version) {
        store.purge(version);
    }
}
