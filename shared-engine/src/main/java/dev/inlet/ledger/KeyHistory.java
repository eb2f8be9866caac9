package dev.inlet.ledger;

import dev.inlet.port.ObjectVersion;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What has been admitted under one key. Every admission of the key swaps this record, which puts them in a line.
 *
 * @param admissions how many loads the key has had, duplicates too
 * @param position the time in the last one's id, in epoch microseconds; the next one's is later
 * @param latest the last load that was no duplicate
 * @param staged the newest staged version that was admitted
 */
public record KeyHistory(
        String key,
        long admissions,
        long position,
        @Nullable String latest,
        @Nullable Seen staged) {

    /** A version, and the newest of those that have been admitted, if the store keeps versions. */
    public record Seen(ObjectVersion version, String content, List<Stamp> admitted) {
        private static final int MAX_REMEMBERED = 16;

        public record Stamp(String versionId, Instant modifiedAt) {}

        /**
         * Whether a version was passed over. S3 orders versions by when their uploads began, so one that overlapped
         * another can turn up behind it.
         */
        public boolean hasMissed(ObjectVersion older) {
            return older.versionId() != null
                    && !admitted.isEmpty()
                    && admitted.stream().noneMatch(stamp -> stamp.versionId().equals(older.versionId()))
                    && (admitted.size() < MAX_REMEMBERED
                            || older.modifiedAt()
                                    .isAfter(admitted.get(MAX_REMEMBERED - 1).modifiedAt()));
        }

        public Seen remembering(ObjectVersion other) {
            if (other.versionId() == null) {
                return this;
            }
            List<Stamp> newestFirst = Stream.concat(
                            Stream.of(new Stamp(other.versionId(), other.modifiedAt())), admitted.stream())
                    .distinct()
                    .sorted(Comparator.comparing(Stamp::modifiedAt).reversed())
                    .limit(MAX_REMEMBERED)
                    .toList();
            return new Seen(version, content, newestFirst);
        }
    }

    public static KeyHistory empty(String key) {
        return new KeyHistory(key, 0, Long.MIN_VALUE, null, null);
    }

    /** The history once the content of its staged version has been found anew, as a job's is when it is retried. */
    public KeyHistory withContentOf(Source source) {
        return staged != null && staged.version().equals(source.object())
                ? new KeyHistory(
                        key,
                        admissions,
                        position,
                        latest,
                        new Seen(staged.version(), source.content(), staged.admitted()))
                : this;
    }
}
