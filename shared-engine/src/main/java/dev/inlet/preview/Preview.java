package dev.inlet.preview;

import dev.inlet.decode.Decoders;
import dev.inlet.decode.InputFile;
import dev.inlet.decode.Merging;
import dev.inlet.decode.NewColumns;
import dev.inlet.decode.Payloads;
import dev.inlet.decode.Reject;
import dev.inlet.decode.RowDecoding;
import dev.inlet.decode.RowReader;
import dev.inlet.decode.Slice;
import dev.inlet.decode.Target;
import dev.inlet.mode.Effect;
import dev.inlet.paimon.FirstSchema;
import dev.inlet.paimon.TableGrowth;
import dev.inlet.paimon.define.Rehearsal;
import dev.inlet.paimon.write.DataWriters;
import dev.inlet.port.Catalog;
import dev.inlet.port.CatalogTable;
import dev.inlet.rows.BadInput;
import dev.inlet.rows.Fault;
import dev.inlet.rows.LoadFaults;
import dev.inlet.rows.RowBatch;
import dev.inlet.table.InferredTypes;
import dev.inlet.table.InletOption;
import dev.inlet.table.InletOptions;
import dev.inlet.table.InvalidTable;
import dev.inlet.table.MergeRules;
import dev.inlet.table.Mode;
import dev.inlet.table.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.paimon.table.Table;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** Tries files against a table, one after the other. Each sees the table as those before it would have left it. */
public final class Preview {
    private static final int MAX_FAULTS = 10;

    private final RowDecoding decoding = new Decoders();
    private final Catalog catalog;
    private final TableName name;
    private final Map<String, String> options;
    private final Predicate<String> isOriginal;
    private final Map<String, String> formerNames;
    private @Nullable CatalogTable table;

    /** Takes the options of the loads. */
    public Preview(Catalog catalog, TableName name, Map<String, String> options) {
        this.catalog = catalog;
        this.name = name;
        this.options = options;
        Optional<CatalogTable> found = catalog.find(name);
        this.table = found.orElse(null);
        this.isOriginal = table == null ? column -> false : new FirstSchema(table.paimon());
        this.formerNames = found.map(catalog::optionsForLoads)
                .map(known -> InferredTypes.withoutMarks(known).values())
                .orElse(Map.of());
    }

    /** Takes any value for a BLOB. */
    public Forecast of(InputFile file) {
        return of(file, Optional.empty());
    }

    public Forecast of(InputFile file, Optional<Payloads> payloads) {
        InletOptions all =
                table == null ? InletOptions.of(options) : table.options().with(options);
        return of(file, payloads, new Effect(Mode.of(all), List.of()));
    }

    /** Tries a job's files. If one would fail, the table stays as it was before them all. */
    public Forecast ofJob(List<? extends InputFile> files, Effect effect) {
        CatalogTable before = table;
        Forecast all = refusal(effect)
                .map(fault -> new Forecast(false, List.of(), 0, 0, List.of(fault), true))
                .orElse(new Forecast(false, List.of(), 0, 0, List.of(), false));
        if (all.fails()) {
            return all;
        }
        for (InputFile file : files) {
            Forecast one = of(file, Optional.empty(), effect);
            boolean fails = all.fails() || one.fails();
            all = new Forecast(
                    !fails && (all.createsTable() || one.createsTable()),
                    fails
                            ? List.of()
                            : Stream.concat(all.newColumns().stream(), one.newColumns().stream())
                                    .toList(),
                    all.rows() + one.rows(),
                    all.bad() + one.bad(),
                    Stream.concat(all.faults().stream(), one.faults().stream().map(fault -> fault.in(file.key())))
                            .limit(MAX_FAULTS)
                            .toList(),
                    fails);
        }
        table = all.fails() ? before : table;
        return all;
    }

    private Optional<Fault> refusal(Effect effect) {
        return effect.refusal(name, Optional.ofNullable(table));
    }

    private Forecast of(InputFile file, Optional<Payloads> payloads, Effect effect) {
        Trial trial = new Trial(file, payloads, effect);
        Optional<Fault> refusal = refusal(effect);
        if (refusal.isPresent()) {
            return trial.failed(refusal.get());
        }
        try {
            return trial.run();
        } catch (BadInput bad) {
            return trial.failed(bad.fault());
        } catch (InvalidTable invalid) {
            return trial.failed(LoadFaults.invalidTable(String.valueOf(invalid.getMessage())));
        }
    }

