package dev.inlet.decode.arrow;

import dev.inlet.decode.block.BlockColumn;
import dev.inlet.decode.block.Damage;
import dev.inlet.decode.block.MapKey;
import dev.inlet.decode.block.Member;
import dev.inlet.decode.source.BadFiles;
import dev.inlet.decode.value.Limits;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Sink;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;

/** The shapes of a schema's fields, and the dictionaries that they refer to. */
final class Shapes {
    /** Where the elements of each row lie among those of all. */
    private record Ranges(IntToLongFunction from, IntToLongFunction to) {
        int start(int row) {
            return Math.toIntExact(from.applyAsLong(row));
        }

        int end(int row) {
            int end = Math.toIntExact(to.applyAsLong(row));
            Damage.unless(start(row) >= 0 && end >= start(row), "offset");
            if (end - start(row) > Limits.RECORD_VALUES) {
                throw BadFiles.tooManyValues();
            }
            return end;
        }
    }

    final List<Member> members = new ArrayList<>();
    final List<Shape> columns = new ArrayList<>();
    final Map<Long, Dictionary> dictionaries = new HashMap<>();
    private final Scalar nothing = new Scalar();

    /** The elements of all lists and maps in the value that is being read. */
    private long elementsMet;

    Shapes(List<Field> fields) {
        for (Field field : fields) {
            Shape shape = of(field, name(field));
            members.add(Member.of(name(field), columns.size(), shape.type()));
            columns.add(field.getChildren().isEmpty() ? shape : counting(shape));
        }
    }

    /** Lists of lists can share their elements, or have nulls that take no bytes, so that one small value has no end. */
    private Shape counting(Shape shape) {
        return new Shape(shape.type(), body -> {
            BlockColumn values = shape.bind(body);
            return (row, sink) -> {
                elementsMet = 0;
                values.emit(row, sink);
            };
        });
    }

    private int endOf(Ranges ranges, int row) {
        int end = ranges.end(row);
        elementsMet += end - ranges.start(row);
        if (elementsMet > Limits.DECODED_BYTES / Long.BYTES) {
            throw BadFiles.tooManyValues();
        }
        return end;
    }

    private static String name(Field field) {
        return Objects.requireNonNullElse(field.getName(), "");
    }

    private Shape of(Field field, String column) {
        DictionaryEncoding encoding = field.getDictionary();
        Shape values = unencoded(field, column);
        if (encoding == null) {
            return values;
        }
        Dictionary dictionary = dictionaries.computeIfAbsent(encoding.getId(), id -> new Dictionary(values));
        ArrowType.Int index = encoding.getIndexType();
        long mask = index.getIsSigned() ? -1 : -1L >>> (Long.SIZE - index.getBitWidth());
        return nullable(values.type(), body -> {
            IntToLongFunction indexes = Flat.longs(body.buffer(), index.getBitWidth());
            return (row, sink) -> dictionary.emit(indexes.applyAsLong(row) & mask, sink);
        });
    }

    private Shape unencoded(Field field, String column) {
        return switch (field.getType().getTypeID()) {
            case Null -> nulls();
            case Struct -> struct(field, column);
            case Map -> map(field.getChildren().get(0), column);
            case RunEndEncoded -> runs(field, column);
            case List -> list(field, column, body -> offsets(body, Integer.SIZE));
            case LargeList -> list(field, column, body -> offsets(body, Long.SIZE));
            case ListView -> list(field, column, body -> views(body, Integer.SIZE));
            case LargeListView -> list(field, column, body -> views(body, Long.SIZE));
            case FixedSizeList -> {
                long size = ((ArrowType.FixedSizeList) field.getType()).getListSize();
                yield list(field, column, body -> new Ranges(row -> row * size, row -> (row + 1L) * size));
            }
            default -> flat(Flat.of(field, column));
        };
    }

