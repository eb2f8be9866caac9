package dev.inlet.blob;

import dev.inlet.decode.value.Misfit;
import dev.inlet.decode.value.Scalar;
import dev.inlet.paimon.blob.View;
import dev.inlet.table.BlobAddress;
import java.util.Locale;

/** The wording for paths, descriptors and views that cannot be followed. */
final class PayloadFaults {
    private static final int SHOWN_CHARS = 300;

    private PayloadFaults() {}

    static Misfit notAllowed(String address) {
        return new Misfit(
                shown(address) + " lies outside the table's staging folder and its inlet.blob-sources.",
                "Put the payload in the staging folder, or add its prefix to that option in the table file.");
    }

    static Misfit unreachable(BlobAddress folder) {
        return new Misfit(
                "inlet.blob-sources lists " + folder.asFolder() + ", which cannot be read from here.",
                "A stack reads payloads only from S3.");
    }

    static Misfit missing(BlobAddress address) {
        return new Misfit(
                "There is no payload at " + shown(address.toString()) + ".",
                "Upload payloads before the file that names them. A link that leaves its folder is not followed.");
    }

    /** A retry would not do: it has only what the command sent. */
    static Misfit notSent(String path, BlobAddress staged) {
        return new Misfit(
                "There is no payload at " + shown(staged.toString()) + ", and the command sent no " + shown(path)
                        + " with the file.",
                "Put it in its place beside the file, and run \"inlet load\" again. A link that leaves its folder is not"
                        + " followed.");
    }

    static Misfit sameKey(String key) {
        return new Misfit(
                        "The job has several files named " + shown(key) + ", so their payloads cannot be told apart.",
                        "Give the command the folder above them.")
                .ofWholeFile();
    }

    static Misfit notAPath(int mostBytes) {
        return new Misfit(
                String.format(
                        Locale.ROOT,
                        "The value is not a path: that is UTF-8 of at most %,d bytes, with no control character.",
                        mostBytes),
                "Correct it, or take the column out of inlet.blob-paths if it holds the payload itself.");
    }

    static Misfit notADescriptor() {
        return new Misfit(
                "The value is not a BLOB descriptor of version 1 or 2, which the table's options say it is.",
                "Correct it, or change inlet.blob-descriptors or inlet.blob-paths to say what the column holds.");
    }

    static Misfit outOfRange(BlobAddress address, long offset, long length, long size) {
        return new Misfit(
                String.format(
                        Locale.ROOT,
                        "The descriptor has the offset %,d and the length %,d, but %s has %,d bytes.",
                        offset,
                        length,
                        shown(address.toString()),
                        size),
                "Correct the descriptor.");
    }

    static Misfit notAView() {
        return new Misfit(
                "The value is not a BLOB view, which a column in blob-view-field must hold.",
                "Write the bytes of a view of a table's main branch, as Paimon's blob_view function makes them.");
    }

    static Misfit viewNotAllowed(View view) {
        return new Misfit(
                "The view names " + view.table() + ", which is not in the table's inlet.blob-sources.",
                "Add it to that option in the table file.");
    }

    static Misfit viewOfNothing(View view) {
        return new Misfit(
                "The view names " + view + ", and there is no such BLOB.",
                "It must name a row that is still there, and a BLOB column, of a table with row tracking.");
    }

    static Misfit tooManyViews(View view, int most) {
        return new Misfit(
                "The view of " + view + " leads through more than " + most + " others.",
                "Name the table that holds the payload.");
    }

    private static String shown(String address) {
        return '"' + Scalar.shorten(address, SHOWN_CHARS) + '"';
    }
}
