package dev.inlet.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MergeTest extends OnOneTable {
    @Test
    void fileThatWouldBlankAColumnIsRefusedUnlessNullIsMeant() {
        keyed("a STRING; b STRING; c STRING, default: none", "");
        load("id,a,b,c", "1,x,y,z");

        assertThat(refusal("id,a", "1,new")).contains(" b: ", "The file lacks", "inlet.omitted-columns");
        assertThat(refusal("{'id': 2, 'a': 'x'}", "{'id': 1, 'a': 'new'}"))
                .startsWith("1 b: ")
                .contains("The file lacks");
        assertThat(shell.run("load", "a.t", file("id,a", "1,new"), "--dry-run").exit())
                .isEqualTo(1);
        assertThat(rows()).containsExactly("1,x,y,z");

        load("id,a,b", "1,new,y");
        assertThat(rows()).containsExactly("1,new,y,none");
        shell.ok("load", "a.t", file("id,a", "1,newer"), "--option", "inlet.omitted-columns=allow");
        assertThat(rows()).containsExactly("1,newer,,none");
    }

    @Test
    void recordThatLeavesOutWhatAnotherHasMeansNull() {
        keyed("a STRING; b STRING", "inlet.on-error: skip-rows");
        load("id,a,b", "1,x,y");

        assertThat(refusal("{'id': 1, 'a': 'new'}")).startsWith("1 b: ");
        load("{'id': 1}", "{'id': 2, 'A': 'x'}", "broken", "{'id': 3, 'b': null}");
        assertThat(rows()).containsExactly("1,,", "2,x,", "3,,");
    }

    @Test
    void producerThatPredatesAColumnGoesOnLoadingUnlessTheTableIsStrict() {
        keyed("a STRING", "");
        load("{'id': 1, 'a': 'x'}", "{'id': 2, 'a': 'x', 'b': 'added'}");
        load("id,a", "3,x");
        assertThat(rows()).containsExactly("1,x,", "2,x,added", "3,x,");
        assertThat(refusal("id,b", "1,y")).contains(" a: ");

        keyed("a STRING", "inlet.omitted-columns: fail");
        assertThat(refusal("id,a", "2,x")).contains(" b: ");
    }

    @Test
    void nullObjectIsNoOmissionOfWhatIsComputedFromIt() {
        keyed("name STRING, from: user.name", "");
        load("{'id': 1, 'user': {'name': 'x'}}", "{'id': 2, 'user': null}");

        assertThat(refusal("{'id': 1}")).startsWith("1 name: ");
        load("{'id': 3}", "{'id': 4, 'user': null}");
        assertThat(rows()).containsExactly("1,x", "2,", "3,", "4,");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            merge-engine: partial-update                                  | 1,7,2
            merge-engine: aggregation, fields.a.aggregate-function: sum   | 1,8,2
            merge-engine: first-row                                       | 1,1,2
            """)
    void engineThatKeepsStoredValuesTakesSomeOfTheColumns(String options, String row) {
        keyed("a INT; b INT", options);
        load("id,a,b", "1,1,2");
        load("id,a", "1,7");

        assertThat(rows()).containsExactly(row);
    }

    @Test
    void lastValueOfAnAggregationIsNotBlanked() {
        keyed("a INT; b INT", "merge-engine: aggregation, fields.b.aggregate-function: last_value");

        assertThat(refusal("id,a", "1,7")).contains(" b: ");
    }

    @Test
    void sequenceGroupComesWholeOrNotAtAll() {
        keyed("a INT; b INT; v INT; c INT", "merge-engine: partial-update, fields.v.sequence-group: 'a,b'");
        load("id,a,b,v", "1,1,1,5", "1,9,9,4");
        load("id,c", "1,3");

        assertThat(refusal("id,a,v", "1,2,6")).contains(" b: ", "sequence group");
        assertThat(refusal("id,a,b", "1,2,2")).contains(" v: ", "sequence group");
        assertThat(rows()).containsExactly("1,1,1,5,3");
    }

    @Test
    void sequenceFieldOrdersUpdatesAndDeletesAndMustBeThere() {
        keyed("a STRING; v INT", "sequence.field: v, inlet.op-column: op");
        load("op,id,a,v", "I,1,new,5", "I,2,new,5");
        load("op,id,a,v", "U,1,old,4", "D,1,,4", "D,2,,5");

        assertThat(refusal("op,id", "D,1")).contains(" v: ", "sequence.field");
        assertThat(refusal("op,id,v", "D,1,")).startsWith("2 v: ");
        assertThat(rows()).containsExactly("1,new,5");
    }

    @Test
    void opColumnTakesEverySpellingAndIsNotStored() {
        keyed("a STRING NOT NULL", "inlet.op-column: Op");
        load("id,a,op", "1,x,I", "2,x,c", "3,x,r", "4,x,+I", "5,x,i", "6,x,I");
        load("id,a,op", "1,y,U", "2,,d", "3,x,-U", "3,y,+U", "4,,-D");
        load("{'id': 5, 'op': 'D'}", "{'op': 'u', 'id': 6, 'a': 'y'}");

        assertThat(rows()).containsExactly("1,y", "3,y", "6,y");
        assertThat(refusal("id,a,op", "1,,D", "1,,U")).startsWith("3 a: ").contains("NOT NULL");
        assertThat(refusal("{'id': 1, 'op': 'I'}")).startsWith("1 a: ");
        assertThat(refusal("id,a,op", "1,x,X")).startsWith("2 Op: ").contains("not a kind of change");
        assertThat(refusal("id,a", "1,x")).contains("inlet.op-column");
        shell.ok("load", "a.t", file("id,a", "7,x"), "--option", "inlet.op-column=");
    }

    @Test
    void rejectsLeaveTheKindsOfTheOtherRowsInPlace() {
        keyed("n INT", "inlet.op-column: op, inlet.on-error: skip-rows");
        load("op,id,n", "I,1,1", "I,2,2");

        assertThat(load("op,id,n", "D,x,1", "I,3,3", "?,1,1", "I,4,x", "D,2,")
                        .get("rejected")
                        .asInt())
                .isEqualTo(3);
        assertThat(rows()).containsExactly("1,1", "3,3");
    }

    @Test
    void deleteFindsItsKeyInAPartitionThatItDoesNotName() {
        define("id INT; p INT NOT NULL", "primary-key: [id]", "partition-by: [p]", "options: {inlet.op-column: op}")
                .exits(0);
        load("op,id,p", "I,1,7", "I,2,7");
        load("op,id", "D,1");

        assertThat(rows()).containsExactly("2,7");
    }

    @Test
    void appendTableTakesInsertsAlone() {
        shell.ok("load", "a.t", file("op,id", "I,1"), "--option", "inlet.op-column=op");
        define("id BIGINT", "options: {inlet.op-column: op}").exits(0);

        assertThat(refusal("op,id", "I,2", "U,1")).startsWith("3 op: ").contains("an update", "no primary key");
        assertThat(refusal("op,id", "D,1")).contains("a delete", "no primary key");
        assertThat(rows()).containsExactly("1");
    }

    @Test
    void rowKindFieldLetsADeleteCarryOnlyItsKey() {
        keyed("a STRING NOT NULL; kind STRING", "rowkind.field: kind");
        load("id,a,kind", "1,x,+I", "2,x,+I");
        load("{'id': 1, 'kind': '-D'}");

        assertThat(shell.ok("read", "a.t", "--json").field("id")).containsExactly("2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INT          | merge-engine: first-row                                     | first row
            INT          | merge-engine: partial-update                                | remove-record-on-delete
            INT          | merge-engine: aggregation, fields.a.aggregate-function: max | fields.a.ignore-retract
            INT NOT NULL | merge-engine: aggregation                                   | column a is NOT NULL
            INT          | merge-engine: partial-update, fields.v.sequence-group: a, fields.a.aggregate-function: min | min cannot
            """)
    void deleteThatWouldBreakEveryReadIsRefusedOrIgnored(String type, String options, String reason) {
        keyed("a " + type + "; v INT", "inlet.op-column: op, " + options);
        assertThat(refusal("op,id,a,v", "I,1,1,1", "D,1,1,1"))
                .startsWith("3 op: ")
                .contains(reason);

        keyed("a " + type + "; v INT", "ignore-delete: true");
        load("op,id,a,v", "I,1,1,1", "D,1,,");
        assertThat(rows()).containsExactly("1,1,1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "merge-engine: partial-update, partial-update.remove-record-on-delete: true",
                "merge-engine: aggregation, aggregation.remove-record-on-delete: true, fields.a.aggregate-function: sum"
            })
    void deletedValuesDoNotComeBackWithTheKey(String options) {
        keyed("a INT; b INT", "inlet.op-column: op, num-sorted-run.compaction-trigger: 2, " + options);
        // So many that Paimon would leave their file out of a compaction of the later ones.
        load(
                "op,id,a,b",
                IntStream.range(0, 20_000)
                        .mapToObj(id -> "I," + id + ",10," + id * 7919)
                        .collect(Collectors.joining("\n")));
        shell.ok("compact", "a.t", "--full");

        load("op,id,a,b", "D,1,10,7919", "I,1,5,");

        for (int time = 0; time < 2; time++) {
            assertThat(shell.ok("read", "a.t", "--where", "id = 1", "--format", "csv")
                            .lines())
                    .containsExactly("id,a,b", "1,5,");
            shell.ok("compact", "a.t");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            merge-engine: first-row, changelog-producer: input                   | FIRST_ROW
            merge-engine: first-row, sequence.field: a                           | FIRST_ROW
            deletion-vectors.enabled: true, changelog-producer: full-compaction  | Deletion vectors
            merge-engine: aggregation, fields.a.aggregate-function: average      | average
            merge-engine: aggregation, fields.s.aggregate-function: sum          | sum
            merge-engine: partial-update, fields.a.aggregate-function: sum       | sequence group
            merge-engine: partial-update, fields.a.sequence-group: nothing       | nothing
            merge-engine: partial-update, partial-update.remove-record-on-delete: true, ignore-delete: true | conflicting
            sequence.field: nothing                                              | nothing
            rowkind.field: a                                                     | rowkind
            rowkind.field: s, inlet.op-column: op                                | Only one
            inlet.format: debezium-json, inlet.op-column: op                     | Only one
            inlet.op-column: id                                                  | primary key
            """)
    void applyRefusesWhatCouldNotBeWrittenOrRead(String options, String reason) {
        Outcome outcome =
                define("id INT; a INT; s STRING", "primary-key: [id]", "options: {bucket: 1, " + options + "}");

        assertThat(outcome.exits(2).err()).contains(reason);
        assertThat(shell.ok("table", "list").out()).doesNotContain("a.t");
    }

    @ParameterizedTest
    @ValueSource(strings = {"changelog-producer: input", "merge-engine: aggregation", "sequence.field: id"})
    void applyRefusesMergingWithoutAKey(String option) {
        assertThat(define("id INT", "options: {" + option + "}").exits(2).err()).contains("primary key");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void partitionsKeepTheirTypedIdentityThroughACompaction(boolean legacyNames) {
        define(
                        "s STRING; d DATE; at TIMESTAMP(6); n 'DECIMAL(20, 2)'; v INT",
                        "partition-by: [s, d, at, n]",
                        "options: {partition.default-name: NONE, partition.legacy-name: " + legacyNames + "}")
                .exits(0);
        List<String> rows = List.of(
                ",,,,1",
                "\"\",,,,2",
                "null,1969-12-31,,,3",
                "a/b=%2F é:*?,2026-01-31,2026-01-31T08:05:00.000001,-0.10,4",
                "a/b=%2F é:*?,2026-01-31,2026-01-31T08:05:00,-0.10,5");
        for (int time = 0; time < 2; time++) {
            load("s,d,at,n,v", String.join("\n", rows));
        }
        shell.ok("compact", "a.t", "--full");

        assertThat(rows()).hasSize(10).hasSameElementsAs(rows);
        assertThat(shell.ok("read", "a.t$files", "--count").out().strip()).isEqualTo("5");
        assertThat(shell.ok("read", "a.t", "--where", "s = ''", "--json").field("v"))
                .containsExactly("2", "2");
        assertThat(shell.ok("read", "a.t", "--where", "s IS NULL", "--json").field("v"))
                .containsExactly("1", "1");
        assertThat(refusal("s,v", "NONE,6")).contains("partition of nulls");
    }
}
