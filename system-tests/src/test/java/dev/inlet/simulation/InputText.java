package dev.inlet.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlet.ledger.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The content of a CSV file, and what it should become.
 *
 * @param rows its sound records
 * @param badLine the line of its one record with too many fields, if it has that
 * @param deadly whether it kills the process that decodes it
 */
record InputText(
        int number, String text, List<Row> rows, @Nullable Long badLine, boolean deadly) {
    private static final String DEADLY = "deadly";

    /** Few keys, so that files update each other's rows. */
    private static final int KEYS = 5;

    static InputText random(int number, Dice dice, boolean mayKill) {
        return random(number, dice, mayKill, false);
    }

    static InputText random(int number, Dice dice, boolean mayKill, boolean photos) {
        int count = dice.chance(0.06) ? 0 : dice.between(1, dice.chance(0.25) ? 10 : 3);
        boolean deadly = count > 0 && mayKill && dice.chance(0.03);
        int badBefore = count > 1 && dice.chance(0.2) ? dice.between(1, count - 1) : -1;
        String extra = dice.chance(0.08) ? ",extra" : "";
        StringBuilder text = new StringBuilder(Row.HEADER + (photos ? "," + Photos.COLUMN : "") + extra + "\n");
        List<Row> rows = new ArrayList<>();
        Long badLine = null;
        for (int place = 0; place < count; place++) {
            if (place == badBefore) {
                badLine = text.toString().lines().count() + 1;
                text.append("1,2,3,+I,n,too,many,fields\n");
            }
            // A line break inside a field, before text that looks like a record, invites a wrong cut.
            String note = deadly ? DEADLY : dice.chance(0.1) ? "n\n9,9,9,+I,n\n" : "n";
            Row row = new Row(dice.between(1, KEYS), number, place, dice.chance(0.2) ? Row.DELETE : "+I", note);
            rows.add(row);
            text.append(row.csv())
                    .append(photos ? "," + Photos.pathOf(row) : "")
                    .append(extra)
                    .append('\n');
        }
        return new InputText(number, text.toString(), rows, badLine, deadly);
    }

    static boolean isDeadly(InputStream content) {
        try (content) {
            return new String(content.readAllBytes(), UTF_8).contains(DEADLY);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    byte[] bytes() {
        return text.getBytes(UTF_8);
    }

    /** Its name in the ledger. */
    String content() {
        return "sha256:" + HexFormat.of().formatHex(Names.sha256().digest(bytes()));
    }

    @Override
    public String toString() {
        return "file " + number + " " + rows + (badLine == null ? "" : " with a bad line " + badLine);
    }
}
