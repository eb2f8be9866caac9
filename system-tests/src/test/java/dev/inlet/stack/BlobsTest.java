package dev.inlet.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.blob.Media;
import dev.inlet.blob.PaimonReader;
import dev.inlet.command.Shell;
import dev.inlet.define.TableFile;
import dev.inlet.define.Tables;
import dev.inlet.ledger.Load;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlobsTest extends OnStack {
    @Test
    void payloadsOutliveUpsertsDeletesAndTheChores() {
        String yaml = "table: " + table.name() + "\n" + Media.COLUMNS + "primary-key: [id]\noptions: {" + Media.OPTIONS
                + ", rowkind.field: op, inlet.purge: true, bucket: -1, dynamic-bucket.target-row-num: 4}";
        new Tables(stack.host.catalog())
                .apply(TableFile.parse("t.yaml", new ByteArrayInputStream(yaml.getBytes(UTF_8))), false, false);
        Media media = new Media(3, true, (key, bytes) -> stack.put(table.objectKey(key), bytes));
        load("a.jsonl", media.nextFile(8));
        load("b.jsonl", media.nextFile(8));
        stack.put("staging/test/other/_secret", new byte[1]);
        Load escaping = load("c.csv", "id,op,photo\n1,+I,../other/_secret\n");

        String which = "{\"table\": \"" + table.name() + "\"";
        stack.invoke("compact", which + ", \"full\": true}");
        stack.awaitQuiet();
        for (long snapshot = 1; snapshot <= table.snapshots(); snapshot++) {
            table.backdate(snapshot);
        }
        for (String chore : List.of("expire", "clean-orphans")) {
            assertThat(stack.invoke(chore, which + "}").at("/tables/0/state").asText())
                    .isEqualTo("done");
        }

        assertThat(table.states()).containsExactly("loaded", "loaded", "failed");
        assertThat(escaping.fault().problem()).contains("outside the table's staging folder");
        assertThat(table.paimon().latestSnapshot().orElseThrow().commitKind()).hasToString("COMPACT");
        assertThat(PaimonReader.rows(table.paimon())).isEqualTo(media.expected());
    }

    @Test
    void aHomeCopiesPayloadsFromABucketThatItsTableAllowsAndSaysHowToReach(@TempDir Path directory) {
        stack.put(table.objectKey("_shared/a"), "a".getBytes(UTF_8));
        stack.put(table.objectKey("_shared-not/a"), "b".getBytes(UTF_8));
        String prefix = "s3://" + stack.resources.bucket() + "/" + table.objectKey("_shared");
        Shell shell = new Shell(directory, Map.of("AWS_ENDPOINT_URL", "http://127.0.0.1:9"), false);
        shell.apply("""
                table: shop.media
                columns: [{name: id, type: BIGINT NOT NULL}, {name: photo, type: BLOB}]
                primary-key: [id]
                options:
                  inlet.on-error: skip-rows
                  inlet.blob-paths: photo
                  inlet.blob-sources: %s
                  blob-descriptor.s3.endpoint: %s
                  blob-descriptor.s3.access-key: test
                  blob-descriptor.s3.secret-key: test
                """.formatted(prefix, stack.process.environment.get("AWS_ENDPOINT_URL")))
                .exits(0);

        shell.stage("shop/media/a.csv", "id,photo\n1,P/a\n2,P-not/a\n3,P/absent\n".replace("P", prefix));

        assertThat(shell.ok("run", "--json").field("rejected")).containsExactly("2");
        assertThat(shell.rows("shop.media")).containsExactly("1,YQ==");
    }

    private Load load(String key, String content) {
        stack.put(table.objectKey(key), content.getBytes(UTF_8));
        Await.until(key + " has ended", () -> stack.engine
                .history()
                .latestOf(table.name(), key)
                .filter(load -> !load.state().isPending())
                .isPresent());
        stack.awaitQuiet();
        return stack.engine.history().latestOf(table.name(), key).orElseThrow();
    }
}
