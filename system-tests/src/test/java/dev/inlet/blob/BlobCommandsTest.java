package dev.inlet.blob;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.command.Outcome;
import dev.inlet.command.Shell;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.paimon.data.BlobDescriptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlobCommandsTest extends BlobShell {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            BLOB                | primary-key: [id] | merge-engine: partial-update | merge-engine must be deduplicate
            BLOB                | primary-key: [id] | changelog-producer: input    | changelog-producer must be none
            BLOB                | primary-key: [id, b] | bucket: 1                 | b cannot be part of the primary key
            BLOB                | primary-key: [b]  | blob-descriptor-field: b     | b cannot be part of the primary key
            BLOB                | partition-by: [b] | comment: x                   | b cannot be part of the partition key
            BLOB                | primary-key: [id] | sequence.field: b            | b cannot be part of the sequence.field
            ARRAY<BLOB>         | primary-key: [id] | blob-descriptor-field: b     | takes only columns of the type BLOB
            MAP<INT, BLOB>      | primary-key: [id] | blob-view-field: b           | takes only columns of the type BLOB
            MAP<DATE, BLOB>     | primary-key: [id] | bucket: 1                    | keys must be integers or text
            ROW<a BLOB>         | primary-key: [id] | bucket: 1                    | deeper down, use BYTES
            BYTES               | primary-key: [id] | blob-field: b                | Give it the type BLOB
            BLOB                | primary-key: [id] | inlet.blob-paths: c          | lists c, which is not a column
            BLOB                | primary-key: [id] | blob-view-field: b, inlet.blob-paths: b | b is in both
            BLOB                | primary-key: [id] | inlet.blob-sources: media/   | cannot hold "media/"
            BLOB                | primary-key: [id] | inlet.blob-sources: 'https://host.invalid/' | List prefixes such as
            BLOB                | comment: x        | comment: x                   | row-tracking.enabled: true and
            """)
    void applyRefusesWhatPaimonCannotHoldAndSaysWhy(String type, String keys, String options, String reason) {
        Outcome refused = shell.apply("table: shop.media\ncolumns: [{name: id, type: BIGINT}, {name: b, type: '" + type
                + "'}]\n" + keys + "\noptions: {" + options + "}");

        assertThat(refused.exits(2).err()).contains("t.yaml", reason).doesNotContain("Paimon refuses");
    }

    @Test
    void aTableWithRowsGainsBlobColumnsButNoneChangesItsKind() {
        keyed(TABLE, "blob-field: photo");
        shell.ok("load", TABLE, shell.write("a.csv", photos(base64("a"))));
        String wider = """
                table: shop.media
                columns:
                  - {name: id, type: BIGINT NOT NULL}
                  - {name: photo, type: BLOB}
                  - {name: pages, type: ARRAY<BLOB>, comment: Scans.}
                  - {name: link, type: BLOB}
                options: {blob-field: 'pages,photo', blob-descriptor-field: link}
                """;

        assertThat(shell.apply(wider).exits(0).out()).contains("blob-descriptor-field");

        assertThat(shell.paimon(TABLE).options()).containsEntry("blob-descriptor-field", "link");
        assertThat(shell.apply(wider, "--json").exits(0).out()).doesNotContain("pages", "link");
        assertThat(shell.apply(shell.ok("table", "show", TABLE).out(), "--json")
                        .exits(0)
                        .out())
                .doesNotContain("pages", "link");
        assertThat(shell.apply(wider.replace("field: link", "field: 'link,photo'"))
                        .exits(2)
                        .err())
                .contains("photo cannot join blob-descriptor-field");
        assertThat(shell.rows(TABLE)).containsExactly("1," + base64("a") + ",,");
    }

    @Test
    void binaryColumnsOfParquetAndArrowAreBytesThoughTheyLookLikeDescriptors() throws IOException {
        shell.stage("shop/media/_m/a", "not this");
        byte[] lookalike = new BlobDescriptor(staging().resolve("_m/a").toString(), 0, -1).serialize();
        try (RootAllocator memory = new RootAllocator();
                BigIntVector ids = new BigIntVector("id", memory);
                VarBinaryVector photos = new VarBinaryVector("photo", memory)) {
            for (int row = 0; row < 3; row++) {
                ids.setSafe(row, row + 1);
            }
            photos.setSafe(0, lookalike);
            photos.setSafe(1, new byte[0]);
            VectorSchemaRoot rows = VectorSchemaRoot.of(ids, photos);
            rows.setRowCount(3);
            try (ArrowStreamWriter out = new ArrowStreamWriter(
                    rows,
                    null,
                    Channels.newChannel(Files.newOutputStream(shell.directory().resolve("a.arrow"))))) {
                out.writeBatch();
            }
        }
        keyed(TABLE, "");
        append("shop.copy", "");

        shell.ok("load", TABLE, "a.arrow");
        shell.ok("load", "shop.plain", "a.arrow");
        shell.ok(
                "load",
                "shop.copy",
                filesIn("warehouse/shop.db/plain/bucket-0").get(0).toString());

        assertThat(PaimonReader.rows(shell.paimon(TABLE)))
                .containsExactly("1|" + PaimonReader.shown(lookalike), "2|<>", "3|null")
                .isEqualTo(PaimonReader.rows(shell.paimon("shop.copy")));
    }

    @ParameterizedTest
    @CsvSource({"blob-descriptor-field, 0", "inlet.blob-descriptors, 1"})
    void descriptorsOfBothVersionsNameRanges(String option, int packs) throws IOException {
        keyed(TABLE, option + ": photo, inlet.on-error: skip-rows");
        shell.stage("shop/media/_m/all", "0123456789");
        String uri = "file:" + staging().resolve("_m/all");
        byte[] first = ByteBuffer.allocate(21 + uri.length())
                .order(ByteOrder.LITTLE_ENDIAN)
                .put((byte) 1)
                .putInt(uri.length())
                .put(uri.getBytes(UTF_8))
                .putLong(1)
                .putLong(2)
                .array();
        shell.stage(
                "shop/media/a.csv",
                photos(
                        base64(first),
                        descriptor(uri, 7, -1),
                        descriptor("_m/all", 10, 0),
                        descriptor(uri, 8, 3),
                        descriptor(uri, -1, 1),
                        descriptor(uri, 1, Long.MAX_VALUE),
                        base64("a payload")));

        shell.ok("run");

        assertThat(PaimonReader.rows(shell.paimon(TABLE)))
                .containsExactly("1|<" + base64("12") + ">", "2|<" + base64("789") + ">", "3|<>");
        assertThat(shell.rows(TABLE)).containsExactly("1," + base64("12"), "2," + base64("789"), "3,\"\"");
        assertThat(shell.ok("rejects", TABLE, "a.csv").out()).contains("has 10 bytes", "not a BLOB descriptor");
        assertThat(packs()).hasSize(packs);
    }

    @Test
    void aMissingPayloadFailsItsFileUntilItIsThere() {
        keyed(TABLE, "inlet.blob-paths: photo");
        shell.stage("shop/media/_m/a", "a");
        shell.stage("shop/media/a.csv", photos("_m/a", "", "_m/b"));

        assertThat(shell.run("run", "--json")
                        .exits(1)
                        .json()
                        .get(0)
                        .get("error")
                        .toString())
                .contains("There is no payload at", "_m/b", "\"line\":4", "\"column\":\"photo\"");
        assertThat(shell.rows(TABLE)).isEmpty();

        shell.stage("shop/media/_m/b", "b");
        shell.ok("retry", TABLE);
        shell.ok("run");
        assertThat(shell.rows(TABLE)).containsExactly("1," + base64("a"), "2,", "3," + base64("b"));
    }

    @Test
    void eachOfManyRowsGetsItsOwnPayloadThoughHundredsBetweenThemAreRejected() {
        keyed(TABLE, "inlet.blob-paths: photo, inlet.on-error: skip-rows");
        IntStream.range(0, 50).forEach(i -> shell.stage("shop/media/_m/" + i, "payload " + i));
        StringBuilder csv = new StringBuilder("id,photo\n");
        List<String> expected = new ArrayList<>();
        for (int id = 0; id < 900; id++) {
            boolean missing = id < 300 || id % 11 == 0;
            csv.append(id % 7 == 0 ? "x" : id)
                    .append(",_m/")
                    .append(missing ? 99 : id % 50)
                    .append('\n');
            if (!missing && id % 7 != 0) {
                expected.add(id + "," + base64("payload " + id % 50));
            }
        }
        shell.stage("shop/media/a.csv", csv.toString());

        assertThat(shell.ok("run", "--json").field("rejected")).containsExactly("" + (900 - expected.size()));
        assertThat(shell.rows(TABLE)).isEqualTo(expected);
    }

    @Test
    void loadSendsThePayloadsBesideAFileAndLoadsNoneOfThemAsAFile() throws IOException {
        keyed(TABLE, "inlet.blob-paths: photo");
        shell.write("export/images/a.txt", "id\n7\n");
        shell.write("export/images/large", "x".repeat(Media.LARGE));
        shell.write("export/labels/a.csv", photos("../images/a.txt", "../images/large", "../images/a.txt"));
        assertThat(shell.run("load", TABLE, "export/labels/a.csv", "--dry-run")
                        .exits(1)
                        .out())
                .contains("would fail because of 3 rows");
        assertThat(shell.ok("load", TABLE, "export", "--dry-run").lines())
                .filteredOn(line -> !line.startsWith(" "))
                .containsExactly("shop.media: labels/a.csv: would load 3 rows");

        assertThat(shell.ok("load", TABLE, "export", "--no-wait", "--json").field("key"))
                .containsExactly("labels/a.csv");
        Files.move(shell.directory().resolve("export"), shell.directory().resolve("gone"));
        for (Path copy : filesIn("uploads")) {
            Files.setLastModifiedTime(copy, FileTime.from(Instant.EPOCH));
        }
        shell.ok("clean-orphans");
        shell.ok("run");

        assertThat(shell.rows(TABLE))
                .containsExactly(
                        "1," + base64("id\n7\n"), "2," + base64("x".repeat(Media.LARGE)), "3," + base64("id\n7\n"));
        shell.ok("clean-orphans");
        shell.ok("load", TABLE, "gone", "--force");
        assertThat(filesIn("uploads")).isEmpty();
    }

    @Test
    void aPayloadThatTheCommandDidNotFindIsSentByLoadingAgain() {
        keyed(TABLE, "inlet.blob-paths: photo");
        shell.write("a.csv", photos("a.jpg"));
        assertThat(shell.run("load", TABLE, "a.csv").exits(1).err())
                .contains("sent no \"a.jpg\"", "run \"inlet load\" again");

        shell.write("a.jpg", "a");
        shell.ok("load", TABLE, "a.csv");

        assertThat(shell.rows(TABLE)).containsExactly("1," + base64("a"));
    }

    @Test
    void aFileThatLacksAColumnIsSentWithAllItsPayloadsAndCanBeRetried() {
        String table = """
                table: shop.media
                columns: [{name: id, type: BIGINT NOT NULL}, {name: photo, type: BLOB}, {name: scan, type: BLOB}]
                primary-key: [id]
                options: {bucket: 1, inlet.blob-paths: photo, %s}
                """;
        shell.apply(table.formatted("")).exits(0);
        shell.write("a.csv", photos(shell.write("a.jpg", "a"), shell.write("b.jpg", "b")));
        assertThat(shell.run("load", TABLE, "a.csv").exits(1).err())
                .contains("column scan", "inlet.omitted-columns")
                .doesNotContain("partial-update", "a default");

        shell.apply(table.formatted("inlet.omitted-columns: allow")).exits(0);
        shell.ok("retry", TABLE);
        shell.ok("run");

        assertThat(shell.rows(TABLE)).containsExactly("1," + base64("a") + ",", "2," + base64("b") + ",");
    }

    @Test
    void aLoadOfPathsCreatesNoTableThatCouldNeverTakeThem() {
        shell.write("a.csv", photos("a.jpg"));

        assertThat(shell.run("load", TABLE, "a.csv", "--option", "inlet.blob-paths=photo")
                        .exits(2)
                        .err())
                .contains("inlet table apply");
        keyed(TABLE, "inlet.blob-paths: photo");
    }

    @Test
    void aPackThatIsCutShortIsReportedInPlainWords() throws IOException {
        keyed(TABLE, "");
        shell.ok("load", TABLE, shell.write("a.csv", photos(base64("abc"))));
        try (Stream<Path> files = Files.walk(shell.home())) {
            Path pack = files.filter(file -> file.toString().endsWith(".managed.blob"))
                    .findAny()
                    .orElseThrow();
            Files.write(pack, new byte[5]);
        }

        assertThat(shell.run("read", TABLE).exits(1).err())
                .contains("is cut short", "1 of a payload's 3 bytes")
                .doesNotContain("Exception");
    }

    @Test
    void aJobTakesThePayloadsOfEachOfItsFiles() {
        keyed(TABLE, "inlet.blob-paths: photo");
        shell.write("jan/image", "first");
        shell.write("feb/image", "second");
        shell.write("jan/a.csv", "id,photo\n1,image\n");
        shell.write("feb/b.csv", "id,photo\n2,image\n");

        shell.ok("load", TABLE, "jan/a.csv", "feb/b.csv", "--mode", "overwrite");

        assertThat(shell.rows(TABLE)).containsExactly("1," + base64("first"), "2," + base64("second"));
    }

    @Test
    void readGivesDescriptorsOrFilesAndTouchesOnlyTheColumnsAskedFor() throws IOException {
        keyed(TABLE, "blob-as-descriptor: true");
        shell.ok("load", TABLE, shell.write("a.csv", photos(base64("first"), "")));

        String printed = shell.ok("read", TABLE, "--json", "--where", "id = 1")
                .field("photo")
                .get(0);
        BlobDescriptor descriptor =
                BlobDescriptor.deserialize(Base64.getDecoder().decode(printed));
        assertThat(descriptor.uri()).isEqualTo("file:" + packs().get(0));
        assertThat(descriptor.length()).isEqualTo(5);

        String saved = shell.ok("read", TABLE, "--save-blobs", "out", "--format", "csv")
                .out();
        assertThat(saved).isEqualTo("id,photo\n1,photo-000001\n2,\n");
        assertThat(shell.directory().resolve("out/photo-000001")).hasContent("first");
        assertThat(shell.run("read", TABLE, "--save-blobs", "out").exits(2).err())
                .contains("not empty");

        append("shop.copy", "");
        shell.ok("load", "shop.copy", shell.write("out/rows.csv", saved), "--option", "inlet.blob-paths=photo");
        assertThat(shell.rows("shop.copy")).containsExactly("1," + base64("first"), "2,");

        keyed(TABLE, "blob-as-descriptor: false");
        Files.delete(packs().get(0));
        assertThat(shell.ok("read", TABLE, "--columns", "id", "--where", "photo IS NOT NULL", "--json")
                        .field("id"))
                .containsExactly("1");
        assertThat(shell.run("read", TABLE).exits(1).err()).contains(".managed.blob");
    }

    @Test
    void aMovedHomeKeepsItsPayloads() throws IOException {
        keyed(TABLE, "");
        shell.ok("load", TABLE, shell.write("a.csv", photos(base64("first"))));
        Shell elsewhere = new Shell(Files.createDirectory(shell.directory().resolve("elsewhere")));
        Files.move(shell.home(), elsewhere.home());
        shell = elsewhere;
        Files.setLastModifiedTime(packs().get(0), FileTime.from(Instant.EPOCH));

        shell.ok("load", TABLE, shell.write("b.csv", "id,photo\n2," + base64("second") + "\n"));
        shell.ok("compact", "--full");
        shell.ok("clean-orphans");
        shell.ok("verify", TABLE);

        assertThat(shell.rows(TABLE)).containsExactly("1," + base64("first"), "2," + base64("second"));
    }

    @Test
    void purgeKeepsAFileOfAJobThatADescriptorPointsInto() {
        keyed(TABLE, "blob-descriptor-field: photo, inlet.purge: true");
        shell.stage("shop/media/_job/a.csv", photos(descriptor("a.csv", 3, 5)));
        shell.stage("shop/media/a.load.json", "{\"files\": [\"_job/a.csv\"]}");

        shell.ok("run");
        shell.ok("clean-orphans");

        assertThat(shell.rows(TABLE)).containsExactly("1," + base64("photo"));
    }

    @Test
    void purgeKeepsWhatDescriptorsPointAtEvenIfItWasLoaded() {
        keyed(TABLE, "blob-descriptor-field: photo, inlet.blob-paths: photo, inlet.purge: true");
        shell.stage("shop/media/_m/a", "a");
        shell.stage("shop/media/a.csv", photos("_m/a", "b.csv"));
        shell.stage("shop/media/b.csv", "id,photo\n3,\n");

        shell.ok("run");
        shell.ok("clean-orphans");

        assertThat(staging().resolve("a.csv")).doesNotExist();
        assertThat(shell.rows(TABLE)).containsExactly("1," + base64("a"), "2," + base64("id,photo\n3,\n"), "3,");
    }

    private List<Path> packs() throws IOException {
        return filesIn("warehouse/shop.db/media").stream()
                .filter(file -> file.toString().endsWith(".managed.blob"))
                .toList();
    }

    private List<Path> filesIn(String folder) throws IOException {
        try (Stream<Path> files = Files.walk(shell.home().resolve(folder))) {
            return files.filter(Files::isRegularFile).toList();
        }
    }
}
