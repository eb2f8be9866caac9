package dev.inlet.decode.fit;

import dev.inlet.decode.NewColumns;
import dev.inlet.decode.value.Misfit;
import dev.inlet.decode.value.Scalar;
import dev.inlet.iceberg.IcebergTypes;
import java.util.Optional;
import org.apache.paimon.types.DataType;

/** How wide an inferred type must become for the values that it has refused. */
final class TypeGrowth {
    private final DataType stored;
    private final Place place;
    private DataType needed;

    TypeGrowth(DataType stored, Place place) {
        this.stored = stored;
        this.place = place;
        this.needed = stored;
    }

    DataType needed() {
        return needed;
    }

    /**
     * False if the value is bad in any type that this one may become.
     *
     * @throws NewColumns in place of true, unless the file is being surveyed
     */
    boolean makesRoomFor(Scalar value) {
        Optional<DataType> wider = holding(value)
                .filter(type -> !type.equals(stored))
                .filter(type -> !place.fitting().options.showsIceberg() || IcebergTypes.reads(stored, type));
        if (wider.isPresent() && !place.fitting().widening) {
            throw new NewColumns();
        }
        needed = wider.orElse(needed);
        return wider.isPresent();
    }

    private Optional<DataType> holding(Scalar value) {
        try {
            return value.kind == Scalar.Kind.NULL
                    ? Optional.empty()
                    : WiderTypes.holding(needed, value, place.spelling());
        } catch (Misfit ambiguous) {
            return Optional.empty();
        }
    }
}
