package dev.inlet.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.command.Shell;
import dev.inlet.maintain.Chore;
import dev.inlet.protocol.Rig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.paimon.schema.SchemaChange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutingTest extends CacheRig {
    private static final Map<String, String> ONE =
            Map.of("meta", "near", "data", "near", "bucket-index", "near", "file-index", "near");
    private static final Map<String, String> TWO = Map.of("meta", "near", "data", "far", "bucket-index", "far");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | true  | key    | bucket: 1, changelog-producer: input              | /changelog-
            2 | false | key    | bucket: 1, changelog-producer: lookup             | /data-
            2 | true  | key    | bucket: -2                                        | -w-
            1 | false | key    | bucket: -2                                        | -w-
            2 | true  | key    | bucket: -1                                        | /index/index-
            1 | true  | append | file-index.bloom-filter.columns: note, file-index.in-manifest-threshold: 1 b | .index
            2 | true  | blob   | bucket: 1                                         | .blobref
            1 | false | blob   | bucket: 1                                         | .managed.blob
            1 | true  | key    | bucket: 1, data-file.prefix: rows-, changelog-file.prefix: log-, changelog-producer: input | /log-
            """)
    void eachRequestGoesWhereTheRulesSay(int targets, boolean write, String kind, String options, String seen) {
        String policy = write ? ALL : "read,meta,exists";
        Map<String, String> routes = targets == 1 ? ONE : TWO;
        open(targets == 1 ? oneTarget(policy) : twoTargets(policy))
                .apply((kind.equals("blob") ? WITH_BLOB : COLUMNS)
                        + (kind.equals("append") ? "" : "primary-key: [id]\n")
                        + "options: {snapshot.num-retained.min: 1, " + options + "}");
        // As base64, it is "abc".
        String note = kind.equals("blob") ? "abc" : "YWJj";

        List<Request> writing = endpoints.during(() -> {
            load("1,YWJj", "2,YWJj");
            load("3,YWJj");
            finish(new Chore.Compact(true));
        });
        List<Request> reading =
                endpoints.during(() -> assertThat(rows()).containsExactly("1," + note, "2," + note, "3," + note));
        List<Request> deciding = endpoints.during(() -> {
            rig.clock().sleep(Duration.ofDays(3));
            finish(new Chore.Expire());
            finish(new Chore.CleanOrphans(Duration.ofDays(1)));
            rig.worker().sweep();
            assertThat(rig.faults()).isEmpty();
        });

        List<Request> all = new ArrayList<>(writing);
        all.addAll(reading);
        assertThat(all)
                .anyMatch(request -> !request.isAtOrigin() && request.key().contains(seen));
        assertThat(all).filteredOn(request -> !request.isAtOrigin()).allSatisfy(request -> {
            assertThat(request.endpoint()).isEqualTo(routes.get(request.type()));
            assertThat(request.verb()).isIn("read", "head", "upload");
        });
        assertThat(all)
                .filteredOn(request -> request.verb().equals("upload") && routes.containsKey(request.type()))
                .isNotEmpty()
                .allMatch(request -> request.isAtOrigin() != write);
        // A commit reads a sidecar to see that it is there.
        assertThat(all)
                .filteredOn(request ->
                        request.verb().equals("read") && request.type().equals("data"))
                .allMatch(request -> !request.isAtOrigin() || request.key().endsWith(".blobref"));
        assertThat(writing)
                .as("a compaction's reads")
                .anyMatch(request -> !request.isAtOrigin()
                        && request.verb().equals("read")
                        && request.type().equals("data"));
        assertThat(reading).allMatch(request -> request.isAtOrigin() != routes.containsKey(request.type()));
        assertThat(deciding)
                .anyMatch(request -> request.verb().equals("delete"))
                .allMatch(Request::isAtOrigin);
    }

    @Test
    void aCommitAsksOnlyTheOriginWhatExists() {
        openInHome(oneTarget(ALL)).withKeyedTable();
        load("1,a");
        rig.stage("b.csv", "2,b");
        rig.worker().prepareAll();

        List<Request> commit = endpoints.during(() -> rig.worker().drain());

        assertThat(commit).filteredOn(request -> request.verb().equals("head")).allMatch(Request::isAtOrigin);
        assertThat(commit)
                .anyMatch(request ->
                        request.verb().equals("head") && request.type().equals("data"));
        assertThat(commit)
                .anyMatch(request -> !request.isAtOrigin() && request.verb().equals("upload"));
        assertThat(rig.rows()).containsExactly("1,a", "2,b");
    }

    @Test
    void filesUnderEarlierPrefixesAreRoutedByAProcessThatNeverSawThem() {
        open(oneTarget("read")).withAppendTable();
        for (String prefix : List.of("first-", "second-", "third-")) {
            rig.catalog().alter(Rig.ORDERS, List.of(SchemaChange.setOption("data-file.prefix", prefix)));
            load("1," + prefix);
        }

        assertThat(endpoints.during(rig::rows))
                .filteredOn(request -> request.type().equals("data"))
                .noneMatch(Request::isAtOrigin)
                .map(request -> request.key().replaceAll(".*/|-.*", ""))
                .containsOnly("first", "second", "third");
        assertThat(endpoints.during(rig::rows))
                .noneMatch(request -> request.key().endsWith("schema-0"));
    }

    @Test
    void aTableCannotTurnRoutingOnAndNothingIsCountedWithoutIt() {
        Map<String, String> options = oneTarget(ALL);
        options.remove("io-cache.enabled");
        open(options).withAppendTable();
        rig.catalog().alter(Rig.ORDERS, List.of(SchemaChange.setOption("io-cache.enabled", "true")));

        assertThat(endpoints.during(() -> {
                    load("1,a");
                    assertThat(rig.rows()).containsExactly("1,a");
                }))
                .allMatch(Request::isAtOrigin);
        assertThat(rig.catalog().takeRequestCounts()).isEmpty();
    }

    @Test
    void requestsAreCountedForEachEndpoint() {
        open(twoTargets(ALL)).withKeyedTable();
        load("1,a");
        rig.rows();
        rig.catalog().takeRequestCounts();

        Map<String, Long> seen = endpoints.during(rig::rows).stream()
                .collect(Collectors.groupingBy(Request::endpoint, Collectors.counting()));

        // The listing that finds the table is not counted.
        seen.merge("origin", -1L, Long::sum);
        assertThat(rig.catalog().takeRequestCounts()).isEqualTo(seen).containsOnlyKeys("origin", "near", "far");
        assertThat(rig.catalog().takeRequestCounts()).isEmpty();
    }

    @Test
    void aWrongOptionStopsTheCommandAtItsStart() {
        Shell shell = new Shell(folder, Map.of("INLET_CATALOG_OPTIONS", "{\"io-cache.policy\": \"reed\"}"), false);

        assertThat(shell.run("table", "list").exits(2).err()).contains("\"io-cache.policy\" has \"reed\"");
    }
}
