package dev.inlet.protocol;

import static dev.inlet.protocol.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.decode.value.Limits;
import dev.inlet.ledger.Load;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files add columns to a table, and widen the types that were inferred. */
class GrowthTest extends RigTest {
    private int files;

    private static boolean alters(Call call) {
        return call.method().equals("createIfAbsent") && call.key().contains("/schema/");
    }

    private String stage(String... records) {
        return rig.stageText(files++ + ".jsonl", String.join("\n", records).replace('\'', '"'));
    }

    private void load(String... records) {
        rig.worker().hears(stage(records)).drain();
    }

    private String typeOf(String column) {
        return rig.paimon().rowType().getField(column).type().asSQLString();
    }

    private String lastFault() {
        List<Load> loads = rig.loads();
        return loads.get(loads.size() - 1).fault().problem();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            9223372036854775807    | 0.25                            | DECIMAL(21, 2) | 9223372036854775807.00
            -1                     | 99999999999999999999            | DECIMAL(20, 0) | -1
            '1969-12-31'           | '2026-01-31T08:05:00'           | TIMESTAMP(6)   | 1969-12-31T00:00
            '1960-01-31T08:05:00.5'| '2026-01-31T08:05:00.123456789' | TIMESTAMP(9)   | 1960-01-31T08:05:00.5
            [1]                    | [2, 2.5]                        | ARRAY<DECIMAL(20, 1)> | [1.0]
            {'n': 1}               | {'n': 1.5, 'm': true}           | ROW<`n` DECIMAL(20, 1), `m` BOOLEAN> | n=1.0
            """)
    void anInferredTypeWidensAndKeepsItsOldValues(String first, String second, String type, String old) {
        load("{'v': " + first + "}");
        load("{'v': " + second + "}");

        assertThat(rig.states()).containsExactly("0.jsonl loaded", "1.jsonl loaded");
        assertThat(typeOf("v")).isEqualTo(type);
        assertThat(rig.rows()).hasSize(2).anyMatch(row -> row.contains(old));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            1            | 'seven'
            1            | 1e-30
            1            | true
            true         | 2.5
            '2026-01-31' | '2026-01-31T08:05:00+01:00'
            """)
    void noTypeWidensWithALossOrAChangeOfMeaning(String first, String second) {
        load("{'v': " + first + "}");
        load("{'v': " + second + "}");

        assertThat(rig.states()).containsExactly("0.jsonl loaded", "1.jsonl failed");
        assertThat(rig.table().schemaId()).isZero();
    }

    @Test
    void aColumnThatAFileAddedWidensAgainAndAgainButADeclaredOneNever() {
        rig.withKeyedTable().apply("columns: [{name: id, type: BIGINT}, {name: n, type: BIGINT}]");
        load("{'id': 1, 'v': 1}");
        load("{'id': 2, 'v': 1.5}");
        load("{'id': 3, 'v': 1.125}");
        load("{'id': 4, 'n': 1.5}");

        assertThat(rig.rows()).containsExactly("1,null,1.000", "2,null,1.500", "3,null,1.125");
        assertThat(lastFault()).contains("BIGINT");
    }

    @Test
    void aTableFileOrAnotherEngineDeclaresAnInferredType() {
        load("{'listed': 1, 'retyped': 1, 'recreated': 1, 'renamed': 1}");
        rig.catalog()
                .alter(
                        ORDERS,
                        List.of(
                                SchemaChange.updateColumnType("retyped", DataTypes.INT()),
                                SchemaChange.dropColumn("recreated"),
                                SchemaChange.addColumn("recreated", DataTypes.BIGINT()),
                                SchemaChange.renameColumn("renamed", "free")));
        load("{'retyped': 1.5}");
        load("{'recreated': 1.5}");
        load("{'free': 1.5}");
        rig.apply("columns: [{name: listed, type: BIGINT}]");
        load("{'listed': 1.5}");

        assertThat(rig.states())
                .containsExactly(
                        "0.jsonl loaded", "1.jsonl failed", "2.jsonl failed", "3.jsonl loaded", "4.jsonl failed");
    }

