package dev.inlet.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.define.TypeText;
import dev.inlet.fuzz.FuzzTarget;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.apache.paimon.types.RowType;

/** SQL conditions. One that parses must run, give Paimon a predicate or none, and be the opposite of its NOT. */
public final class ConditionFuzz implements FuzzTarget {
    private static final RowType COLUMNS = (RowType)
            TypeText.parse(
                    "ROW<n INT, p DECIMAL(9, 2), f FLOAT, s STRING, b BOOLEAN,"
                            + " y BYTES, d DATE, t TIME(3), at TIMESTAMP(6), z TIMESTAMP_LTZ(3), r ROW<x BIGINT>, l ARRAY<INT>>");

    /** In the classes of the literals, because Jazzer compares what is looked up in a set without the set's comparator. */
    private static final Map<String, Object> ROW = Map.of(
            "n",
            BigDecimal.ONE,
            "p",
            new BigDecimal("2.50"),
            "f",
            0.5f,
            "s",
            "aé%",
            "b",
            true,
            "y",
            new byte[] {1},
            "d",
            Instant.parse("2026-01-31T00:00:00Z"),
            "t",
            LocalTime.NOON,
            "z",
            Instant.EPOCH,
            "r",
            Map.of("x", new BigDecimal(7)));

    @Override
    public List<byte[]> seeds() {
        return FuzzTarget.texts(
                "n = 1 AND (p >= 2.5e0 OR NOT f <> -.5)",
                "s NOT LIKE 'a_!%' ESCAPE '!' or \"s\" in ('it''s', NULL, `s`)",
                "d BETWEEN DATE '2026-01-01' AND '2026-02-01 08:05:00+01:00' AND at IS NOT NULL AND z < d",
                "b AND t > TIME '08:05' AND y = 'AQ==' AND r.x IN (7, 8) AND l IS NULL AND 1 < 2 AND TRUE");
    }

    @Override
    public void take(byte[] input) {
        String sql = new String(input, UTF_8);
        Condition condition;
        Condition opposite;
        try {
            condition = ConditionParser.parse(sql, COLUMNS);
            opposite = ConditionParser.parse("NOT (" + sql + ")", COLUMNS);
        } catch (InvalidQuery refused) {
            return;
        }
        Operand.Row row = column -> ROW.get(column.name());
        assertThat(opposite.test(row)).isEqualTo(condition.test(row).not());
        new Pushdown(COLUMNS).of(condition);
        new Pushdown(COLUMNS).of(opposite);
    }
}
