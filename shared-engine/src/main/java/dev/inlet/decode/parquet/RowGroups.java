package dev.inlet.decode.parquet;

import dev.inlet.decode.block.Blocks;
import dev.inlet.decode.block.Damage;
import dev.inlet.decode.source.BadFiles;
import dev.inlet.decode.source.Content;
import dev.inlet.decode.source.Room;
import dev.inlet.decode.value.Limits;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Some row groups as blocks of rows. Memory holds a page and a bounded piece of each chunk, whatever a group's size. */
final class RowGroups implements Blocks {
    /** A group up to this size is fetched in one request; a larger one in pieces that add up to it. */
    private static final int FETCH_BYTES = 32 * Limits.MB;

    private static final int LEAST_PIECE_BYTES = 8 * 1024;
    private static final int BLOCK_ROWS = 1_024;
    private static final int BLOCK_ENTRIES = 256 * 1024;
    private static final int BLOCK_BYTES = 8 * Limits.MB;

    private final Content content;
    private final List<RowGroup> groups;
    private final Node.Struct root;
    private final Room room = new Room();
    private int nextGroup;
    private long rowsLeft;
    private int blockRows;

    RowGroups(Content content, List<RowGroup> groups, Node.Struct root) {
        this.content = content;
        this.groups = groups;
        this.root = root;
    }

    @Override
    public long skip(long rows) {
        long skipped = 0;
        while (nextGroup < groups.size() && groups.get(nextGroup).num_rows <= rows - skipped) {
            Damage.unless(groups.get(nextGroup).num_rows >= 0, "count of rows");
            skipped += groups.get(nextGroup++).num_rows;
        }
        return skipped;
    }

    @Override
    public @Nullable Block next() throws IOException {
        while (rowsLeft == 0) {
            for (Leaf leaf : root.leaves) {
                leaf.checkEnded();
                leaf.release();
            }
            if (nextGroup == groups.size()) {
                return null;
            }
            RowGroup group = groups.get(nextGroup++);
            if (group.num_rows != 0) {
                start(group);
            }
        }
        int rows = (int) Math.min(rowsLeft, blockRows);
        rowsLeft -= rows;
        room.startBlock();
        for (Leaf leaf : root.leaves) {
            leaf.read(rows, room);
        }
        return new Block(rows, root.nodes);
    }

    private void start(RowGroup group) {
        Damage.unless(group.num_rows > 0 && group.columns.size() == root.leaves.size(), "row group");
        List<ColumnMetaData> chunks =
                group.columns.stream().map(RowGroups::metadata).toList();
        long from = chunks.stream().mapToLong(RowGroups::startOf).min().orElseThrow();
        long to = chunks.stream().mapToLong(RowGroups::endOf).max().orElseThrow();
        Damage.unless(from >= 0 && to <= content.size(), "chunk");
        Content whole = to - from <= FETCH_BYTES ? Content.of(content.read(from, (int) (to - from))) : null;
        for (int i = 0; i < chunks.size(); i++) {
            ColumnMetaData chunk = chunks.get(i);
            Leaf leaf = root.leaves.get(i);
            int piece = (int) ((double) FETCH_BYTES * (double) chunk.total_compressed_size / (double) (to - from));
            leaf.start(new Pages(
                    leaf,
                    chunk,
                    whole != null
                            ? whole.open(startOf(chunk) - from, endOf(chunk) - from)
                            : new ChunkStream(
                                    content, startOf(chunk), endOf(chunk), Math.max(piece, LEAST_PIECE_BYTES)),
                    room));
        }
        double entries =
                chunks.stream().mapToDouble(chunk -> (double) chunk.num_values).sum();
        double bytes = chunks.stream()
                .mapToDouble(chunk -> (double) chunk.total_uncompressed_size)
                .sum();
        double share = Math.min(BLOCK_ENTRIES / entries, BLOCK_BYTES / bytes);
        blockRows = Math.max(1, (int) Math.min(BLOCK_ROWS, share * (double) group.num_rows));
        rowsLeft = group.num_rows;
    }

    private static ColumnMetaData metadata(ColumnChunk chunk) {
        if (chunk.isSetCrypto_metadata() || (chunk.isSetFile_path() && !chunk.file_path.isEmpty())) {
            throw BadFiles.of(
                    "The Parquet file has columns that are encrypted, or that lie in other files.",
                    "Upload data files that are not encrypted.");
        }
        return chunk.meta_data;
    }

    /** Some writers put 0 for a dictionary that is not there, or for the data of a chunk that has only a dictionary. */
    private static long startOf(ColumnMetaData chunk) {
        long dictionary = chunk.dictionary_page_offset;
        return dictionary > 0 && (dictionary < chunk.data_page_offset || chunk.data_page_offset == 0)
                ? dictionary
                : chunk.data_page_offset;
    }

    private static long endOf(ColumnMetaData chunk) {
        return startOf(chunk) + chunk.total_compressed_size;
    }
}
