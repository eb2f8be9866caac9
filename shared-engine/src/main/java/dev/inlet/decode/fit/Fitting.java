package dev.inlet.decode.fit;

import dev.inlet.decode.Payloads;
import dev.inlet.decode.spell.Spellings;
import dev.inlet.decode.value.JsonWriter;
import dev.inlet.decode.value.Limits;
import dev.inlet.decode.value.Misfit;
import dev.inlet.decode.value.Sink;
import dev.inlet.table.InferredTypes;
import dev.inlet.table.InletOptions;
import org.apache.paimon.types.DataField;
import org.jspecify.annotations.Nullable;

/** What the columns of one reader share. */
final class Fitting {
    final Spellings spellings;
    final InletOptions options;
    final NewColumnPolicy policy;

    /** Whether new fields are being surveyed for their types. */
    final boolean widening;

    /** The members of this record's {@code _rescued} object. */
    final StringBuilder rescued = new StringBuilder();

    /** The bytes of the batch in text, binary values and list elements. */
    long bytes;

    /** What the batch's payloads count for while they lie elsewhere. */
    long remoteBytes;

    /** Why a pointer in this row could not be followed. That is no fault if the row turns out to be a delete. */
    @Nullable
    Misfit unfollowed;

    final @Nullable Payloads payloads;

    /** The key of the file. */
    final String file;

    Fitting(Layout layout, Spellings spellings, boolean widening) {
        this.payloads = layout.target.payloads();
        this.file = layout.key;
        this.spellings = spellings;
        this.options = layout.target.options();
        this.policy = NewColumnPolicy.of(options);
        this.widening = widening;
    }

    /** Whoever gives a column a default has settled its type too. */
    boolean mayWiden(DataField field) {
        return policy == NewColumnPolicy.ADD
                && field.defaultValue() == null
                && InferredTypes.isInferred(field, options);
    }

    void count(long more) {
        bytes += more;
        if (bytes > Limits.DECODED_BYTES) {
            throw Misfits.recordTooLarge();
        }
    }

    Sink rescuer(String place) {
        return new JsonWriter(json -> {
            JsonWriter.quote(place, rescued.append(rescued.isEmpty() ? "" : ","))
                    .append(':')
                    .append(json);
            count(json.length());
        });
    }
}
