package dev.inlet.decode.fit;

import dev.inlet.decode.spell.Spelling;
import dev.inlet.decode.spell.Words;
import dev.inlet.decode.value.Misfit;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Scalar.Kind;
import dev.inlet.decode.value.Sink;
import dev.inlet.table.InvalidTable;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.function.IntSupplier;
import org.apache.arrow.vector.FieldVector;
import org.apache.paimon.types.DataType;
import org.jspecify.annotations.Nullable;

/** Gathers the values of one column for one batch, and refuses those that do not fit its type. */
abstract class Column extends Sink {
    final DataType type;
    final Place place;
    final Spelling spelling;

    /** How many values it holds. */
    int size;

    private final BitSet nulls = new BitSet();
    private @Nullable TypeGrowth growth;

    Column(DataType type, Place place) {
        this.type = type;
        this.place = place;
        this.spelling = place.spelling();
    }

    static Column of(DataType type, Place place) {
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> new BooleanColumn(type, place);
            case TINYINT -> new IntegerColumn(type, place, Byte.BYTES);
            case SMALLINT -> new IntegerColumn(type, place, Short.BYTES);
            case INTEGER -> new IntegerColumn(type, place, Integer.BYTES);
            case BIGINT -> new IntegerColumn(type, place, Long.BYTES);
            case FLOAT -> new RealColumn(type, place, Float.BYTES);
            case DOUBLE -> new RealColumn(type, place, Double.BYTES);
            case DECIMAL -> new DecimalColumn(type, place);
            case CHAR, VARCHAR -> new TextColumn(type, place);
            case BINARY, VARBINARY -> new BinaryColumn(type, place);
            case BLOB -> new BlobColumn(type, place);
            case DATE -> new DateColumn(type, place);
            case TIME_WITHOUT_TIME_ZONE -> new TimeColumn(type, place);
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> new TimestampColumn(type, place);
            case VARIANT -> new VariantColumn(type, place);
            case ARRAY, VECTOR -> new ArrayColumn(type, place);
            case MAP, MULTISET -> new MapColumn(type, place);
            case ROW -> new RowColumn(type, place);
            default ->
                throw new InvalidTable("The column " + Scalar.shown(place.name()) + " is a " + type
                        + ", which inlet cannot load. Give it another type, such as BYTES.");
        };
    }

    /** Converts a value that is not null and adds it. False if it is not of this column's kind at all. */
    abstract boolean convert(Scalar value);

    /** Adds a value that nobody will read. */
    abstract void addBlank();

    abstract void load(FieldVector vector);

    /** Subclasses put their fast paths before this. */
    @Override
    public void scalar(Scalar value) {
        try {
            if (value.kind == Kind.NULL || !convert(value)) {
                if (!Words.isNull(value)) {
                    throw Misfits.notA(value, type);
                }
                addNull();
            }
        } catch (Misfit e) {
            if (growth == null || !growth.makesRoomFor(value)) {
                throw e.in(place.name());
            }
            pad();
        }
    }

    /** Lets the type give way to a value that it cannot hold; in a collection, the type of its elements. */
    void letWiden() {
        growth = new TypeGrowth(type, place);
    }

    final boolean mayWiden() {
        return growth != null;
    }

    @Override
    public Elements list() {
        throw Misfits.notA("A list", type).in(place.name());
    }

    @Override
    public Fields object() {
        throw Misfits.notA("An object", type).in(place.name());
    }

    final void addNull() {
        if (!type.isNullable()) {
            throw Misfits.isNull().in(place.name());
        }
        pad();
    }

    final boolean isNull(int row) {
        return nulls.get(row);
    }

    /** Adds a null whatever the type says, as a field of a null row needs. */
    final void pad() {
        nulls.set(size);
        addBlank();
    }

    /** Keeps at most so many values, and forgets any that was left half done. */
    void truncate(int kept) {
        if (kept < size) {
            nulls.clear(kept, size);
            size = kept;
        }
    }

    /** The bytes that one value takes, apart from its text and its elements. */
    int width() {
        return Long.BYTES;
    }

    /** The type with the new fields that a survey has met inside it, and as wide as its values need. */
    DataType widened(IntSupplier ids) {
        return growth == null ? type : growth.needed();
    }

    final Buffers buffers(FieldVector vector) {
        Buffers buffers = new Buffers(vector, size, nulls.cardinality());
        long[] words = nulls.toLongArray();
        int count = (size + Long.SIZE - 1) / Long.SIZE;
        ByteBuffer validity = buffers.add(count * Long.BYTES);
        for (int i = 0; i < count; i++) {
            long present = i < words.length ? ~words[i] : -1;
            validity.putLong(i == size / Long.SIZE ? present & ((1L << size) - 1) : present);
        }
        return buffers;
    }
}
