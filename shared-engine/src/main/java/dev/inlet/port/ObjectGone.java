package dev.inlet.port;

import dev.inlet.table.SourceFolder;
import java.util.Optional;

/** The store answered, and does not hold the object, or no longer the version that was asked for. */
public final class ObjectGone extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String key;

    public ObjectGone(String key) {
        super(key + " is not in the store");
        this.key = key;
    }

    public String key() {
        return key;
    }

    /** Whether it is about this object. A store that is {@linkplain SourceMounts mounted} knows only the end of a key. */
    public boolean isOf(String objectKey) {
        return SourceFolder.isOutside(objectKey) ? objectKey.endsWith("/" + key) : objectKey.equals(key);
    }

    /** Finds this answer behind an error, however many libraries have wrapped it. */
    public static Optional<ObjectGone> behind(Throwable error) {
        return Causes.find(error, ObjectGone.class);
    }
}
