package dev.inlet.decode.parquet;

import dev.inlet.decode.Slice;
import dev.inlet.decode.block.BlockRecords;
import dev.inlet.decode.block.Damage;
import dev.inlet.decode.block.Footer;
import dev.inlet.decode.source.Content;
import dev.inlet.decode.source.Format;
import dev.inlet.decode.source.RecordSink;
import dev.inlet.decode.source.Records;
import dev.inlet.decode.source.Slices;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** A Parquet file. Its slices count row groups. */
public final class ParquetFormat implements Format {
    private static final String NAME = "Parquet";
    private static final String MAGIC = "PAR1";

    private final Content content;
    private final FileMetaData footer;

    public ParquetFormat(Content compressed) {
        this.content = compressed.seekable();
        try {
            byte[] bytes = Footer.read(content, NAME, MAGIC);
            // With its size, a list that claims more elements than there are bytes is refused before it is made.
            this.footer = Util.readFileMetaData(new ByteArrayInputStream(bytes), bytes.length);
        } catch (IOException | RuntimeException e) {
            throw Damage.explain(NAME, e);
        }
    }

    /** Text can start with these letters too, but not with a control character after them. */
    public static boolean recognises(Content content) {
        return content.startsWith(MAGIC) && (content.head().length == MAGIC.length() || !Footer.looksLikeText(content));
    }

    @Override
    public boolean declaresTypes() {
        return true;
    }

    @Override
    public List<Slice> cut(int slices, boolean exactly) {
        return Slices.ofBlocks(
                footer.row_groups.stream().mapToLong(group -> group.num_rows).toArray(), slices);
    }

    @Override
    public Records open(Slice slice, RecordSink sink) {
        Node.Struct root;
        try {
            root = SchemaTree.root(footer.schema);
        } catch (RuntimeException e) {
            throw Damage.explain(NAME, e);
        }
        List<RowGroup> groups =
                footer.row_groups.subList((int) slice.start(), (int) Math.min(slice.end(), footer.row_groups.size()));
        return new BlockRecords(NAME, new RowGroups(content, groups, root), slice, root.members, sink);
    }

    @Override
    public Map<String, String> dialect() {
        return Map.of("format", "parquet");
    }
}
