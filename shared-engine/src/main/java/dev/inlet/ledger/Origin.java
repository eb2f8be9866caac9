package dev.inlet.ledger;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.OptionalLong;

/**
 * Where a load's rows come from. It is stored with the load, and copied into its batch, so it must stay small. Each
 * form has a row source in {@code convert}. Any but a plain file makes a batch by itself.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({@JsonSubTypes.Type(value = Origin.File.class, name = "file")})
public sealed interface Origin {

    /** About how many bytes there are to read, unless that is the size of the load's own object. */
    OptionalLong size();

    /** The load's object holds the rows. */
    record File() implements Origin {
        @Override
        public OptionalLong size() {
            return OptionalLong.empty();
        }
    }
}
