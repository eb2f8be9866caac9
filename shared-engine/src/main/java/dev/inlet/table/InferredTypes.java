package dev.inlet.table;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;

/**
 * Tells the types that inlet has inferred, which may widen, from those that somebody has declared. Each has an option,
 * {@code inlet.column.<field id>.inferred}, that holds the type: so a rename keeps it, and any other type voids it.
 */
public final class InferredTypes {
    private InferredTypes() {}

    public static String key(int fieldId) {
        return InletOptions.COLUMN_PREFIX + fieldId + ".inferred";
    }

    /** The options that would mark these columns and their nested fields, for the types that have a wider one. */
    public static Map<String, String> marks(List<DataField> fields) {
        Map<String, String> marks = new HashMap<>();
        for (DataField field : fields) {
            DataType innermost = innermost(field.type());
            if (innermost instanceof RowType row) {
                marks.putAll(marks(row.getFields()));
            } else if (canWiden(innermost)) {
                marks.put(key(field.id()), innermost.copy(true).asSQLString());
            }
        }
        return marks;
    }

    /** Whether the type of this field, or of the elements or values in it, is still the one that was inferred. */
    public static boolean isInferred(DataField field, InletOptions options) {
        String mark = options.values().get(key(field.id()));
        return mark != null && mark.equals(innermost(field.type()).copy(true).asSQLString());
    }

    /** The options as if every type had been declared. */
    public static InletOptions withoutMarks(InletOptions options) {
        Map<String, String> rest = new HashMap<>(options.values());
        rest.keySet().removeIf(key -> InletOptions.describesColumn(key) && key.endsWith(".inferred"));
        return InletOptions.of(rest);
    }

    /** What is left inside all arrays and maps. */
    public static DataType innermost(DataType type) {
        if (type instanceof ArrayType array) {
            return innermost(array.getElementType());
        }
        return type instanceof MapType map ? innermost(map.getValueType()) : type;
    }

    private static boolean canWiden(DataType type) {
        return switch (type.getTypeRoot()) {
            case TINYINT,
                    SMALLINT,
                    INTEGER,
                    BIGINT,
                    FLOAT,
                    DECIMAL,
                    DATE,
                    TIMESTAMP_WITHOUT_TIME_ZONE,
                    TIMESTAMP_WITH_LOCAL_TIME_ZONE -> true;
            default -> false;
        };
    }
}
