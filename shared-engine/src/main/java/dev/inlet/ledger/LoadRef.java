package dev.inlet.ledger;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Points at a load from an index.
 *
 * @param next in a table's stop, another failed load that later ones wait for once this one is dealt with
 */
public record LoadRef(
        String load,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable LoadRef next) {
    public LoadRef(String load) {
        this(load, null);
    }

    /** This load and those that follow it. */
    public Stream<String> loads() {
        return Stream.iterate(this, Objects::nonNull, LoadRef::next).map(LoadRef::load);
    }

    public Optional<LoadRef> without(String id) {
        Optional<LoadRef> rest = next == null ? Optional.empty() : next.without(id);
        return load.equals(id) ? rest : Optional.of(new LoadRef(load, rest.orElse(null)));
    }
}
