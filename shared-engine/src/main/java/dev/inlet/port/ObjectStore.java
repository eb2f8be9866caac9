package dev.inlet.port;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Whole objects under slash-separated keys, with strongly consistent reads and listings. An object appears whole and
 * durable, or not at all. Folders exist only as the prefixes of keys. Safe for many threads.
 */
public interface ObjectStore {
    /** As a length: everything from the offset on. */
    long TO_END = Long.MAX_VALUE;

    /** Where other engines find the keys: {@code s3://bucket/} or {@code file:/a/folder/}, not percent-encoded. */
    String root();

    Optional<ObjectVersion> head(String key);

    /** Whether this version lies in the folder, wherever the links on the way to it lead. */
    default boolean staysWithin(String folder, ObjectVersion object) {
        return object.key().startsWith(folder);
    }

    /** The versions that the key still has, oldest first. A store that keeps no old ones has one or none. */
    List<ObjectVersion> versions(String key);

    /**
     * Reads a range of an object, cut short at the object's end.
     *
     * @throws ObjectGone if there is no such object
     */
    InputStream read(String key, long offset, long length);

    /**
     * Reads a range of exactly this version. The stream never gives a byte of another.
     *
     * @throws ObjectGone here or from the stream, once the version is no longer there
     */
    InputStream read(ObjectVersion version, long offset, long length);

    /** Starts an object of any size, in bounded memory. It replaces what the key holds when it is completed. */
    Upload upload(String key);

    default void put(String key, byte[] content) {
        try (Upload upload = upload(key)) {
            upload.write(content, 0, content.length);
            upload.complete();
        }
    }

    /**
     * Creates the object atomically. Of all who race for a key with different contents, in any process, exactly one is
     * told true.
     */
    boolean createIfAbsent(String key, byte[] content);

    /** A page of the objects at any depth under a folder, in the order of their keys' UTF-8 bytes, after a key or "". */
    Page list(String folder, String after);

    /** All the objects under a folder, listed a page at a time as the stream is consumed. */
    default Stream<ObjectVersion> walk(String folder) {
        return pages(folder).flatMap(page -> page.objects().stream());
    }

    default Stream<Page> pages(String folder) {
        return Stream.iterate(Optional.of(list(folder, "")), Optional::isPresent, page -> page.filter(Page::more)
                        .map(full -> list(folder, full.lastKey())))
                .map(Optional::orElseThrow);
    }

    /** What lies directly in a folder. As everywhere here, a folder's name ends in a slash. */
    Folder children(String folder);

    /** Deletes the objects that exist. */
    void delete(Collection<String> keys);

    /** Deletes this version and those before it. A newer upload stays. */
    void purge(ObjectVersion version);

    record Page(List<ObjectVersion> objects, boolean more) {
        public String lastKey() {
            return objects.get(objects.size() - 1).key();
        }
    }

    /** A folder's objects, and the whole prefixes of the folders in it. */
    record Folder(List<ObjectVersion> objects, List<String> folders) {}

    /** An object being written. Closing it before {@link #complete} leaves nothing behind. */
    abstract class Upload extends OutputStream {
        @Override
        public abstract void write(byte[] bytes, int offset, int length);

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        public abstract void complete();

        @Override
        public abstract void close();
    }
}
