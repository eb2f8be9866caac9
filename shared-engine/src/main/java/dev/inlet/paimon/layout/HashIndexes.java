package dev.inlet.paimon.layout;

import java.io.EOFException;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.index.HashIndexFile;
import org.apache.paimon.index.IndexFileMeta;
import org.apache.paimon.index.IndexPathFactory;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.utils.FileStorePathFactory;
import org.apache.paimon.utils.IntArrayList;
import org.apache.paimon.utils.IntIterator;
import org.jspecify.annotations.Nullable;

/** The hash index of each bucket as one writer sees it: the basis's, or else its part's latest. A file is never changed. */
final class HashIndexes {
    private final FileStoreTable table;
    private final PartContext context;
    private final FileIO files;
    private final FileStorePathFactory paths;
    private final Map<BucketId, IndexFileMeta> written = new LinkedHashMap<>();
    private @Nullable Map<BinaryRow, Map<Integer, IndexFileMeta>> current;

    HashIndexes(FileStoreTable table, PartContext context, FileIO files) {
        this.table = table;
        this.context = context;
        this.files = files;
        this.paths = table.store().pathFactory();
    }

    /** The partition's indexes by bucket, ascending. */
    Map<Integer, IndexFileMeta> of(BinaryRow partition) {
        if (current == null) {
            current = new HashMap<>();
            restore();
        }
        return Objects.requireNonNull(current).computeIfAbsent(partition, none -> new TreeMap<>());
    }

    void read(BinaryRow partition, int bucket, IntConsumer hashes) throws IOException {
        IndexFileMeta file = Objects.requireNonNull(of(partition).get(bucket));
        try (IntIterator stored = new Hashes(partition, bucket, file, IntArrayList.EMPTY)) {
            for (long left = file.rowCount(); left > 0; left--) {
                hashes.accept(stored.next());
            }
        }
    }

    /** Writes the bucket's index anew, with these hashes added. */
    void extend(BinaryRow partition, int bucket, IntArrayList added) throws IOException {
        IndexPathFactory names = paths.indexFileFactory(partition, bucket);
        IndexFileMeta next;
        try (IntIterator all = new Hashes(partition, bucket, of(partition).get(bucket), added)) {
            next = new HashIndexFile(files, names).write(all);
        }
        of(partition).put(bucket, next);
        IndexFileMeta unseen = written.put(new BucketId(partition, bucket), next);
        if (unseen != null) {
            files.delete(names.toPath(unseen), false);
        }
    }

    /** Of the indexes that a commit brings for one bucket, Paimon keeps the last. */
    List<CommitMessage> changes() {
        return written.entrySet().stream()
                .<CommitMessage>map(index -> new CommitMessageImpl(
                        index.getKey().partition(),
                        index.getKey().bucket(),
                        table.coreOptions().bucket(),
                        DataIncrement.indexIncrement(List.of(index.getValue())),
                        CompactIncrement.emptyIncrement()))
                .toList();
    }

    private void restore() {
        if (context.basis().id() > 0) {
            table.store()
                    .newIndexFileHandler()
                    .scan(table.snapshot(context.basis().id()), HashIndexFile.HASH_INDEX)
                    .forEach(entry -> of(entry.partition()).put(entry.bucket(), entry.indexFile()));
        }
        for (CommitMessage message : context.earlier()) {
            ((CommitMessageImpl) message)
                    .newFilesIncrement().newIndexFiles().stream()
                            .filter(file -> file.indexType().equals(HashIndexFile.HASH_INDEX))
                            .forEach(file -> of(message.partition()).put(message.bucket(), file));
        }
    }

    /** A stored index, then further hashes. Paimon would take a file that is cut short for a whole one, and forget keys. */
    private final class Hashes implements IntIterator {
        private final IntIterator stored;
        private final String name;
        private final IntArrayList more;
        private long storedLeft;
        private int next;

        Hashes(BinaryRow partition, int bucket, @Nullable IndexFileMeta file, IntArrayList more) throws IOException {
            context.pulse().run();
            this.stored = file == null
                    ? IntIterator.create(new int[0])
                    : new HashIndexFile(files, paths.indexFileFactory(partition, bucket)).read(file);
            this.name = file == null ? "" : file.fileName();
            this.storedLeft = file == null ? 0 : file.rowCount();
            this.more = more;
        }

        @Override
        public int next() throws IOException {
            if (storedLeft > 0) {
                storedLeft--;
                try {
                    return stored.next();
                } catch (EOFException early) {
                    throw new IOException("The index file " + name + " is cut short, and must be restored", early);
                }
            }
            if (next == more.size()) {
                throw new EOFException();
            }
            return more.get(next++);
        }

        @Override
        public void close() throws IOException {
            stored.close();
        }
    }
}
