package dev.inlet.define;

import dev.inlet.define.TableChange.Kind;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.schema.SchemaChange;
import org.jspecify.annotations.Nullable;

/** A plan being drawn up: what to tell the user, and what to ask of Paimon. */
final class Alteration {
    private final List<TableChange> changes = new ArrayList<>();
    private final List<SchemaChange> steps = new ArrayList<>();
    private final List<List<SchemaChange>> earlyRounds = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    void change(Kind kind, @Nullable String name, @Nullable String before, @Nullable String after) {
        changes.add(new TableChange(kind, name, before, after));
    }

    void step(SchemaChange step) {
        steps.add(step);
    }

    /** A step that cannot share a schema with the others. Each round, from 0, makes a schema before theirs. */
    void earlyStep(int round, SchemaChange step) {
        if (round == earlyRounds.size()) {
            earlyRounds.add(new ArrayList<>());
        }
        earlyRounds.get(round).add(step);
    }

    /** Sets an option, or removes it for null. */
    void option(String key, @Nullable String value) {
        step(value == null ? SchemaChange.removeOption(key) : SchemaChange.setOption(key, value));
    }

    void note(String note) {
        notes.add(note);
    }

    List<TableChange> changes() {
        return List.copyOf(changes);
    }

    List<SchemaChange> steps() {
        return List.copyOf(steps);
    }

    List<List<SchemaChange>> earlyRounds() {
        return List.copyOf(earlyRounds);
    }

    List<String> notes() {
        return List.copyOf(notes);
    }

    boolean forbidsNulls() {
        return steps.stream()
                .anyMatch(step ->
                        step instanceof SchemaChange.UpdateColumnNullability update && !update.newNullability());
    }
}
