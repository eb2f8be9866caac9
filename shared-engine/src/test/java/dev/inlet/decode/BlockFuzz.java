package dev.inlet.decode;

import dev.inlet.fuzz.FuzzTarget;
import dev.inlet.rows.BadInput;
import dev.inlet.rows.RowBatch;
import dev.inlet.table.InletOptions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;

/** Parquet and Arrow, into the file's own types and into text. */
public abstract class BlockFuzz implements FuzzTarget {
    /** A few sound bytes can stand for billions of rows, so reading on would prove nothing. */
    private static final int BATCHES = 2;

    public static final class Parquet extends BlockFuzz {
        @Override
        public List<byte[]> seeds() throws Exception {
            return ParquetFiles.smallOnes();
        }
    }

    public static final class Arrow extends BlockFuzz {
        @Override
        public List<byte[]> seeds() throws IOException {
            return ArrowFiles.smallOnes();
        }
    }

    @Override
    public void take(byte[] input) {
        InputFile file = Loader.file("a", input);
        try {
            Loader.DECODERS.infer(file, InletOptions.of(Map.of())).ifPresent(columns -> {
                read(file, Loader.into(columns).skippingRows().target());
                List<DataField> text = columns.getFields().stream()
                        .map(field -> field.newType(DataTypes.STRING()))
                        .toList();
                read(file, Loader.into(new RowType(text)).target());
            });
        } catch (BadInput | Miscut | NewColumns leftToTheProtocol) {
            // The last two come from input that has turned into text.
        }
    }

    private static void read(InputFile file, Target target) {
        Cut cut = Loader.DECODERS.cut(file, target, 2, true);
        for (Slice slice : cut.slices()) {
            try (BufferAllocator memory = new RootAllocator();
                    RowReader reader = Loader.DECODERS.open(file, cut.reading(), slice, target, reject -> {}, memory)) {
                for (int i = 0; i < BATCHES; i++) {
                    Optional.ofNullable(reader.next()).ifPresent(RowBatch::close);
                }
            }
        }
    }
}
