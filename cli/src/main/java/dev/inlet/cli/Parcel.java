package dev.inlet.cli;

import dev.inlet.admit.JobFaults;
import dev.inlet.admit.JobFiles;
import dev.inlet.admit.Request;
import dev.inlet.admit.Submission;
import dev.inlet.mode.Effect;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What one load of the command is made from: a file, or the files of a job.
 *
 * @param effect null for a plain file
 * @param fresh whether it is never a duplicate
 */
record Parcel(String key, List<SourceFile> files, @Nullable Effect effect, boolean fresh) {
    static Parcel of(SourceFile file) {
        return new Parcel(file.key(), List.of(file), null, false);
    }

    /** The one job that {@code --mode} makes of all the files. */
    static Parcel ofAll(List<SourceFile> files, Effect effect) {
        if (files.size() > JobFiles.MAX_FILES) {
            throw new WrongUsage(LoadReport.inOneLine(JobFaults.tooManyFiles().fault()));
        }
        String first = files.isEmpty() ? "no files" : files.get(0).key();
        return new Parcel(
                files.size() > 1 ? first + " and " + (files.size() - 1) + " more" : first, files, effect, true);
    }

    Request request(
            Map<String, String> options,
            boolean force,
            LongConsumer bytesRead,
            Function<SourceFile, Map<String, Submission.Content>> payloads) {
        List<Submission> sent = files.stream()
                .map(file -> file.submission(options, force, bytesRead).with(payloads.apply(file)))
                .toList();
        return effect == null ? sent.get(0) : new Request.Job(key, sent, effect, options, force || fresh);
    }

    long size() {
        return files.stream().mapToLong(SourceFile::size).sum();
    }

    boolean isPlain() {
        return effect == null;
    }
}
