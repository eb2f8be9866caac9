package dev.inlet.cli;

import dev.inlet.admit.Submission;
import dev.inlet.blob.Payload;
import dev.inlet.blob.PayloadsBeside;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;

/** The payloads that the files of one {@code load} name, and that go with them. */
final class Attachments {
    private final Map<SourceFile, Map<String, Payload>> byFile = new LinkedHashMap<>();
    private final Set<String> addresses = new HashSet<>();

    Attachments(List<SourceFile> files, Optional<PayloadsBeside> finder) {
        finder.filter(PayloadsBeside::arePossible)
                .ifPresent(beside -> files.forEach(file -> {
                    if (file.repeatable() && !isPayload(file)) {
                        Map<String, Payload> named = beside.namedIn(file, file.folder());
                        byFile.put(file, named);
                        named.values()
                                .forEach(
                                        payload -> addresses.add(payload.store().root() + payload.key()));
                    }
                }));
    }

    /** Whether another file names this one, which is then no input of its own. */
    boolean isPayload(SourceFile file) {
        PayloadsBeside.Folder folder = file.folder();
        return addresses.contains(folder.store().root() + folder.key() + file.key())
                && byFile.getOrDefault(file, Map.of()).isEmpty();
    }

    Map<String, Submission.Content> of(SourceFile file, LongConsumer bytesRead) {
        Map<String, Submission.Content> contents = new LinkedHashMap<>();
        byFile.getOrDefault(file, Map.of())
                .forEach((path, payload) -> contents.put(path, () -> payload.open(bytesRead)));
        return contents;
    }

    long bytes() {
        return byFile.values().stream()
                .flatMap(named -> named.values().stream())
                .mapToLong(Payload::length)
                .sum();
    }
}
