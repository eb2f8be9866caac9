package dev.inlet.decode.fit;

import dev.inlet.decode.value.Sink;
import java.util.function.IntSupplier;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.VectorType;

/** An ARRAY, or a VECTOR, which has a set length and no nulls. */
final class ArrayColumn extends ListColumn implements Sink.Elements {
    private final Column elements;
    private final int elementWidth;

    ArrayColumn(DataType type, Place place) {
        super(type, place);
        DataType element = type instanceof VectorType vector
                ? vector.getElementType().copy(false)
                : ((ArrayType) type).getElementType();
        this.elements = Column.of(element, place.element(this::count));
        this.elementWidth = elements.width();
    }

    @Override
    Column elements() {
        return elements;
    }

    @Override
    public Elements list() {
        return this;
    }

    @Override
    public Sink element() {
        place.fitting().count(elementWidth);
        return elements;
    }

    @Override
    public void endList() {
        if (type instanceof VectorType vector && count() != vector.getLength()) {
            throw Misfits.notA("A list of " + count(), type).in(place.name());
        }
        addBlank();
    }

    @Override
    void letWiden() {
        elements.letWiden();
    }

    @Override
    DataType widened(IntSupplier ids) {
        return type instanceof ArrayType ? new ArrayType(type.isNullable(), elements.widened(ids)) : type;
    }
}
