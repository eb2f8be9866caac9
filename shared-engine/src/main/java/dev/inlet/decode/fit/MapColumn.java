package dev.inlet.decode.fit;

import dev.inlet.decode.json.JsonText;
import dev.inlet.decode.value.JsonWriter;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Scalar.Kind;
import dev.inlet.decode.value.Sink;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.IntSupplier;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.MultisetType;

/** A MAP, or a MULTISET, which is a map to counts and can also be given as the list of its elements. */
final class MapColumn extends ListColumn implements Sink.Fields {
    private final Column keys;
    private final Column values;
    private final StructColumn entries;
    private final int entryWidth;
    private Set<String> seen = new HashSet<>();
    private String lastKey = "";

    MapColumn(DataType type, Place place) {
        super(type, place);
        MapType map = type instanceof MultisetType multiset
                ? DataTypes.MAP(multiset.getElementType(), DataTypes.INT().notNull())
                : (MapType) type;
        this.keys = Column.of(map.getKeyType().copy(false), place);
        this.values = Column.of(map.getValueType(), place.element(() -> lastKey));
        this.entries = new StructColumn(type, place, keys, values);
        this.entryWidth = entries.width();
    }

    @Override
    Column elements() {
        return entries;
    }

    @Override
    public Fields object() {
        seen = new HashSet<>();
        return this;
    }

    @Override
    public Sink field(Scalar key) {
        lastKey = key.text();
        if (!seen.add(lastKey)) {
            throw Misfits.repeatedKey(lastKey).in(place.name());
        }
        place.fitting().count(entryWidth);
        keys.scalar(key);
        entries.size++;
        return values;
    }

    @Override
    public void endObject() {
        addBlank();
    }

    @Override
    public Elements list() {
        return type instanceof MultisetType ? new Counter() : super.list();
    }

    @Override
    void letWiden() {
        values.letWiden();
    }

    @Override
    DataType widened(IntSupplier ids) {
        return type instanceof MapType map
                ? new MapType(type.isNullable(), map.getKeyType(), values.widened(ids))
                : type;
    }

    private final class Counter implements Elements {
        private final Map<String, Integer> counts = new LinkedHashMap<>();

        @Override
        public Sink element() {
            return new JsonWriter(element -> counts.merge(element, 1, Integer::sum));
        }

        @Override
        public void endList() {
            JsonText parser = new JsonText();
            counts.forEach((element, count) -> {
                place.fitting().count(entryWidth);
                parser.parse(Scalar.of(Kind.TEXT, element));
                parser.play(keys);
                values.scalar(new Scalar().set(Kind.EXACT, count, 0));
                entries.size++;
            });
            addBlank();
        }
    }
}
