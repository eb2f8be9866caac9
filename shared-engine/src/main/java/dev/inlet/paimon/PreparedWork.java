package dev.inlet.paimon;

import dev.inlet.port.CatalogTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.paimon.index.IndexFileMeta;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataFilePathFactory;
import org.apache.paimon.io.DataInputDeserializer;
import org.apache.paimon.io.DataOutputSerializer;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.table.sink.CommitMessageSerializer;
import org.apache.paimon.utils.FileStorePathFactory;

/** Data files that are written and not yet committed, as Paimon's commit messages describe them. */
public record PreparedWork(List<CommitMessage> messages) {
    private static final int FORMAT = 1;

    public static PreparedWork of(List<PreparedWork> all) {
        return new PreparedWork(
                all.stream().flatMap(work -> work.messages.stream()).toList());
    }

    public boolean isEmpty() {
        return messages.stream().allMatch(message -> ((CommitMessageImpl) message).isEmpty());
    }

    /** The stored form: our format's version, the version of Paimon's serializer, and its bytes. */
    public byte[] encode() {
        try {
            CommitMessageSerializer serializer = new CommitMessageSerializer();
            DataOutputSerializer out = new DataOutputSerializer(4096);
            out.writeInt(FORMAT);
            out.writeInt(serializer.getVersion());
            serializer.serializeList(messages, out);
            return out.getCopyOfBuffer();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static PreparedWork decode(byte[] bytes) {
        try {
            CommitMessageSerializer serializer = new CommitMessageSerializer();
            DataInputDeserializer in = new DataInputDeserializer(bytes);
            int format = in.readInt();
            int version = in.readInt();
            if (format > FORMAT || version > serializer.getVersion()) {
                throw new IllegalStateException("Prepared work has format " + format + "." + version
                        + ", which a later release wrote. Nothing was changed. Upgrade inlet.");
            }
            return new PreparedWork(serializer.deserializeList(version, in));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The keys, in the table's store, of the files that a commit of this work would add to the table. */
    public List<String> fileKeys(CatalogTable catalogTable) {
        FileStoreTable table = (FileStoreTable) catalogTable.paimon();
        StoreFileIO files = (StoreFileIO) table.fileIO();
        FileStorePathFactory paths = table.store().pathFactory();
        List<String> keys = new ArrayList<>();
        for (CommitMessage message : messages) {
            DataFilePathFactory bucket = paths.createDataFilePathFactory(message.partition(), message.bucket());
            newFiles((CommitMessageImpl) message)
                    .flatMap(file -> file.collectFiles(bucket).stream())
                    .forEach(path -> keys.add(files.key(path)));
            for (IndexFileMeta index : newIndexes((CommitMessageImpl) message)) {
                keys.add(files.key(paths.indexFileFactory(message.partition(), message.bucket())
                        .toPath(index)));
            }
        }
        return keys;
    }

    private static List<IndexFileMeta> newIndexes(CommitMessageImpl message) {
        return Stream.of(
                        message.newFilesIncrement().newIndexFiles(),
                        message.compactIncrement().newIndexFiles())
                .flatMap(List::stream)
                .toList();
    }

    /** A file that a compaction only moves to another level is the table's already. */
    private static Stream<DataFileMeta> newFiles(CommitMessageImpl message) {
        CompactIncrement compacted = message.compactIncrement();
        Set<String> inputs =
                compacted.compactBefore().stream().map(DataFileMeta::fileName).collect(Collectors.toSet());
        return Stream.of(
                        message.newFilesIncrement().newFiles(),
                        message.newFilesIncrement().changelogFiles(),
                        compacted.compactAfter(),
                        compacted.changelogFiles())
                .flatMap(List::stream)
                .filter(file -> !inputs.contains(file.fileName()));
    }
}
