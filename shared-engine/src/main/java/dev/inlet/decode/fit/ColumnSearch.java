package dev.inlet.decode.fit;

import dev.inlet.decode.source.RecordSink;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Sink;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.paimon.types.RowKind;

/** Looks through a file's records for fields that feed certain columns, until it has met one for each. */
public final class ColumnSearch implements RecordSink, Sink.Fields {
    /** A file that can be read from its start, whichever slice of it is being fitted. */
    public interface WholeFile {
        /** For records that all have the columns of their header. */
        WholeFile NO_MORE = ColumnSearch::unmet;

        /** The ids of the search's columns that no record has. */
        Set<Integer> lacks(ColumnSearch search);
    }

    private final Layout layout;
    private final Set<Integer> wanted;

    /** Takes columns by their position. */
    ColumnSearch(Layout layout, Collection<Integer> wanted) {
        this.layout = layout;
        this.wanted = new HashSet<>(wanted);
    }

    /** The ids of the columns that no record so far has. */
    public Set<Integer> unmet() {
        return wanted.stream()
                .map(column -> layout.columns.getFields().get(column).id())
                .collect(Collectors.toSet());
    }

    @Override
    public boolean hasEnough() {
        return wanted.isEmpty();
    }

    @Override
    public Sink[] columns(List<String> names) {
        return names.stream().map(this::meet).toArray(Sink[]::new);
    }

    @Override
    public Sink.Fields record() {
        return this;
    }

    /** An old row says nothing of what the producer sends in new ones. */
    @Override
    public Sink.Fields change(RowKind kind, boolean continuesRecord) {
        return kind.isAdd() ? this : Sink.DISCARD.object();
    }

    @Override
    public Sink field(Scalar key) {
        return meet(key.text());
    }

    @Override
    public void endObject() {}

    private Sink meet(String field) {
        wanted.remove(layout.names.find(field).column());
        for (int column : layout.computed.keySet()) {
            if (wanted.contains(column) && layout.pathIn(field, column) != null) {
                wanted.remove(column);
            }
        }
        return Sink.DISCARD;
    }
}
