package dev.inlet.convert;

import dev.inlet.admit.JobFaults;
import dev.inlet.admit.JobFiles;
import dev.inlet.decode.Cut;
import dev.inlet.decode.Reject;
import dev.inlet.decode.RowReader;
import dev.inlet.decode.Slice;
import dev.inlet.decode.Target;
import dev.inlet.ledger.Origin;
import dev.inlet.ledger.RecordFormat;
import dev.inlet.ledger.Source;
import dev.inlet.port.ObjectGone;
import dev.inlet.port.ObjectStore;
import dev.inlet.rows.BadInput;
import dev.inlet.rows.Fault;
import dev.inlet.rows.RowBatch;
import dev.inlet.table.InletOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** The rows of a job: those of its files, one after the other. A slice is a run of whole files, or a slice of one. */
final class JobRows implements RowSource {
    /** A slice that is not told what was decided about its file finds it out for itself. */
    private static final int MAX_READING_CHARACTERS = 50_000;

    private final ObjectStore store;
    private final Origin.Job job;
    private final Function<Source, RowSource> rowsOf;
    private @Nullable List<Source> files;

    /** The readings of the files that were cut, by their index. */
    record Readings(Map<Integer, String> files) {}

    /** One of a job's files is no longer there in the version that the job has pinned. */
    static final class FileGone extends RuntimeException {
        private static final long serialVersionUID = 1;

        final transient Fault fault;

        FileGone(String key) {
            super(key + " is gone");
            this.fault = JobFaults.gone(key);
        }
    }

    JobRows(ObjectStore store, Origin.Job job, Function<Source, RowSource> rowsOf) {
        this.store = store;
        this.job = job;
        this.rowsOf = rowsOf;
    }

    @Override
    public long size() {
        return job.bytes();
    }

    /** The first file that tells has the say on its columns' types, as if each were loaded by itself. */
    @Override
    public Optional<RowType> infer(InletOptions options) {
        for (int file = 0; file < files().size(); file++) {
            Optional<RowType> columns = from(file, rows -> rows.infer(options));
            if (columns.isPresent()) {
                return Optional.of(widen(new Target(columns.get(), List.of(), List.of(), options), file + 1));
            }
        }
        return Optional.empty();
    }

    @Override
    public RowType widen(Target target) {
        return widen(target, 0);
    }

    private RowType widen(Target target, int first) {
        RowType columns = target.columns();
        for (int file = first; file < files().size(); file++) {
            Target wider = target.with(columns);
            columns = from(file, rows -> rows.widen(wider));
        }
        return columns;
    }

    @Override
    public Cut cut(Target target, int slices, boolean exactly) {
        List<Slice> cut = new ArrayList<>();
        Map<Integer, String> readings = new HashMap<>();
        int characters = 0;
        for (Share share : shares(slices)) {
            Cut own = share.slices() > 1
                    ? from(share.first(), rows -> rows.cut(target, share.slices(), exactly))
                    : Cut.WHOLE;
            own.slices().forEach(slice -> cut.add(slice.inFiles(share.first(), share.end())));
            characters += own.reading().length();
            if (!own.reading().isEmpty() && characters <= MAX_READING_CHARACTERS) {
                readings.put(share.first(), own.reading());
            }
        }
        return new Cut(RecordFormat.encode(new Readings(readings)), cut);
    }

    /** A run of files for one slice, or one large file for several. */
    private record Share(int first, int end, int slices) {}

    private List<Share> shares(int most) {
        for (long bytes = size() / most + 1; ; bytes += bytes / 8 + 1) {
            List<Share> shares = sharesOf(bytes);
            if (shares.stream().mapToInt(Share::slices).sum() <= most) {
                return shares;
            }
        }
    }

    private List<Share> sharesOf(long bytes) {
        List<Share> shares = new ArrayList<>();
        int first = 0;
        long run = 0;
        for (int file = 0; file < files().size(); file++) {
            long size = files().get(file).size();
            int slices = (int) Math.max(1, (size + bytes / 2) / bytes);
            if (slices > 1 && first < file) {
                shares.add(new Share(first, file, 1));
                first = file;
            }
            run += size;
            if (slices > 1 || run >= bytes || file == files().size() - 1) {
                shares.add(new Share(first, file + 1, slices));
                first = file + 1;
                run = 0;
            }
        }
        return shares;
    }

    @Override
    public RowReader open(
            String reading, Slice slice, Target target, Consumer<Reject> rejects, BufferAllocator memory) {
        Map<Integer, String> readings = reading.isEmpty()
                ? Map.of()
                : RecordFormat.decode(reading, Readings.class, "A job's cut").files();
        return new Reader(
                slice,
                (file, share) -> from(
                        file,
                        rows -> rows.open(
                                readings.getOrDefault(file, ""),
                                share,
                                target,
                                reject -> rejects.accept(new Reject(
                                        reject.fault().in(files().get(file).key()), reject.text())),
                                memory)));
    }

    private List<Source> files() {
        if (files == null) {
            try {
                files = JobFiles.of(job, store).files();
            } catch (ObjectGone gone) {
                throw new FileGone(job.list());
            }
        }
        return files;
    }

    private <T> T from(int file, Function<RowSource, T> step) {
        return naming(file, () -> step.apply(rowsOf.apply(files().get(file))));
    }

    /** Runs a step on one file, and names that in its faults. */
    private <T> T naming(int index, Supplier<T> step) {
        Source file = files().get(index);
        try {
            return step.get();
        } catch (BadInput bad) {
            throw new BadInput(bad.fault().in(file.key()));
        } catch (RuntimeException error) {
            boolean gone = ObjectGone.behind(error)
                    .filter(object -> object.isOf(file.object().key()))
                    .isPresent();
            throw gone ? new FileGone(file.key()) : error;
        }
    }

    private final class Reader implements RowReader {
        private final BiFunction<Integer, Slice, RowReader> opener;
        private final int end;
        private int file;
        private Slice unopened;
        private @Nullable RowReader current;

        Reader(Slice slice, BiFunction<Integer, Slice, RowReader> opener) {
            this.opener = opener;
            this.end = slice.endFile() == 0 ? files().size() : slice.endFile();
            this.file = slice.file();
            this.unopened = slice.inFiles(0, 0);
        }

        @Override
        public @Nullable RowBatch next() {
            while (file < end) {
                RowReader reader = current == null ? opener.apply(file, unopened) : current;
                current = reader;
                Optional<RowBatch> rows = naming(file, () -> Optional.ofNullable(reader.next()));
                if (rows.isPresent() || file == end - 1) {
                    return rows.orElse(null);
                }
                close();
                file++;
                unopened = Slice.WHOLE;
            }
            return null;
        }

        @Override
        public Slice rest() {
            return (current == null ? unopened : current.rest()).inFiles(file, end);
        }

        @Override
        public Fault locate(Fault fault) {
            return fault.in(files().get(file).key());
        }

        @Override
        public void close() {
            if (current != null) {
                current.close();
                current = null;
            }
        }
    }
}
