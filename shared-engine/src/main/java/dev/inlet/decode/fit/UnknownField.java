package dev.inlet.decode.fit;

import dev.inlet.decode.NewColumns;
import dev.inlet.decode.value.Names;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Scalar.Kind;
import dev.inlet.decode.value.Sink;
import java.util.function.Supplier;
import org.apache.paimon.types.DataType;
import org.jspecify.annotations.Nullable;

/** Takes a field that the table lacks. It is new only once it has a value: nulls lose nothing, and tell no type. */
final class UnknownField extends Sink {
    private final Place place;
    private final boolean nameless;
    private final @Nullable Supplier<Sink> surveyor;

    UnknownField(Place place, @Nullable Supplier<Sink> surveyor) {
        this.place = place;
        this.nameless = Names.isStandIn(place.name());
        this.surveyor = surveyor;
    }

    @Override
    public void declare(DataType type) {
        if (surveyor != null) {
            surveyor.get().declare(type);
        }
    }

    @Override
    public void scalar(Scalar value) {
        if (value.kind != Kind.NULL && !(value.kind == Kind.CELL && isPadding(value))) {
            taker().scalar(value);
        }
    }

    @Override
    public Elements list() {
        return taker().list();
    }

    @Override
    public Fields object() {
        return taker().object();
    }

    /** Spaces after a line's last delimiter make no column. */
    private boolean isPadding(Scalar cell) {
        return cell.from == cell.to
                ? !place.spelling().isEmptyText(cell)
                : nameless && cell.text().isBlank();
    }

    private Sink taker() {
        if (surveyor != null) {
            return surveyor.get();
        }
        return switch (place.fitting().policy) {
            case ADD -> throw new NewColumns();
            case FAIL -> throw Misfits.newColumn(place.name());
            case IGNORE -> DISCARD;
            case RESCUE -> place.fitting().rescuer(place.inRecord().get());
        };
    }
}
