package dev.inlet.decode.infer;

import dev.inlet.decode.spell.Spelling;
import dev.inlet.decode.spell.Words;
import dev.inlet.decode.value.Misfit;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Scalar.Kind;
import dev.inlet.decode.value.Sink;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** What the values of one field have shown about its type. */
final class Evidence extends Sink implements Sink.Elements, Sink.Fields {
    private enum Shape {
        BOOLEAN,
        NUMBER,
        DATE,
        TIME,
        TIMESTAMP,
        INSTANT,
        LIST,
        OBJECT,
        TEXT
    }

    /** An object with more keys than this has data for keys, and is kept as JSON text. */
    private static final int MOST_NESTED_FIELDS = 1_000;

    private final Spelling spelling;
    private final NewFields.Census census;
    private final NumberEvidence numbers;
    private final Set<Shape> shapes = EnumSet.noneOf(Shape.class);
    private @Nullable DataType declared;
    private @Nullable Evidence elements;
    private @Nullable NewFields fields;
    private boolean nanos;
    private boolean hasNullWords;

    Evidence(Spelling spelling, NewFields.Census census) {
        this.spelling = spelling;
        this.census = census;
        this.numbers = new NumberEvidence(spelling);
    }

    @Override
    public void declare(DataType type) {
        declared = type;
    }

    private boolean isSettled() {
        return declared != null || shapes.contains(Shape.TEXT);
    }

    @Override
    public void scalar(Scalar value) {
        if (value.kind == Kind.NULL || isSettled()) {
            return;
        }
        Shape shape =
                switch (value.kind) {
                    case BOOLEAN -> Shape.BOOLEAN;
                    case NUMBER, DOUBLE -> numbers.take(value) ? Shape.NUMBER : Shape.TEXT;
                    case STRING -> shapeOf(spelling.formalMoment(value));
                    case CELL -> shapeOfCell(value);
                    default -> Shape.TEXT;
                };
        if (shape != Shape.TEXT || value.kind != Kind.CELL || !Words.isNull(value) || spelling.isEmptyText(value)) {
            shapes.add(shape);
        } else {
            hasNullWords = hasNullWords || !value.text().isBlank();
        }
    }

    /** A value with two meanings still shows its kind. Loading it will say what is ambiguous. */
    private Shape shapeOfCell(Scalar cell) {
        Shape formal = shapeOf(spelling.formalMoment(cell));
        if (formal != Shape.TEXT) {
            return formal;
        }
        Shape tried = Shape.NUMBER;
        try {
            if (numbers.take(cell)) {
                return Shape.NUMBER;
            }
            tried = Shape.DATE;
            Scalar time = cell.to - cell.from >= "00:00:00".length() ? spelling.time(cell) : null;
            if (time != null) {
                return time.fraction % 1_000_000 == 0 ? Shape.TIME : Shape.TEXT;
            }
            return Words.isTrueOrFalse(cell) ? Shape.BOOLEAN : shapeOf(spelling.spelledMoment(cell));
        } catch (Misfit doubt) {
            census.hasDoubts = true;
            return tried;
        }
    }

    private Shape shapeOf(@Nullable Scalar moment) {
        if (moment == null) {
            return Shape.TEXT;
        }
        nanos |= moment.fraction % 1_000 != 0;
        return moment.kind == Kind.DATE ? Shape.DATE : moment.kind == Kind.INSTANT ? Shape.INSTANT : Shape.TIMESTAMP;
    }

    @Override
    public Elements list() {
        shapes.add(Shape.LIST);
        return this;
    }

    @Override
    public Sink element() {
        elements = elements == null ? new Evidence(spelling, census) : elements;
        return isSettled() ? DISCARD : elements;
    }

    @Override
    public Fields object() {
        shapes.add(Shape.OBJECT);
        return this;
    }

    @Override
    public Sink field(Scalar key) {
        if (isSettled()) {
            return DISCARD;
        }
        fields = fields == null ? new NewFields(name -> spelling, census) : fields;
        String name = key.text();
        if (name.isBlank() || fields.size() > MOST_NESTED_FIELDS || census.isFull()) {
            shapes.add(Shape.TEXT);
            census.fields -= fields.size();
            fields = null;
            return DISCARD;
        }
        return fields.field(name);
    }

    @Override
    public void endList() {}

    @Override
    public void endObject() {}

    boolean isEmpty() {
        return declared == null && shapes.isEmpty() && !hasNullWords;
    }

    DataType type(IntSupplier ids) {
        if (declared != null) {
            return renumbered(declared, ids);
        }
        if (shapes.contains(Shape.TIMESTAMP)) {
            shapes.remove(Shape.DATE);
        }
        return switch (shapes.size() == 1 ? shapes.iterator().next() : Shape.TEXT) {
            case BOOLEAN -> DataTypes.BOOLEAN();
            case NUMBER -> numbers.type();
            case DATE -> DataTypes.DATE();
            case TIME -> DataTypes.TIME(3);
            case TIMESTAMP -> DataTypes.TIMESTAMP(nanos ? 9 : 6);
            case INSTANT -> DataTypes.TIMESTAMP_WITH_LOCAL_TIME_ZONE(nanos ? 9 : 6);
            case LIST -> DataTypes.ARRAY(elements == null ? DataTypes.STRING() : elements.type(ids));
            case OBJECT -> fields == null ? DataTypes.STRING() : new RowType(fields.fields(ids));
            case TEXT -> DataTypes.STRING();
        };
    }

    private static DataType renumbered(DataType type, IntSupplier ids) {
        if (type instanceof RowType row) {
            List<DataField> fields = new ArrayList<>();
            for (DataField field : row.getFields()) {
                fields.add(new DataField(ids.getAsInt(), field.name(), renumbered(field.type(), ids)));
            }
            return new RowType(fields);
        }
        if (type instanceof MapType map) {
            return DataTypes.MAP(renumbered(map.getKeyType(), ids), renumbered(map.getValueType(), ids));
        }
        return type instanceof ArrayType array ? DataTypes.ARRAY(renumbered(array.getElementType(), ids)) : type;
    }
}
