package dev.inlet.decode;

import static dev.inlet.decode.Loader.file;
import static dev.inlet.decode.Loader.inferring;
import static dev.inlet.decode.Loader.into;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.rows.Fault;
import java.nio.charset.Charset;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFid,name\r\n1,a b\r\n2,c\r\n",
                "id;name\r1;a b\r2;c",
                "id\tname\n1\ta b\n\n  \n2\tc\n\t\n\032",
                "id|name\n\"1\"|\"a b\" \n2|c",
                "sep=:\r\nid:name\r\n1:a b\r\n2:c",
                "id, name\n1, \"a b\"\n2, c",
                "id,name,\n1,a b,\n2,c\n,,",
                "id,name\n1,a b,\n2,c,",
                "Orders, January\n\nid;name\n1;a b\n2;c",
                "Orders,\n,\nid,name\n1,a b\n2,c",
                "# Exported today\n# by a, b, c\nid,name\n1,a b\n2,c"
            })
    void everyDialectGivesTheSameRows(String text) {
        assertThat(into("id INT", "name STRING").with("new-columns", "fail").csv(text))
                .containsExactly("1|a b", "2|c");
        Loader inferred = inferring();
        assertThat(inferred.csv(text)).containsExactly("1|a b", "2|c");
        assertThat(inferred.schema()).isEqualTo("id BIGINT, name STRING");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM", "windows-1252"})
    void everyCommonEncodingIsDetected(String encoding) {
        byte[] bytes = ("größe,b\n" + "x,1\n".repeat(30_000) + "“Zoë” €,2\n").getBytes(Charset.forName(encoding));
        assertThat(into("größe STRING", "b INT").loadCut(file("a.csv", bytes), 3))
                .hasSize(30_001)
                .endsWith("“Zoë” €|2");
    }

    @Test
    void otherEncodingsNeedTheOption() {
        InputFile cyrillic = file("a.csv", "a\nМосква\n".getBytes(Charset.forName("windows-1251")));
        assertThat(into("a STRING").fault(cyrillic).remedy()).contains("inlet.csv.encoding");
        assertThat(into("a STRING").with("csv.encoding", "windows-1251").load(cyrillic))
                .containsExactly("Москва");
    }

    @Test
    void aBadByteInUtf8IsRefusedNotReplaced() {
        Fault fault = into("a STRING").fault(file("a.csv", "a\n\303\251\nx\351\n".getBytes(ISO_8859_1)));
        assertThat(fault.line()).isEqualTo(3);
        assertThat(fault.problem()).contains("UTF-8");
    }

    @Test
    void emptyIsNullAndQuotesMakeItText() {
        assertThat(into("a STRING", "b STRING", "c INT").csv("a,b,c\n,\"\",\"\""))
                .containsExactly("∅||∅");
        assertThat(into("a STRING", "b STRING", "c INT")
                        .with("csv.null", "NULL,-1")
                        .csv("a,b,c\nNULL,\"NULL\",-1"))
                .containsExactly("∅|NULL|∅");
    }

    @Test
    void quotesAreEscapedTwiceOrByBackslashAndMeanNothingInsideAField() {
        assertThat(inferring().csv("a,b\n\"x\"\"y\\\",5\" nail")).containsExactly("x\"y\\|5\" nail");
        assertThat(inferring().csv("a,b\n\"say \\\"hi\\\", \\\\\",z")).containsExactly("say \"hi\", \\|z");
    }

    @Test
    void oneColumnWhoseValuesHoldDelimitersLosesNoRow() {
        assertThat(inferring().csv("tags\na;b\nc;d\ne;f")).containsExactly("a;b", "c;d", "e;f");
        assertThat(into("tags STRING").csv("tags\na|b|c\nd|e|f")).containsExactly("a|b|c", "d|e|f");
    }

    @Test
    void aFileWithoutAHeaderIsReadByPositionOnlyWhereThatIsPlain() {
        assertThat(into("id INT", "name STRING").csv("1,a\n2,b")).containsExactly("1|a", "2|b");
        assertThat(into("x STRING", "y STRING").csvFault("a,b\nc,d").remedy()).contains("inlet.csv.header");
        assertThat(inferring().csvFault("1,a\n2,b").remedy()).contains("inlet.csv.header");
        assertThat(inferring().csv("land,2025,2026\nFR,1,2")).containsExactly("FR|1|2");
        Loader numbered = inferring().with("csv.header", "false");
        assertThat(numbered.csv("1,,a\n2,,b")).containsExactly("1|a", "2|b");
        assertThat(numbered.schema()).isEqualTo("column_1 BIGINT, column_3 STRING");
        assertThat(into("x STRING", "y STRING").with("csv.columns", "y, x").csv("a,b"))
                .containsExactly("b|a");
        assertThat(into("x STRING", "y STRING").with("csv.columns", "y, x").csv("y,x\na,b"))
                .containsExactly("b|a");
    }

    @Test
    void repeatedAndMissingNamesKeepTheirValues() {
        Loader loader = inferring();
        assertThat(loader.csv(",a,a\n0,x,y")).containsExactly("0|x|y");
        assertThat(loader.schema()).isEqualTo("column_1 BIGINT, a STRING, a_2 STRING");
        assertThat(into("a STRING").csvFault("a,a\nx,y").problem()).contains("more than once");
    }

    @Test
    void badRecordsAreRejectedWithTheirLinesAndText() {
        Loader loader = into("a INT", "b STRING").skippingRows();
        assertThat(loader.csv("a,b\n1,\"x\r\ny\"\n\nz,\"p\nq\"\n2\n3,b,c\n4,\"b\"c\n5,e"))
                .containsExactly("1|x\r\ny", "5|e");
        assertThat(loader.lines).containsExactly(2L, 10L);
        assertThat(loader.rejects).extracting(reject -> reject.fault().line()).containsExactly(5L, 7L, 8L, 9L);
        assertThat(loader.rejects).extracting(Reject::text).containsExactly("z,\"p\nq\"", "2", "3,b,c", "4,\"b\"c");
    }

    @Test
    void aQuoteThatIsNeverClosedFailsTheFileEvenWhenRowsAreSkipped() {
        assertThat(into("a STRING").skippingRows().csvFault("a\nx\n\"y\nz\n").line())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\uFEFF", "\n\n", "a,b", "a,b\r\n"})
    void aFileWithoutRowsIsNoError(String text) {
        assertThat(into("a INT", "c INT NOT NULL").csv(text)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            504b03041400 => zip archive
            504b0304786c2f => Excel workbook
            0a3c21444f43545950452068746d6c3e => HTML page
            255044462d31 => PDF
            425a683931415926 => bzip2
            0102030405060708 => binary data
            """)
    void aFileOfAnotherKindIsNamed(String hex, String kind) {
        assertThat(inferring()
                        .fault(file("a.csv", HexFormat.of().parseHex(hex)))
                        .problem())
                .contains(kind);
    }

    @Test
    void damageAnywhereGivesRowsOrAFault() {
        Damaged.assertNeverCrashes(
                "a.csv",
                "sep=;\nT\n\na;b;c;d\n1.234,5;31/01/2026 8:05 pm;\"x\"\"\n\";(1)\n2e3;1 Feb 2026;é;-.5\n"
                        .getBytes(UTF_8));
        Damaged.assertNeverCrashes(
                "a.json",
                "{\"a\":[1e3,{\"b\":\"\\u00e9é\"}],\"c\":{\"d\":-0.5}}\n{\"e\":NaN,\"f\":\"2026-01-31\"}"
                        .getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Order Id;Placed At;Net Sum", "OrderID;placedAt;net-sum", "ORDER  ID;\"Placed\nat\";NetSum"})
    void aHeaderMayWriteNamesAsWords(String header) {
        Loader loader = into("order_id INT", "placed_at DATE", "day DATE", "amount DECIMAL(6, 2)")
                .with("column.day.from", "date(placed_at)")
                .with("column.amount.from", "net_sum")
                .with("new-columns", "fail");
        assertThat(loader.csv(header + "\n1;03/04/2026;1.234\n2;13/04/2026;0,5"))
                .containsExactly("1|2026-04-03|2026-04-03|1234.00", "2|2026-04-13|2026-04-13|0.50");
    }

    @Test
    void wordsNeverTakeAColumnFromABetterNameAndNeverGuess() {
        Loader loader = into("order_id INT", "id INT");
        assertThat(loader.csv("Order Id,order_id,_id\n1,2,3")).containsExactly("2|∅|1|3");
        assertThat(into("order_id INT").csvFault("Order Id,order-id\n1,2").column())
                .isEqualTo("order-id");
        assertThat(into("a_b INT", "aB INT").csvFault("A B\n1").problem()).contains("more than one");
    }

    @Test
    void namesOfGroupsAboveTheHeaderAreNotTakenForIt() {
        assertThat(inferring().csvFault("Details,Values,\na,b,c\n1,2,3").problem())
                .contains("groups");
        assertThat(into("a INT", "b INT", "c INT").csv("Details,,\na,b,c\n1,2,3"))
                .containsExactly("1|2|3");
        assertThat(inferring().csv("a,b,\nx,y,z\np,q,r")).hasSize(2);
    }

    @Test
    void spacesInAColumnWithoutANameMakeNoColumnButWordsForNullDo() {
        assertThat(inferring().csv("a,b,\n1,2, \n")).containsExactly("1|2");
        assertThat(into("a INT", "b INT").csv("a,b,\n1,2,NA\n")).containsExactly("1|2|NA");
    }
}
