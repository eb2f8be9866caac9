package dev.inlet.decode.fit;

import dev.inlet.decode.infer.NewFields;
import dev.inlet.decode.value.Limits;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Sink;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** A ROW. It routes each field of an object to a child by its name, and fills the children that got none. */
class RowColumn extends StructColumn implements Sink.Fields {
    /** Where the values of one name go. Records mostly repeat the order of the one before, which saves the lookup. */
    static final class Route {
        final byte[] name;
        final Sink sink;

        /** The child that has this name, if any, and where the value goes once that child has one. */
        final @Nullable Column own;

        final @Nullable Sink afterwards;

        @Nullable
        Route next;

        Route(String name, Sink sink, @Nullable Column own, @Nullable Sink afterwards) {
            this.name = name.getBytes(StandardCharsets.UTF_8);
            this.sink = sink;
            this.own = own;
            this.afterwards = afterwards;
        }
    }

    final @Nullable Constant[] fillers;
    final NameIndex names;
    final NewFields newFields;
    private final Map<String, Route> routes = new HashMap<>();
    private final Route start = new Route("", DISCARD, null, null);
    private Route previous = start;

    RowColumn(DataType type, Place place) {
        this((RowType) type, place, new NameIndex(((RowType) type).getFieldNames(), name -> place.fitting()
                .options
                .formerNames(place.field(name).name())));
    }

    RowColumn(RowType type, Place place, NameIndex names) {
        super(type, place, childrenOf(type, place));
        this.names = names;
        this.fillers = new Constant[children.length];
        for (int i = 0; i < children.length; i++) {
            DataField field = type.getFields().get(i);
            fillers[i] = Constant.defaultOf(field);
            if (place.fitting().mayWiden(field)) {
                children[i].letWiden();
            }
        }
        this.newFields = new NewFields(name -> place.field(name).spelling());
    }

    private static Column[] childrenOf(RowType type, Place place) {
        Column[] children = new Column[type.getFieldCount()];
        for (int i = 0; i < children.length; i++) {
            children[i] = Column.of(
                    type.getTypeAt(i), place.field(type.getFields().get(i).name()));
        }
        return children;
    }

    @Override
    public final Fields object() {
        previous = start;
        return this;
    }

    @Override
    public final Sink field(Scalar key) {
        Route route = previous.next;
        if (route == null
                || !key.isText()
                || !Arrays.equals(route.name, 0, route.name.length, key.bytes, key.from, key.to)) {
            route = lookUp(key.text());
            previous.next = route;
        }
        previous = route;
        if (route.own == null || route.own.size == size) {
            return route.sink;
        }
        if (route.afterwards == null) {
            throw Misfits.twice(key.text()).in(route.own.place.name());
        }
        return route.afterwards;
    }

    private Route lookUp(String name) {
        Route route = routes.get(name);
        if (route == null) {
            if (routes.size() > 2 * Limits.COLUMNS) {
                routes.clear();
                start.next = null;
            }
            int child = names.find(name).column();
            if (child == NameIndex.AMBIGUOUS) {
                throw Misfits.ambiguousName(name).in(place.field(name).name());
            }
            route = route(name, child);
            routes.put(name, route);
        }
        return route;
    }

    Route route(String name, int child) {
        return child == NameIndex.NONE
                ? new Route(name, unknown(name), null, null)
                : new Route(name, children[child], children[child], null);
    }

    final Sink unknown(String name) {
        Fitting fitting = place.fitting();
        if (fitting.policy == NewColumnPolicy.IGNORE) {
            return DISCARD;
        }
        return new UnknownField(
                place.field(name),
                fitting.widening && fitting.policy == NewColumnPolicy.ADD ? () -> newFields.field(name) : null);
    }

    @Override
    public void endObject() {
        complete(1);
    }

    /** Ends so many rows, whose values the children have taken. */
    final void complete(int rows) {
        size += rows;
        for (int i = 0; i < children.length; i++) {
            while (children[i].size < size) {
                fill(i);
            }
        }
    }

    private void fill(int child) {
        Constant filler = fillers[child];
        if (filler != null) {
            filler.addTo(children[child]);
        } else if (children[child].type.isNullable()) {
            children[child].pad();
        } else {
            throw Misfits.missing(neverSupplies(child)).in(children[child].place.name());
        }
    }

    /** Whether no record of the file can have a value for the child. */
    boolean neverSupplies(int child) {
        return false;
    }

    @Override
    final RowType widened(IntSupplier ids) {
        List<DataField> fields = new ArrayList<>();
        for (int i = 0; i < children.length; i++) {
            fields.add(((RowType) type).getFields().get(i).newType(children[i].widened(ids)));
        }
        fields.addAll(newFields.fields(ids));
        return new RowType(type.isNullable(), fields);
    }
}
