package dev.inlet.table;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.CoreOptions.ChangelogProducer;
import org.apache.paimon.CoreOptions.MergeEngine;
import org.apache.paimon.table.Table;
import org.apache.paimon.types.BlobType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowKind;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/**
 * What a table's merge engine makes of each kind of row, and of a null. Paimon writes a row that its engine cannot take
 * and then fails every read of that bucket, so this must be known beforehand.
 */
public final class MergeRules {
    private static final String FIELDS = "fields.";
    private static final String GROUP = ".sequence-group";
    private static final String LAST = "last_value";
    private static final String LAST_NOT_NULL = "last_non_null_value";
    private static final Set<String> RETRACT_TO_NULL = Set.of(LAST, LAST_NOT_NULL);
    private static final Set<String> RETRACT_A_VALUE =
            Set.of("sum", "product", "collect", "merge_map", "nested_update");
    private static final Set<String> COUNT_REPEATS = Set.of("sum", "product", "collect", "listagg", "nested_update");
    private static final Set<String> UNMOVED_BY_AN_EMPTY_START = Set.of("sum", LAST, LAST_NOT_NULL);

    /** Why a table cannot take a kind of row. */
    public record Objection(String problem, String remedy) {}

    private final RowType columns;
    private final List<String> primaryKey;
    private final CoreOptions options;
    private final MergeEngine engine;

    /** The columns of each sequence group, by the columns that order it. */
    private final Map<List<String>, List<String>> groups = new LinkedHashMap<>();

    public MergeRules(RowType columns, List<String> primaryKey, Map<String, String> tableOptions) {
        this.columns = columns;
        this.primaryKey = primaryKey;
        options = CoreOptions.fromMap(tableOptions);
        engine = primaryKey.isEmpty() ? MergeEngine.DEDUPLICATE : options.mergeEngine();
        tableOptions.forEach((key, members) -> {
            if (engine == MergeEngine.PARTIAL_UPDATE && key.startsWith(FIELDS) && key.endsWith(GROUP)) {
                String order = key.substring(FIELDS.length(), key.length() - GROUP.length());
                groups.put(List.of(order.split(",")), List.of(members.split(",")));
            }
        });
    }

    public static MergeRules of(Table table) {
        return new MergeRules(table.rowType(), table.primaryKeys(), table.options());
    }

    public Optional<String> kindField() {
        return options.rowkindField();
    }

    /** The columns that decide which of a key's rows is the later one, before their position does. */
    public List<String> sequenceFields() {
        return primaryKey.isEmpty() ? List.of() : options.sequenceField();
    }

    public boolean ignores(RowKind kind) {
        return (kind.isRetract() && options.ignoreDelete())
                || (kind == RowKind.UPDATE_BEFORE && options.ignoreUpdateBefore());
    }

    /** Whether such a row removes its key's row, so that its other values mean nothing. */
    public boolean removesRow(RowKind kind) {
        return switch (engine) {
            case DEDUPLICATE -> kind.isRetract() && !primaryKey.isEmpty();
            case PARTIAL_UPDATE ->
                kind == RowKind.DELETE
                        && options.toConfiguration().get(CoreOptions.PARTIAL_UPDATE_REMOVE_RECORD_ON_DELETE);
            case AGGREGATE -> kind == RowKind.DELETE && options.aggregationRemoveRecordOnDelete();
            case FIRST_ROW -> false;
        };
    }

    /**
     * Whether a row that follows a delete starts afresh only if the delete is still there to be seen. Paimon merges the
     * two into a plain insert, which then builds on the deleted row.
     */
    public boolean needsDeletesKept() {
        return engine != MergeEngine.DEDUPLICATE && removesRow(RowKind.DELETE);
    }

    /** Whether an update without its old row would be counted twice. */
    public boolean countsRepeats() {
        return values().stream().anyMatch(column -> COUNT_REPEATS.contains(function(column.name())));
    }

    /** Whether the changelog is the input, and so shows an update's old row only if that is written. */
    public boolean logsInput() {
        return options.changelogProducer() == ChangelogProducer.INPUT;
    }

    /** Whether a null in this column can take the place of a stored value. */
    public boolean blanks(String column) {
        return !primaryKey.isEmpty() && !keepsOnNull(column);
    }

    /** Whether a null in this column leaves the stored value as it is. */
    public boolean keepsOnNull(String column) {
        return !function(column).equals(LAST);
    }

