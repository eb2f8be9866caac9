package dev.inlet.blob;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.command.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.BlobViewStruct;
import org.apache.paimon.data.GenericRow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a producer writes reaches only what the table allows. Every file here is the test's own. */
class BlobGuardTest extends BlobShell {
    private static final String OUTSIDE = "outside the table's staging folder";

    @ParameterizedTest
    @ValueSource(strings = {"inlet.blob-paths", "inlet.blob-descriptors", "blob-descriptor-field"})
    void nothingLeadsOutOfTheStagingFolderOrAnAllowedOne(String option) throws IOException {
        Path secret = shell.directory().resolve(shell.write("private/secret", "secret"));
        Path allowed = shell.directory().resolve(shell.write("shared/a", "allowed"));
        shell.write("shared-not/secret", "secret");
        shell.stage("shop/media/_m/own", "own");
        shell.stage("shop/media2/_m/secret", "secret");
        Files.createSymbolicLink(staging().resolve("_m/link"), secret);
        Files.createSymbolicLink(staging().resolve("_folder"), secret.getParent());
        Files.createSymbolicLink(staging().resolve("_m/sibling"), Path.of("../../media2/_m/secret"));
        Files.createSymbolicLink(staging().resolve("_m/inner"), Path.of("own"));
        Files.createSymbolicLink(allowed.resolveSibling("link"), secret);
        keyed(TABLE, option + ": photo, inlet.on-error: skip-rows, inlet.blob-sources: '" + allowed.getParent() + "'");
        List<String> good = List.of("../_m/own", "../_m/inner", allowed.toString(), "file://" + allowed);
        List<String> outside = List.of(
                "../../media2/_m/secret",
                "../../../../ledger.db",
                "../../../../warehouse/shop.db/media/schema/schema-0",
                "../".repeat(40) + "secret",
                "..",
                secret.toString(),
                "file:" + secret,
                "file:" + staging() + "/../media2/_m/secret",
                allowed.getParent() + "/../private/secret",
                allowed.getParent() + "-not/secret",
                "file://host.invalid" + allowed,
                "hdfs://" + allowed,
                "s3://no-bucket-of-ours.invalid/a",
                "https://host.invalid/a");
        List<String> absent = List.of(
                "../_m/link",
                "../_folder/secret",
                "../_m/sibling",
                allowed.resolveSibling("link").toString(),
                "%2e%2e/%2e%2e/media2/_m/secret",
                "../_m");
        shell.stage(
                "shop/media/jan/a.csv",
                photos(Stream.of(good, outside, absent)
                        .flatMap(List::stream)
                        .map(path -> option.endsWith("paths") ? path : descriptor(path, 0, -1))
                        .toArray(String[]::new)));

        shell.ok("run");

        assertThat(shell.rows(TABLE))
                .containsExactly(
                        "1," + base64("own"), "2," + base64("own"), "3," + base64("allowed"), "4," + base64("allowed"));
        List<String> messages =
                shell.ok("rejects", TABLE, "jan/a.csv", "--json").field("message");
        assertThat(messages).hasSize(outside.size() + absent.size());
        assertThat(messages.subList(0, outside.size())).allMatch(message -> message.contains(OUTSIDE));
        assertThat(messages.subList(outside.size(), messages.size()))
                .allMatch(message -> message.contains("There is no payload at"));
    }

    @Test
    void theCommandSendsNothingFromOutsideTheFolderItWasGivenAndALoadCannotAllowMore() throws IOException {
        Path secret = shell.directory().resolve(shell.write("private/secret", "secret"));
        keyed(TABLE, "inlet.blob-paths: photo");
        shell.write("export/a.csv", photos("../private/secret", "link", secret.toString()));
        Files.createSymbolicLink(shell.directory().resolve("export/link"), secret);

        Outcome load = shell.run(
                "load",
                TABLE,
                "export/a.csv",
                "--json",
                "--option",
                "inlet.on-error=skip-rows",
                "--option",
                "inlet.blob-sources=" + secret.getParent());

        assertThat(load.field("rejected")).containsExactly("3");
        assertThat(shell.rows(TABLE)).isEmpty();
    }

