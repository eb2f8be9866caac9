package dev.inlet.decode.parquet;

import dev.inlet.decode.block.Damage;
import dev.inlet.decode.source.Room;
import dev.inlet.decode.value.Utf8;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * Reads Parquet's delta encodings a value at a time. parquet-java decodes a whole page at once, into as much memory as
 * its first bytes ask for.
 */
@SuppressWarnings("ByteBufferBackingArray") // A page always wraps a whole array.
final class Deltas {
    private final ByteBuffer page;
    private final int miniblocks;
    private final int miniblockValues;
    private long left;
    private long value;
    private boolean started;

    private long leastDelta;
    private int widthsAt;
    private int miniblock;
    private int leftInMiniblock;
    private int width;
    private long bit;

    /** Starts at the position of the page, which it leaves as it is. */
    private Deltas(ByteBuffer from) {
        page = from.duplicate();
        int blockValues = Math.toIntExact(unsigned());
        miniblocks = Math.toIntExact(unsigned());
        Damage.unless(miniblocks > 0 && blockValues >= miniblocks && blockValues % (8L * miniblocks) == 0, "block");
        miniblockValues = blockValues / miniblocks;
        miniblock = miniblocks;
        left = unsigned();
        value = signed();
    }

    static PageValues numbers(SchemaElement leaf, ByteBuffer page) {
        Damage.unless(leaf.type == Type.INT32 || leaf.type == Type.INT64, "encoding");
        boolean narrow = leaf.type == Type.INT32;
        Deltas numbers = new Deltas(page);
        return (out, from, to) -> {
            for (int i = from; i < to; i++) {
                long number = numbers.next();
                out.numbers[i] = narrow ? (int) number : number;
            }
        };
    }

    /** All the lengths, and then all the bytes. */
    static PageValues strings(ByteBuffer page) {
        Deltas lengths = new Deltas(page);
        page.position(new Deltas(page).end());
        return (out, from, to) -> {
            for (int i = from; i < to; i++) {
                int length = (int) lengths.next();
                int start = Objects.checkFromIndexSize(page.position(), length, page.limit());
                out.set(i, page.array(), start, start + length);
                page.position(start + length);
            }
        };
    }

    /** How much each string shares with the one before it, and then the rest of each. */
    static PageValues prefixed(ByteBuffer page, Room room) {
        Deltas shared = new Deltas(page);
        PageValues rests = strings(page.position(new Deltas(page).end()));
        return new PageValues() {
            private byte[] last = {};

            @Override
            public void read(Values out, int from, int to) {
                rests.read(out, from, to);
                for (int i = from; i < to; i++) {
                    int prefix = Objects.checkIndex((int) shared.next(), last.length + 1);
                    int rest = out.ends[i] - out.starts[i];
                    if (rest > 0 || prefix < last.length) {
                        room.take(prefix + rest);
                        room.retire(prefix + rest);
                        last = Arrays.copyOf(last, prefix + rest);
                        System.arraycopy(out.arrays[i], out.starts[i], last, prefix, rest);
                    }
                    out.set(i, last, 0, last.length);
                }
            }
        };
    }

    private long next() {
        Damage.unless(left-- > 0, "count of values");
        if (!started) {
            started = true;
            return value;
        }
        if (leftInMiniblock == 0) {
            startMiniblock();
        }
        leftInMiniblock--;
        value += leastDelta + nextBits();
        return value;
    }

    private long nextBits() {
        int at = (int) (bit >>> 3);
        if (width <= Long.SIZE - Byte.SIZE && at <= page.limit() - Long.BYTES) {
            long word = Utf8.word(page.array(), at) >>> (bit & 7);
            bit += width;
            return word & ((1L << width) - 1);
        }
        long delta = 0;
        for (int have = 0; have < width; ) {
            int skipped = (int) (bit & 7);
            int count = Math.min(8 - skipped, width - have);
            delta |= (long) ((page.get((int) (bit >>> 3)) >> skipped) & ((1 << count) - 1)) << have;
            have += count;
            bit += count;
        }
        return delta;
    }

    /** Leaves the position behind the miniblock, or at the end of a page whose writer did not fill the last one up. */
    private void startMiniblock() {
        if (miniblock == miniblocks) {
            leastDelta = signed();
            widthsAt = page.position();
            page.position(Math.addExact(widthsAt, miniblocks));
            miniblock = 0;
        }
        width = page.get(widthsAt + miniblock++) & 0xFF;
        Damage.unless(width <= Long.SIZE, "bit width");
        bit = page.position() * 8L;
        page.position((int) Math.min(page.limit(), page.position() + (long) miniblockValues / 8 * width));
        leftInMiniblock = miniblockValues;
    }

    /** Passes all values, and gives the position behind them. */
    private int end() {
        for (long deltas = left - 1; deltas > 0; deltas -= miniblockValues) {
            startMiniblock();
        }
        return page.position();
    }

    private long unsigned() {
        long number = 0;
        for (int shift = 0, b = 0x80; b >= 0x80; shift += 7) {
            Damage.unless(shift < Long.SIZE, "number");
            b = page.get() & 0xFF;
            number |= (long) (b & 0x7F) << shift;
        }
        return number;
    }

    private long signed() {
        long zigzag = unsigned();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }
}
