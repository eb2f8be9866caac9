package dev.inlet.cli;

import dev.inlet.admit.StagedKey;
import dev.inlet.port.ForwardingStore;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.ObjectVersion;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A home's store, with listings of staging and of local sources that leave out the files that are open for writing. An object in S3 appears
 * whole, but a file that is copied into a folder grows, and its first half may well be a valid CSV.
 */
final class FinishedFiles extends ForwardingStore {
    /** A file system's times are coarser than the clock's. */
    private static final Duration TIME_SLACK = Duration.ofSeconds(2);

    private final Path home;
    private final Consumer<String> passedOver;
    private final Map<Path, Look> looks = new HashMap<>();

    /** The files under a folder that were open for writing at some time. */
    private record Look(Set<String> open, Instant at) {}

    FinishedFiles(ObjectStore store, Path home, Consumer<String> passedOver) {
        super(store);
        this.home = home;
        this.passedOver = passedOver;
    }

    @Override
    public Page list(String folder, String after) {
        boolean isSource = folder.startsWith("/");
        if (isSource) {
            LocalSources.check(Path.of(folder), home);
        }
        Page page = super.list(folder, after);
        if (!isSource && !folder.startsWith(StagedKey.STAGING)) {
            return page;
        }
        String top = isSource ? folder : StagedKey.STAGING;
        List<ObjectVersion> finished = finished(top, page.objects());
        while (finished.isEmpty() && page.more()) {
            page = super.list(folder, page.lastKey());
            finished = finished(top, page.objects());
        }
        return new Page(finished, page.more());
    }

    /** Looks at the processes again only for a file that was open at the last look, or has changed since. */
    private synchronized List<ObjectVersion> finished(String top, List<ObjectVersion> listed) {
        if (listed.isEmpty()) {
            return listed;
        }
        Look look = looks.compute(
                home.resolve(top),
                (path, last) -> last == null
                                || listed.stream()
                                        .anyMatch(file -> isOpen(last, top, file)
                                                || file.modifiedAt().isAfter(last.at()))
                        ? lookUnder(path)
                        : last);
        List<ObjectVersion> finished = new ArrayList<>();
        for (ObjectVersion file : listed) {
            if (!isOpen(look, top, file)) {
                finished.add(file);
            } else if (!StagedKey.isIgnored(file.key().substring(top.length()))) {
                passedOver.accept(file.key());
            }
        }
        return finished;
    }

    private static Look lookUnder(Path folder) {
        Instant at = Instant.now().minus(TIME_SLACK);
        return new Look(OpenFiles.beingWrittenUnder(folder), at);
    }

    private static boolean isOpen(Look look, String top, ObjectVersion file) {
        return look.open().contains(file.key().substring(top.length()));
    }
}