    private final class Trial {
        private final InputFile file;
        private final Optional<Payloads> payloads;
        private final Effect effect;
        private final List<Fault> faults = new ArrayList<>();
        private long rows;
        private long bad;

        Trial(InputFile file, Optional<Payloads> payloads, Effect effect) {
            this.file = file;
            this.payloads = payloads;
            this.effect = effect;
        }

        Forecast run() {
            CatalogTable before = table;
            Optional<CatalogTable> start = before == null ? inferred() : Optional.of(before);
            if (start.isEmpty()) {
                return new Forecast(false, List.of(), 0, 0, List.of(), false);
            }
            Optional<String> refusal = DataWriters.refusal(start.get());
            if (refusal.isPresent()) {
                return failed(LoadFaults.unwritable(name, refusal.get()));
            }
            CatalogTable after = read(start.get());
            if (bad > 0 && !after.options().with(options).is(InletOption.ON_ERROR, "skip-rows")) {
                return new Forecast(false, List.of(), rows, bad, List.copyOf(faults), true);
            }
            table = after;
            List<DataField> gained = after.paimon().rowType().getFields().stream()
                    .filter(column -> before == null || !has(before.paimon().rowType(), column))
                    .toList();
            return new Forecast(before == null, gained, rows, bad, List.copyOf(faults), false);
        }

        Forecast failed(Fault fault) {
            faults.add(fault);
            return new Forecast(false, List.of(), rows, bad, List.copyOf(faults), true);
        }

        private Optional<CatalogTable> inferred() {
            Map<String, String> all = new HashMap<>(catalog.tableDefaults());
            all.putAll(options);
            return decoding.infer(file, InletOptions.of(all))
                    .map(columns -> Rehearsal.create(name, TableGrowth.newTable(columns, all)));
        }

        /** Returns the table that the file fits, which may be wider. */
        private CatalogTable read(CatalogTable start) {
            try {
                count(start);
                return start;
            } catch (NewColumns unknown) {
                CatalogTable widened = Rehearsal.alter(
                        start, Map.of(), TableGrowth.changes(start, decoding.widen(file, target(start))));
                count(widened);
                return widened;
            }
        }

        private void count(CatalogTable against) {
            faults.clear();
            rows = 0;
            bad = 0;
            try (BufferAllocator memory = new RootAllocator();
                    RowReader reader = effect.applyTo(
                            decoding.open(file, "", Slice.WHOLE, target(against), this::reject, memory), against)) {
                for (RowBatch batch = reader.next(); batch != null; batch = reader.next()) {
                    rows += batch.records();
                    batch.close();
                }
            }
        }

        private void reject(Reject reject) {
            if (bad++ < MAX_FAULTS) {
                faults.add(reject.fault());
            }
        }

        /** Bad rows are skipped whatever the table says, so that one run shows more than the first. */
        private Target target(CatalogTable against) {
            Table paimon = against.paimon();
            InletOptions lenient = against.options()
                    .with(formerNames)
                    .with(options)
                    .with(Map.of(InletOption.ON_ERROR.key(), "skip-rows"));
            Target target =
                    effect.applyTo(Target.of(paimon, lenient).with(new Merging(MergeRules.of(paimon), isOriginal)));
            return payloads.map(target::with).orElse(target);
        }
    }

    /** The table's columns after the files so far; none while there is no table. */
    public List<DataField> columns() {
        return table == null ? List.of() : table.paimon().rowType().getFields();
    }

    /** What is detected about a file, such as its delimiter. Empty where a fault comes first, which its forecast names. */
    public Map<String, String> dialect(InputFile file) {
        InletOptions all =
                table == null ? InletOptions.of(options) : table.options().with(options);
        try {
            return Decoders.dialect(file, new Target(new RowType(columns()), List.of(), List.of(), all));
        } catch (BadInput | InvalidTable e) {
            return Map.of();
        }
    }

    private static boolean has(RowType columns, DataField column) {
        return columns.containsField(column.name())
                && columns.getField(column.name()).type().equalsIgnoreFieldId(column.type());
    }
}
