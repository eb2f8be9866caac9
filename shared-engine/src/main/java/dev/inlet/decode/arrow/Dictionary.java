package dev.inlet.decode.arrow;

import dev.inlet.decode.block.BlockColumn;
import dev.inlet.decode.block.Codecs;
import dev.inlet.decode.source.Room;
import dev.inlet.decode.value.Sink;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** The values that one id stands for. A later batch replaces them, or adds to them. */
final class Dictionary {
    final Shape values;
    private final NavigableMap<Long, BlockColumn> pieces = new TreeMap<>();
    private long size;
    private long bytes;

    Dictionary(Shape values) {
        this.values = values;
    }

    void load(Body body, boolean adds, Room room) {
        if (!adds) {
            room.retire(bytes);
            room.startBlock();
            pieces.clear();
            size = 0;
            bytes = 0;
        }
        pieces.put(size, values.bind(body));
        size += body.rows();
        bytes = Codecs.checkSize(bytes + body.size());
    }

    void emit(long index, Sink sink) {
        Map.Entry<Long, BlockColumn> piece = pieces.floorEntry(Objects.checkIndex(index, size));
        piece.getValue().emit((int) (index - piece.getKey()), sink);
    }
}