    /**
     * The columns that cannot be merged without this one: for a member of a sequence group those that order it, and for
     * one of those the rest of the group.
     */
    public List<String> groupOf(String column) {
        List<String> others = new ArrayList<>();
        groups.forEach((order, members) -> {
            if (order.contains(column)) {
                others.addAll(order);
                others.addAll(members);
            } else if (members.contains(column) && blanks(column)) {
                others.addAll(order);
            }
        });
        others.removeIf(column::equals);
        return others;
    }

    /** Empty for a kind that the table takes or ignores. */
    public Optional<Objection> objection(RowKind kind) {
        if (kind.isAdd() || ignores(kind)) {
            return Optional.empty();
        }
        if (primaryKey.isEmpty()) {
            return object(kind, "it has no primary key", "Load changes into a table with a primary key");
        }
        return switch (engine) {
            // Paimon stores a delete with null in the place of each payload.
            case DEDUPLICATE ->
                BlobType.fieldsInBlobFile(columns, options.blobInlineField()).stream()
                        .filter(column -> !column.type().isNullable())
                        .findFirst()
                        .flatMap(column -> object(
                                kind, "its BLOB column " + column.name() + " is NOT NULL", "Let the column hold null"));
            case FIRST_ROW -> object(kind, "it keeps the first row of each key", "Remove such rows");
            case PARTIAL_UPDATE -> {
                if (groups.isEmpty() && !removesRow(RowKind.DELETE)) {
                    yield object(
                            kind,
                            "its merge engine is partial-update",
                            "Set partial-update.remove-record-on-delete to true");
                }
                yield firstObjection(
                        kind,
                        values().stream()
                                .filter(column -> isGrouped(column.name()))
                                .toList());
            }
            case AGGREGATE -> firstObjection(kind, values());
        };
    }

    private Optional<Objection> firstObjection(RowKind kind, List<DataField> affected) {
        return affected.stream()
                .flatMap(column -> objection(kind, column).stream())
                .findFirst();
    }

    private Optional<Objection> objection(RowKind kind, DataField column) {
        String name = column.name();
        String function = function(name);
        boolean nullable = column.type().isNullable();
        boolean spared = options.fieldAggIgnoreRetract(name) && (groups.isEmpty() || declaredFunction(name) != null);
        boolean fine = removesRow(kind)
                ? nullable || UNMOVED_BY_AN_EMPTY_START.contains(function)
                : spared
                        || RETRACT_A_VALUE.contains(function)
                        || (nullable && RETRACT_TO_NULL.contains(function))
                        || ordersAGroup(name);
        if (fine) {
            return Optional.empty();
        }
        return removesRow(kind) || RETRACT_TO_NULL.contains(function)
                ? object(kind, "its column " + name + " is NOT NULL", "Let the column hold null")
                : object(
                        kind,
                        function + " cannot take a value out of its column " + name,
                        "Set " + FIELDS + name + ".ignore-retract to true");
    }

    private static Optional<Objection> object(RowKind kind, String reason, String remedy) {
        return Optional.of(new Objection(
                "The table has no way to take back a row, as "
                        + (kind == RowKind.DELETE ? "a delete" : "an update's old row") + " asks: " + reason + ".",
                remedy + ", or set the table's option ignore-delete to true to drop them."));
    }

    private List<DataField> values() {
        return columns.getFields().stream()
                .filter(column -> !primaryKey.contains(column.name()))
                .toList();
    }

    /** The aggregate function that says what the engine does to the column. */
    private String function(String column) {
        return switch (engine) {
            case DEDUPLICATE -> LAST;
            case FIRST_ROW -> "first_value";
            case AGGREGATE ->
                sequenceFields().contains(column)
                        ? LAST
                        : Objects.requireNonNullElse(declaredFunction(column), LAST_NOT_NULL);
            case PARTIAL_UPDATE ->
                !isGrouped(column) || ordersAGroup(column)
                        ? LAST_NOT_NULL
                        : Objects.requireNonNullElse(declaredFunction(column), LAST);
        };
    }

    private @Nullable String declaredFunction(String column) {
        String own = options.fieldAggFunc(column);
        return own != null ? own : options.fieldsDefaultFunc();
    }

    private boolean isGrouped(String column) {
        return groups.values().stream().anyMatch(members -> members.contains(column));
    }

    private boolean ordersAGroup(String column) {
        return groups.keySet().stream().anyMatch(order -> order.contains(column));
    }
}