    @ParameterizedTest
    @CsvSource({"inlet.new-columns, fail", "inlet.new-columns, rescue", "inlet.iceberg, files"})
    void nothingWidensWhereTheTableForbidsItOrIcebergCouldNotFollow(String option, String value) {
        load("{'v': 1}");
        rig.catalog().alter(ORDERS, List.of(SchemaChange.setOption(option, value)));
        load("{'v': 1.5}");

        assertThat(lastFault()).contains("BIGINT");
    }

    @Test
    void aWriterThatStallsNeverNarrowsWhatARivalHasWidened() {
        load("{'v': 1}");
        Worker stalled = rig.worker().before(GrowthTest::alters, () -> load("{'v': 2.125}"));

        stalled.hears(stage("{'v': 3.5}")).drain();

        assertThat(stalled.hasSprungAllTraps()).isTrue();
        assertThat(rig.rows()).containsExactly("1.000", "2.125", "3.500");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            'extra': 7   | 'extra': 8   | 7   | 8
            'Extra': 7   | 'extra': 8   | 7   | 8
            'extra': 7   | 'extra': 8.5 | 7.0 | 8.5
            'extra': 'x' | 'extra': 8   | x   | 8
            """)
    void twoWritersThatAddOneColumnAtOnceAgree(String winner, String loser, String first, String second) {
        rig.withAppendTable();
        Worker slow = rig.worker().before(GrowthTest::alters, () -> load("{'id': 1, " + winner + "}"));

        slow.hears(stage("{'id': 2, " + loser + "}")).drain();

        assertThat(slow.hasSprungAllTraps()).isTrue();
        assertThat(rig.rows()).containsExactly("1,null," + first, "2,null," + second);
    }

    @Test
    void aFileThatFailsChangesNothing() {
        load("{'id': 1, 'v': 1}");
        load("{'id': 2, 'v': 1.5, 'extra': 1}", "{'id': 'bad'}");

        assertThat(rig.states()).containsExactly("0.jsonl loaded", "1.jsonl failed");
        assertThat(rig.table().schemaId()).isZero();
    }

    @Test
    void aFileThatOnlyTheWriterWouldRefuseAddsNoColumn() {
        rig.apply("columns: [{name: id, type: INT}, {name: shop, type: STRING}]\npartition-by: [shop]");
        load("{'id': 1, 'extra': 1, 'shop': '" + "x".repeat(300) + "'}");

        assertThat(rig.states()).containsExactly("0.jsonl failed");
        assertThat(rig.table().schemaId()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            add    | ~[{a=1, b=2}],3~
            ignore | [{a=1}]
            rescue | ~[{a=1}],{"items[0].b":2,"top":3}~
            fail   |
            """)
    void eachPolicyHoldsForNestedFieldsToo(String policy, String row) {
        rig.apply("columns: [{name: items, type: 'ARRAY<ROW<a INT>>'}]\noptions: {inlet.new-columns: " + policy + "}");
        load("{'items': [{'a': 1, 'b': 2}], 'top': 3}");

        if (row == null) {
            assertThat(lastFault()).contains("items.b");
        } else {
            assertThat(rig.rows()).containsExactly(row);
        }
    }

    @Test
    void nestedFieldsCountTowardsTheLimit() {
        Schema.Builder wide = Schema.newBuilder();
        IntStream.range(0, Limits.COLUMNS / 100)
                .forEach(column -> wide.column(
                        "c" + column,
                        DataTypes.ROW(IntStream.range(0, 100)
                                .mapToObj(field -> DataTypes.BOOLEAN())
                                .toArray(DataType[]::new))));
        rig.catalog().create(ORDERS, wide.build());
        load("{'c0': {'one_more': true}}");

        assertThat(lastFault()).contains("limit of 10,000");
        assertThat(rig.table().schemaId()).isZero();
    }
}
