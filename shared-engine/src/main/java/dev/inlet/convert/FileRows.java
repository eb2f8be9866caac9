package dev.inlet.convert;

import dev.inlet.decode.Cut;
import dev.inlet.decode.Decoders;
import dev.inlet.decode.InputFile;
import dev.inlet.decode.Reject;
import dev.inlet.decode.RowDecoding;
import dev.inlet.decode.RowReader;
import dev.inlet.decode.Slice;
import dev.inlet.decode.Target;
import dev.inlet.table.InletOptions;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.paimon.types.RowType;

/** The rows of one file. */
record FileRows(InputFile file) implements RowSource {
    private static final RowDecoding DECODING = new Decoders();

    @Override
    public long size() {
        return file.size();
    }

    @Override
    public Optional<RowType> infer(InletOptions options) {
        return DECODING.infer(file, options);
    }

    @Override
    public RowType widen(Target target) {
        return DECODING.widen(file, target);
    }

    @Override
    public Cut cut(Target target, int slices, boolean exactly) {
        return DECODING.cut(file, target, slices, exactly);
    }

    @Override
    public RowReader open(
            String reading, Slice slice, Target target, Consumer<Reject> rejects, BufferAllocator memory) {
        return DECODING.open(file, reading, slice, target, rejects, memory);
    }
}
