package dev.inlet.cli;

import dev.inlet.admit.StagedKey;
import dev.inlet.aws.Aws;
import dev.inlet.blob.PayloadsBeside.Folder;
import dev.inlet.local.FolderStore;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.ObjectVersion;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.input.BoundedInputStream;

/** Finds the files behind the arguments of {@code load}. Inside a folder or prefix, it ignores what staging ignores. */
record Sources(Call call, Place place) {
    private static final String S3 = "s3://";

    List<SourceFile> of(String argument) {
        if (argument.startsWith(S3)) {
            return inS3(argument);
        }
        if (argument.isEmpty()) {
            throw new WrongUsage("A file's name is empty. Write . for this folder.");
        }
        Path path = call.path(argument);
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            return attributes.isDirectory()
                    ? inFolder(path)
                    : List.of(local(
                            path.getFileName().toString(),
                            path,
                            attributes,
                            folderAt(path.toAbsolutePath().resolveSibling("."))));
        } catch (IOException e) {
            throw WrongUsage.unreadable(argument, e);
        }
    }

    private List<SourceFile> inFolder(Path folder) throws IOException {
        List<SourceFile> files = new ArrayList<>();
        Folder base = folderAt(folder);
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
                boolean hidden = !inner.equals(folder) && StagedKey.isIgnored(folder.relativize(inner) + "/file");
                return hidden || place.owns(inner) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                String key = folder.relativize(file).toString();
                if (!attributes.isOther() && !StagedKey.isIgnored(key)) {
                    files.add(local(key, file, attributes, base));
                }
                return FileVisitResult.CONTINUE;
            }
        });
        files.sort(Comparator.comparing(SourceFile::key));
        return files;
    }

    private static Folder folderAt(Path folder) throws IOException {
        return new Folder(new FolderStore(folder.toRealPath()), "");
    }

    private static SourceFile local(String key, Path path, BasicFileAttributes attributes, Folder folder)
            throws IOException {
        if (!Files.isReadable(path)) {
            throw new AccessDeniedException(path.toString());
        }
        return new SourceFile(
                key,
                attributes.size(),
                attributes.isRegularFile(),
                (offset, length) -> range(path, offset, length),
                folder);
    }

    private static InputStream range(Path path, long offset, long length) {
        try {
            FileInputStream in = new FileInputStream(path.toFile());
            if (offset > 0) {
                in.getChannel().position(offset);
            }
            return BoundedInputStream.builder()
                    .setInputStream(in)
                    .setMaxCount(length)
                    .get();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + e.getMessage(), e);
        }
    }

    private List<SourceFile> inS3(String url) {
        String[] parts = url.substring(S3.length()).split("/", 2);
        if (!parts[0].matches("[a-zA-Z0-9][a-zA-Z0-9._-]{2,254}")) {
            throw new WrongUsage(url + " names no bucket. Write s3://bucket/prefix/ or s3://bucket/file.csv.");
        }
        ObjectStore bucket = new Aws(call.surroundings().environment()).readOnlyStore(parts[0]);
        String path = parts.length > 1 ? parts[1] : "";
        boolean isPrefix = path.isEmpty() || path.endsWith("/");
        Optional<ObjectVersion> single = isPrefix ? Optional.empty() : bucket.head(path);
        if (single.isPresent()) {
            return List.of(remote(path.substring(path.lastIndexOf('/') + 1), bucket, single.get()));
        }
        String prefix = isPrefix ? path : path + "/";
        List<SourceFile> files = bucket.walk(prefix)
                .map(object -> remote(object.key().substring(prefix.length()), bucket, object))
                .filter(file -> !file.key().isEmpty() && !StagedKey.isIgnored(file.key()))
                .toList();
        if (files.isEmpty()) {
            throw new WrongUsage("There is no file at or under " + url + ".");
        }
        return files;
    }

    private static SourceFile remote(String key, ObjectStore bucket, ObjectVersion object) {
        Folder folder =
                new Folder(bucket, object.key().substring(0, object.key().length() - key.length()));
        return new SourceFile(
                key, object.size(), true, (offset, length) -> bucket.read(object, offset, length), folder);
    }
}
