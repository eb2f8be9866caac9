package dev.inlet.blob;

/** A table holds a BLOB whose payload cannot be given. The message says why, and what to do. */
public final class UnreadableBlob extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UnreadableBlob(String message) {
        super(message);
    }
}
