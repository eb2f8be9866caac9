package dev.inlet.decode.arrow;

import dev.inlet.decode.block.BlockColumn;
import dev.inlet.decode.block.Blocks;
import dev.inlet.decode.block.Damage;
import dev.inlet.decode.source.BadFiles;
import dev.inlet.decode.source.Room;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.jspecify.annotations.Nullable;

/** The record batches of a slice, each read after the dictionaries that it needs. */
final class RecordBatches implements Blocks {
    private final Messages messages;
    private final Shapes shapes;
    private final Room room = new Room();
    private final @Nullable Iterator<Long> offsets;

    /** A batch whose body is next. */
    private @Nullable Message pending;

    /** @param offsets those of a file's messages; null for a stream, whose messages follow each other */
    RecordBatches(Messages messages, Shapes shapes, @Nullable Iterator<Long> offsets) {
        this.messages = messages;
        this.shapes = shapes;
        this.offsets = offsets;
    }

    @Override
    public long skip(long rows) throws IOException {
        long skipped = 0;
        for (pending = nextBatch(); pending != null; pending = nextBatch()) {
            long length = header(pending).length();
            if (length <= 0 || length > rows - skipped) {
                break;
            }
            skipped += length;
            messages.skipBody(pending);
        }
        return skipped;
    }

    @Override
    public @Nullable Block next() throws IOException {
        Message message = pending != null ? pending : nextBatch();
        pending = null;
        if (message == null) {
            return null;
        }
        Body body = new Body(header(message), messages.body(message, room), room);
        List<BlockColumn> columns =
                shapes.columns.stream().map(shape -> shape.bind(body)).toList();
        room.retire(body.size());
        return new Block(body.rows(), columns);
    }

    private static RecordBatch header(Message message) {
        return (RecordBatch) message.header(new RecordBatch());
    }

    private @Nullable Message nextBatch() throws IOException {
        room.startBlock();
        Message message = nextMessage();
        while (message != null && message.headerType() == MessageHeader.DictionaryBatch) {
            DictionaryBatch batch = (DictionaryBatch) message.header(new DictionaryBatch());
            Objects.requireNonNull(shapes.dictionaries.get(batch.id()))
                    .load(new Body(batch.data(), messages.body(message, room), room), batch.isDelta(), room);
            message = nextMessage();
        }
        Damage.unless(message == null || message.headerType() == MessageHeader.RecordBatch, "kind of message");
        return message;
    }

    private @Nullable Message nextMessage() throws IOException {
        if (offsets != null) {
            if (!offsets.hasNext()) {
                return null;
            }
            messages.offset = offsets.next();
            return Objects.requireNonNull(messages.next());
        }
        Message message = messages.next();
        if (message == null && messages.hasMore()) {
            throw BadFiles.of(
                    "More data follows the end of the Arrow stream.", "Upload each stream as a file of its own.");
        }
        return message;
    }

    @Override
    public void close() {
        messages.close();
    }
}
