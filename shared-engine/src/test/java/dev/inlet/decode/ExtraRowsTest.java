package dev.inlet.decode;

import static dev.inlet.decode.Loader.file;
import static dev.inlet.decode.Loader.inferring;
import static dev.inlet.decode.Loader.into;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.rows.Fault;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExtraRowsTest {
    private static final String DATA = "1,a,10.5\n2,b,20\n";

    private static String text(String lines) {
        return "id,name,amount\n" + lines.replace("DATA ", DATA).replace(" ~ ", "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            DATA Total,,30.5                          > 4 > a row of totals
            DATA ,Grand total:,99 ~ ,, ~ ,,           > 4 > a row of totals
            DATA "TOTAL","2","30.5" ~ Source: us      > 4 > a row of totals
            1,a,10.5 ~ Subtotal,,10.5 ~ 2,b,20        > 3 > a row of totals
            1,a,10.5 ~ "Subtotal","","10.5" ~ 2,b,20  > 3 > a row of totals
            DATA Exported on Monday,,                 > 4 > a note
            DATA (2 rows)                             > 4 > a note
            ,,$ ~ DATA ,,                             > 2 > a row of units
            -,,[kg/m³] ~ DATA ,,                      > 2 > a row of units
            --,----,------ ~ DATA ,,                  > 2 > dashes
            1,a,10.5 ~ id,name,amount ~ 2,b,20        > 3 > the header again
            1,a,10.5 ~ \uFEFFid,name,amount ~ 2,b,20 > 3 > the header again
            """)
    void aRowThatIsNoDataIsNamedOrSkipped(String lines, long line, String kind) {
        for (Loader loader : List.of(inferring(), into("id STRING", "name STRING", "amount STRING"))) {
            Fault fault = loader.csvFault(text(lines));
            assertThat(fault.line()).isEqualTo(line);
            assertThat(fault.problem()).contains(kind);
            assertThat(fault.remedy()).contains("inlet.csv.extra-rows");
        }
        assertThat(inferring().with("csv.extra-rows", "skip").csv(text(lines))).containsExactly("1|a|10.5", "2|b|20.0");
        Loader rejecting = inferring().skippingRows();
        assertThat(rejecting.csv(text(lines))).containsExactly("1|a|10.5", "2|b|20.0");
        assertThat(rejecting.loadCut(file("a.csv", text(lines)), 40)).hasSize(2);
        assertThat(rejecting.rejects.get(0).fault().line()).isEqualTo(line);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "firm,sales\nShell,5\nBP,4\nTotal,7",
                "sex,n\nmale,1\nTotal,1\nfemale,2\nTotal,4",
                "firm,sales\nShell,5\nTotal,5\nBP,4",
                "item,size\nshirt,m\nshoe,38\nboot,40",
                "id,a,b\n1,x,y\n2,x,y\nX3,,",
                "firm,sales\nTotal,7",
                "firm,sales,debt\nShell,5,\nBP,4,2\nTotal,7,",
                "name,a,b\nBob,(null),(null)\nAl,1,2\nCy,3,4",
                "name,a,b\nBob,[secret],[secret]\nAl,1,2\nCy,[secret],4\nDi,5,6",
                "name,score,\nBob,NA,left\nAl,5,",
                "word\nword\nNote: none"
            })
    void dataThatOnlyResemblesOneLoads(String text) {
        assertThat(inferring().csv(text)).hasSize((int) text.lines().count() - 1);
    }

    @Test
    void aFullRowOfTotalsIsKnownByItsSumAndLoadsOnRequest() {
        String text = "land;n\nFR;1,5\nDE;2\nSumme;3,5\n";
        assertThat(inferring().csvFault(text).problem()).contains("totals");
        assertThat(inferring().with("csv.extra-rows", "load").csv(text)).endsWith("Summe|3.5");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "land,share\nFR,40%\nDE,60%\nTotal,100%",
                "land,cost\nFR,$40\nDE,$60\nTotal,$100",
                "land,town,mean\nFR,Nice,4\nDE,Ulm,6\nTotal,,5",
                "id\n1\n2\n(2 rows)"
            })
    void aLastRowThatNoTypeWouldRefuseIsNamed(String text) {
        Fault fault = inferring().csvFault(text);
        assertThat(fault.line()).isEqualTo(4);
        assertThat(fault.remedy()).contains("inlet.csv.extra-rows");
    }

    @Test
    void subtotalsDoNotHideTheTotal() {
        Fault fault = inferring().csvFault("land,n\nFR,1\nSubtotal,1\nDE,2\nSubtotal,2\nTotal,3\n");
        assertThat(fault.problem()).contains("Total,3", "totals");
    }

    @Test
    void unitsAreKnownInFilesThatWereJoined() {
        assertThat(inferring()
                        .csvFault("a,b\n,kg\n1,2\n3,4\n5,6\na,b\n,kg\n7,8\n")
                        .problem())
                .contains("units");
    }

    @ParameterizedTest
    @ValueSource(strings = {"k,a,a\n,min,max\nx,1,2\n", ",a,a\n,min,max\nk,,\nx,1,2\n"})
    void theSecondHeaderOfPandasIsNoData(String text) {
        assertThat(inferring().csvFault(text).problem()).contains("names of groups");
    }

    @Test
    void theFirstOfAListOfNamesIsNoHeader() {
        assertThat(inferring().csvFault("name\nSmith, John\nDoe, Jane\n").problem())
                .contains("2 fields", "1 column");
        assertThat(inferring().csv("People\nname,town\nDoe,Ulm\n")).containsExactly("Doe|Ulm");
    }

    @Test
    void aRowMayEqualAHeaderOfNumbers() {
        assertThat(inferring().with("csv.header", "true").csv("0,1\n1,2\n0,1\n"))
                .containsExactly("1|2", "0|1");
    }

    @Test
    void totalsEndALargeFileHoweverItIsCutOrCompressed() {
        String text = "land,n\n" + "FR,1\n".repeat(100_000) + "Total,100000\n";
        for (InputFile file : List.of(file("a.csv", text), file("a.gz", CompressionTest.gzip(text.getBytes(UTF_8))))) {
            Loader loader = into("land STRING", "n INT").skippingRows().printingNothing();
            assertThat(loader.loadCut(file, 30)).hasSize(100_000);
            assertThat(loader.rejects).extracting(Reject::text).containsExactly("Total,100000");
        }
    }
}
