package dev.inlet.decode.source;

import dev.inlet.decode.value.Sink;
import java.util.List;
import org.apache.paimon.types.RowKind;

/** Where a format sends its records. A format starts them all by the same method. */
public interface RecordSink {
    /** For records that all have the same columns: where the values of each go. */
    Sink[] columns(List<String> names);

    /** For records that name their own fields: starts the next one. */
    Sink.Fields record();

    /**
     * For records that name their own fields and say which change they are: starts the next row.
     *
     * @param continuesRecord whether the row before belongs to the same record, so that both load or neither
     */
    default Sink.Fields change(RowKind kind, boolean continuesRecord) {
        return record();
    }

    /** Whether a reading of the whole file may stop here. */
    default boolean hasEnough() {
        return false;
    }

    default Destination destination() {
        return Destination.NONE;
    }
}