    @Test
    void readGuardsAStoredDescriptorAgain() throws Exception {
        Path secret = shell.directory().resolve(shell.write("inlet-data/staging/shop/other/_secret", "secret"));
        keyed(TABLE, "blob-descriptor-field: photo, inlet.blob-paths: photo");
        shell.stage("shop/media/_m/a", "a");
        shell.stage("shop/media/a.csv", photos("_m/a"));
        shell.ok("run");
        shell.insert(TABLE, List.of(GenericRow.of(2L, Blob.fromLocal(secret.toString()))));
        Files.delete(staging().resolve("_m/a"));
        Files.createSymbolicLink(staging().resolve("_m/a"), secret);

        Outcome turned = shell.run("read", TABLE, "--where", "id = 1").exits(1);
        Outcome foreign = shell.run("read", TABLE, "--where", "id = 2").exits(1);

        assertThat(turned.err()).contains("column photo", "There is no payload at");
        assertThat(foreign.err()).contains(OUTSIDE);
        assertThat(turned.out() + foreign.out()).doesNotContain(base64("secret"));
        assertThat(shell.ok("read", TABLE, "--columns", "id", "--where", "photo IS NOT NULL", "--json")
                        .field("id"))
                .containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void aViewIsFollowedOnlyIntoATableThatTheOwnerAllows() {
        append("shop.upstream", "");
        shell.ok("load", "shop.upstream", shell.write("u.csv", photos(base64("first"), "", base64("third"))));
        keyed(TABLE, "blob-view-field: photo, inlet.on-error: skip-rows");
        shell.write("a.csv", photos(view(1, 2), view(1, 1), view(1, 3), view(0, 0), descriptor("/a", 0, 1)));

        shell.run("load", TABLE, "a.csv").exits(1);
        assertThat(shell.ok("rejects", TABLE, "a.csv").out()).contains("not in the table's inlet.blob-sources");

        keyed(TABLE, "inlet.blob-sources: shop.upstream");
        shell.ok("load", TABLE, "a.csv", "--force");
        assertThat(shell.rows(TABLE)).containsExactly("1," + base64("third"), "2,");
        assertThat(shell.ok("rejects", TABLE, "a.csv", "--json").field("message"))
                .satisfiesExactly(
                        row -> assertThat(row).contains("row 3, field 1 of shop.upstream, and there is no such BLOB"),
                        column -> assertThat(column).contains("there is no such BLOB"),
                        other -> assertThat(other).contains("not a BLOB view"));

        keyed(TABLE, "inlet.blob-sources: shop.another");
        assertThat(shell.run("read", TABLE).exits(1).err()).contains("inlet.blob-sources");
        keyed(TABLE, "blob-view.resolve.enabled: false");
        assertThat(shell.rows(TABLE)).containsExactly("1," + view(1, 2), "2," + view(1, 1));
    }

    @Test
    void aSourceTableOpensItsBlobFilesAndNothingElse() {
        keyed("shop.upstream", "");
        keyed("shop.private", "");
        shell.ok("load", "shop.upstream", shell.write("u.csv", photos(base64("shared"))));
        shell.ok("load", "shop.private", shell.write("p.csv", photos(base64("secret"))));
        keyed(TABLE, "blob-descriptor.source-table: shop.upstream$branch_rt, inlet.on-error: skip-rows");
        String schema = descriptor(shell.home().resolve("warehouse/shop.db/upstream/schema/schema-0"), 0, -1);

        shell.stage("shop/media/a.csv", photos(descriptorIn("shop.upstream"), descriptorIn("shop.private"), schema));
        shell.ok("run");
        shell.ok("table", "drop", "shop.upstream");

        assertThat(shell.rows(TABLE)).containsExactly("1," + base64("shared"));
        assertThat(shell.ok("rejects", TABLE, "a.csv", "--json").field("message"))
                .hasSize(2)
                .allMatch(message -> message.contains(OUTSIDE));
    }

    private String descriptorIn(String table) {
        return shell.ok("read", table, "--descriptors", "--json").field("photo").get(0);
    }

    private static String view(int field, long row) {
        return base64(new BlobViewStruct(Identifier.create("shop", "upstream"), field, row).serialize());
    }
}
