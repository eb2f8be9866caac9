package dev.inlet.blob;

import dev.inlet.decode.Payloads;
import dev.inlet.table.BlobColumns.Input;
import java.util.function.Consumer;

/** Notes the pointers in rows that nobody will write, and follows none. */
record Noting(Payloads real, Consumer<Pointer> note) implements Payloads {
    @Override
    public Input inputOf(String column) {
        return real.inputOf(column);
    }

    @Override
    public byte[] follow(Pointer pointer, boolean roomy) {
        note.accept(pointer);
        return new byte[0];
    }
}
