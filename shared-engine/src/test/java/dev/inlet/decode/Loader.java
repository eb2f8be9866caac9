package dev.inlet.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.inlet.define.TypeText;
import dev.inlet.rows.BadInput;
import dev.inlet.rows.Fault;
import dev.inlet.rows.RowBatch;
import dev.inlet.table.InletOptions;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowType;

/** Drives the decoders as the protocol does, and gives rows as text with {@code |} between the values. */
final class Loader {
    static final Decoders DECODERS = new Decoders();

    final List<Reject> rejects = new ArrayList<>();
    final List<Long> lines = new ArrayList<>();
    private final Map<String, String> options = new HashMap<>();
    private boolean prints = true;
    private RowType columns;
    private List<String> primaryKey = List.of();

    /** Each column is a name, a space and a type. */
    static Loader into(String... columns) {
        List<DataField> fields = new ArrayList<>();
        for (String column : columns) {
            String[] parts = column.split(" ", 2);
            fields.add(new DataField(1_000 + fields.size(), parts[0], TypeText.parse(parts[1])));
        }
        return into(new RowType(fields));
    }

    static Loader into(RowType columns) {
        Loader loader = new Loader();
        loader.columns = columns;
        return loader;
    }

    static Loader inferring() {
        return new Loader();
    }

    Loader with(String option, String value) {
        options.put("inlet." + option, value);
        return this;
    }

    /** For files whose values may be too wild to print. */
    Loader printingNothing() {
        prints = false;
        return this;
    }

    Loader skippingRows() {
        return with("on-error", "skip-rows");
    }

    Loader keyedBy(String column) {
        primaryKey = List.of(column);
        return this;
    }

    Loader withDefault(String column, String value) {
        columns = new RowType(columns.getFields().stream()
                .map(field -> field.name().equals(column) ? field.newDefaultValue(value) : field)
                .toList());
        return this;
    }

    boolean hasTable() {
        return columns != null;
    }

    Target target() {
        return new Target(columns, primaryKey, List.of(), InletOptions.of(options));
    }

    /** The table as it is now, after any inference or widening. */
    String schema() {
        return columns.getFields().stream()
                .map(field -> field.name() + " " + field.type().asSQLString().replace("`", ""))
                .collect(Collectors.joining(", "));
    }

    List<String> csv(String text) {
        return load(file("a.csv", text));
    }

    List<String> json(String text) {
        return load(file("a.json", text.replace('\'', '"')));
    }

    Fault csvFault(String text) {
        return fault(file("a.csv", text));
    }

    Fault jsonFault(String text) {
        return fault(file("a.json", text.replace('\'', '"')));
    }

    Fault fault(InputFile file) {
        return catchThrowableOfType(BadInput.class, () -> {
                    throw new AssertionError("Loaded " + load(file) + " into " + schema());
                })
                .fault();
    }

    List<String> load(InputFile file) {
        if (columns == null) {
            columns = DECODERS.infer(file, InletOptions.of(options)).orElse(null);
            if (columns == null) {
                return List.of();
            }
        }
        try {
            return read(file, Cut.WHOLE, false);
        } catch (NewColumns e) {
            columns = DECODERS.widen(file, target());
            return read(file, Cut.WHOLE, false);
        }
    }

    /** Reads in slices, and opens a new reader after every batch. */
    List<String> loadCut(InputFile file, int slices) {
        try {
            return read(file, DECODERS.cut(file, target(), slices, false), true);
        } catch (Miscut e) {
            return read(file, DECODERS.cut(file, target(), slices, true), true);
        }
    }

    List<String> read(InputFile file, Cut cut, boolean resuming) {
        rejects.clear();
        lines.clear();
        List<String> rows = new ArrayList<>();
        long before = 0;
        try (BufferAllocator memory = new RootAllocator()) {
            for (Slice slice : cut.slices()) {
                try {
                    before += readSlice(file, cut.reading(), slice, before, resuming, rows, memory);
                } catch (BadInput e) {
                    throw new BadInput(e.fault().after(before));
                }
            }
        }
        return rows;
    }

    private long readSlice(
            InputFile file,
            String reading,
            Slice slice,
            long before,
            boolean resuming,
            List<String> rows,
            BufferAllocator memory) {
        Slice rest = slice;
        while (true) {
            try (RowReader reader = DECODERS.open(
                    file,
                    reading,
                    rest,
                    target(),
                    reject -> rejects.add(new Reject(reject.fault().after(before), reject.text())),
                    memory)) {
                do {
                    try (RowBatch batch = reader.next()) {
                        if (batch == null) {
                            return reader.rest().lines();
                        }
                        for (int row = 0; row < batch.size(); row++) {
                            rows.add(prints ? Rows.text(batch, columns, row) : "");
                            lines.add(before + batch.lines().applyAsLong(row));
                        }
                    }
                } while (!resuming);
                rest = reader.rest();
            }
        }
    }

    static InputFile file(String key, String text) {
        return file(key, text.getBytes(UTF_8));
    }

    static InputFile file(String key, byte[] bytes) {
        return new InputFile() {
            @Override
            public String key() {
                return key;
            }

            @Override
            public long size() {
                return bytes.length;
            }

            @Override
            public InputStream open(long offset, long length) {
                return new ByteArrayInputStream(bytes, (int) offset, (int) Math.min(length, bytes.length - offset));
            }
        };
    }
}