    /** Takes the node and the validity buffer that most types start with. */
    private Shape nullable(DataType type, Function<Body, BlockColumn> rest) {
        return new Shape(type, body -> {
            FieldNode node = body.node();
            long length = node.length();
            ByteBuffer validity = body.buffer();
            boolean full = node.nullCount() == 0;
            BlockColumn values = rest.apply(body);
            return (row, sink) -> {
                Objects.checkIndex(row, length);
                if (full || Flat.bit(validity, row)) {
                    values.emit(row, sink);
                } else {
                    sink.scalar(nothing);
                }
            };
        });
    }

    private Shape nulls() {
        return new Shape(DataTypes.STRING(), body -> {
            body.node();
            return (row, sink) -> sink.scalar(nothing);
        });
    }

    private Shape flat(Flat flat) {
        Scalar scalar = new Scalar();
        return nullable(flat.type(), body -> {
            Flat.Getter getter = flat.binder().apply(body);
            return (row, sink) -> sink.scalar(getter.get(row, scalar));
        });
    }

    private Shape struct(Field field, String column) {
        List<Shape> shapes = new ArrayList<>();
        List<Member> inner = new ArrayList<>();
        for (Field child : field.getChildren()) {
            Shape shape = of(child, column);
            inner.add(Member.of(name(child), shapes.size(), shape.type()));
            shapes.add(shape);
        }
        return nullable(Member.rowOf(inner), body -> {
            List<BlockColumn> children =
                    shapes.stream().map(shape -> shape.bind(body)).toList();
            return (row, sink) -> {
                Sink.Fields fields = sink.object();
                for (int i = 0; i < children.size(); i++) {
                    children.get(i).emit(row, inner.get(i).in(fields));
                }
                fields.endObject();
            };
        });
    }

    private Shape list(Field field, String column, Function<Body, Ranges> layout) {
        Shape element = of(field.getChildren().get(0), column);
        return nullable(DataTypes.ARRAY(element.type()), body -> {
            Ranges ranges = layout.apply(body);
            BlockColumn values = element.bind(body);
            return (row, sink) -> {
                Sink.Elements elements = sink.list();
                for (int i = ranges.start(row), end = endOf(ranges, row); i < end; i++) {
                    values.emit(i, elements.element());
                }
                elements.endList();
            };
        });
    }

    private Shape map(Field entry, String column) {
        Shape key = of(entry.getChildren().get(0), column);
        Shape value = of(entry.getChildren().get(1), column);
        return nullable(DataTypes.MAP(key.type(), value.type()), body -> {
            Ranges ranges = offsets(body, Integer.SIZE);
            // The entries are a struct that is never null.
            body.node();
            body.buffer();
            BlockColumn keys = key.bind(body);
            BlockColumn values = value.bind(body);
            return (row, sink) -> {
                Sink.Fields fields = sink.object();
                MapKey opener = new MapKey(fields);
                for (int i = ranges.start(row), end = endOf(ranges, row); i < end; i++) {
                    keys.emit(i, opener);
                    values.emit(i, opener.value());
                }
                fields.endObject();
            };
        });
    }

    private Shape runs(Field field, String column) {
        int bits = ((ArrowType.Int) field.getChildren().get(0).getType()).getBitWidth();
        Shape value = of(field.getChildren().get(1), column);
        return new Shape(value.type(), body -> {
            body.node();
            int count = Math.toIntExact(body.node().length());
            body.buffer();
            IntToLongFunction ends = Flat.longs(body.buffer(), bits);
            BlockColumn values = value.bind(body);
            return (row, sink) -> values.emit(runOf(row, ends, count), sink);
        });
    }

    private static int runOf(int row, IntToLongFunction ends, int count) {
        int low = 0;
        int high = count;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ends.applyAsLong(middle) <= row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return Objects.checkIndex(low, count);
    }

    private static Ranges offsets(Body body, int bits) {
        IntToLongFunction offsets = Flat.longs(body.buffer(), bits);
        return new Ranges(offsets, row -> offsets.applyAsLong(row + 1));
    }

    private static Ranges views(Body body, int bits) {
        IntToLongFunction offsets = Flat.longs(body.buffer(), bits);
        IntToLongFunction sizes = Flat.longs(body.buffer(), bits);
        return new Ranges(offsets, row -> offsets.applyAsLong(row) + sizes.applyAsLong(row));
    }
}
