package dev.inlet.decode;

import dev.inlet.table.BlobColumns.Input;
import java.nio.ByteBuffer;

/** Tells a decoder what a file's values for BLOB columns are, and follows those that point elsewhere. */
public interface Payloads {
    /**
     * A path in UTF-8, a descriptor or a view.
     *
     * @param file the {@link InputFile#key} of the file that holds it
     * @param value wraps exactly its bytes
     */
    record Pointer(String file, String column, ByteBuffer value) {}

    Input inputOf(String column);

    /**
     * The {@link dev.inlet.rows.BlobCell} for a pointer.
     *
     * @param roomy whether the batch has room for a small payload itself
     * @throws dev.inlet.decode.value.Misfit if it is malformed, leads where it must not, or leads to nothing
     */
    byte[] follow(Pointer pointer, boolean roomy);
}
