package dev.inlet.decode;

import static dev.inlet.decode.Loader.file;
import static dev.inlet.decode.Loader.inferring;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.table.InletOptions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferenceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            1 ~ -2 ~ NA > BIGINT > 1 ~ -2 ~ ∅
            9223372036854775807 ~ 1 > BIGINT > 9223372036854775807 ~ 1
            00501 ~ 10001 > STRING > 00501 ~ 10001
            +4915112345 ~ +123 > STRING > +4915112345 ~ +123
            12345678901234567890123 ~ 1 > STRING > 12345678901234567890123 ~ 1
            2E10 ~ 3 > STRING > 2E10 ~ 3
            192.168.100.200 ~ 10.100.100.100 > STRING > 192.168.100.200 ~ 10.100.100.100
            1,2 ~ 3,4 > STRING > 1,2 ~ 3,4
            1 ~ 0.25 ~ 1.5e3 ~ NaN > DOUBLE > 1.0 ~ 0.25 ~ 1500.0 ~ NaN
            0.30000000000000004 ~ 1 > DOUBLE > 0.30000000000000004 ~ 1.0
            8.3945900000000009 > DOUBLE > 8.39459
            1,234.5 ~ 2,000 > DOUBLE > 1234.5 ~ 2000.0
            4\u00A0175 ~ 2 > BIGINT > 4175 ~ 2
            9007199254740993 ~ 0.5 > DECIMAL(38, 1) > 9007199254740993.0 ~ 0.5
            0.1234567890123456789 > DECIMAL(38, 19) > 0.1234567890123456789
            TRUE ~ false > BOOLEAN > true ~ false
            Yes ~ No > STRING > Yes ~ No
            NA ~ x > STRING > NA ~ x
            2026-01-31 ~ 1 Feb 2026 > DATE > 2026-01-31 ~ 2026-02-01
            2026-01-31 ~ 2026-01-31 08:05:00 > TIMESTAMP(6) > 2026-01-31T00:00 ~ 2026-01-31T08:05
            2026-01-31T08:05:00.123456789 > TIMESTAMP(9) > 2026-01-31T08:05:00.123456789
            2026-01-31T08:05:00+01:00 > TIMESTAMP(6) WITH LOCAL TIME ZONE > 2026-01-31T07:05Z
            08:05:01 ~ 23:00:00.5 > TIME(3) > 08:05:01 ~ 23:00:00.500
            20260131 ~ 20260201 > BIGINT > 20260131 ~ 20260201
            2026-01-31 ~ 2026-02-30 > STRING > 2026-01-31 ~ 2026-02-30
            """)
    void aTypeIsChosenOnlyIfItKeepsEveryValue(String cells, String type, String values) {
        Loader loader = inferring();
        assertThat(loader.csv("v\n\"" + cells.replace(" ~ ", "\"\n\"") + "\"\n"))
                .containsExactly(values.split(" ~ ", -1));
        assertThat(loader.schema()).isEqualTo("v " + type);
    }

    @Test
    void aColumnThatChangesItsKindFarDownIsText() {
        Loader loader = inferring();
        assertThat(loader.csv("v\n" + "12\n".repeat(200_000) + "twelve\n")).hasSize(200_001);
        assertThat(loader.schema()).isEqualTo("v STRING");
    }

    @Test
    void jsonKeepsItsStructureAndItsExactNumbers() {
        Loader loader = inferring();
        assertThat(loader.json("""
                {'id':9007199254740993,'x':0.1234567890123456789,'s':'12','u':{'n':1,'t':['a']},'m':1,'e':[]}
                {'u':{'b':true},'m':{'k':[1]},'z':null}
                """))
                .containsExactly(
                        "9007199254740993|0.1234567890123456789|12|(1, [a], ∅)|1|[]|∅",
                        "∅|∅|∅|(∅, ∅, true)|{\"k\":[1]}|∅|∅");
        assertThat(loader.schema())
                .isEqualTo("id BIGINT, x DECIMAL(38, 19), s STRING, u ROW<n BIGINT, t ARRAY<STRING>, b BOOLEAN>,"
                        + " m STRING, e ARRAY<STRING>, z STRING");
    }

    @Test
    void foldersAddTheColumnsThatTheFileLacks() {
        Loader loader = inferring();
        assertThat(loader.load(file("day=2026-01-31/A=9/x/f.csv", "a\n1\n"))).containsExactly("1|2026-01-31");
        assertThat(loader.schema()).isEqualTo("a BIGINT, day DATE");
    }

    @Test
    void aHeaderAloneTellsNoColumnsAndNorDoesAnEmptyFile() {
        for (String text : List.of("a,b\n", "a,b\n,\n", "\n \n")) {
            assertThat(Loader.DECODERS.infer(file("a.csv", text), InletOptions.of(Map.of())))
                    .isEmpty();
        }
    }

    @Test
    void anEmptyStringAmongNumbersIsKeptUnlessItsWriterQuotesAllText() {
        assertThat(inferring().csv("a,b\n1,x\n\"\",y\n,z")).containsExactly("1|x", "|y", "∅|z");
        assertThat(Loader.into("b STRING").csv("a,b\n\"\",y\n1,x")).containsExactly("y|", "x|1");
        Loader quoting = inferring();
        assertThat(quoting.csv("\"a\",\"b\"\n1,\"x\"\n\"\",\"y\"")).containsExactly("1|x", "∅|y");
        assertThat(quoting.schema()).isEqualTo("a BIGINT, b STRING");
    }
}
