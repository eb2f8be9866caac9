package dev.inlet.decode;

import static dev.inlet.decode.Loader.inferring;
import static dev.inlet.decode.Loader.into;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlet.rows.BadInput;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'a':1}\n{'a':2}\n",
                "\uFEFF{'a':1}\r\n\r\n  \r\n{'a':2}",
                "{'a':1}\r{'a':2}\r",
                "{'a':1}{'a':2}",
                "{\n  'a': 1\n}\n{\n  'a': 2\n}\n",
                "[{'a':1},{'a':2}]",
                " [\n {'a':1} ,\n {'a':2}\n]\n",
                "[{'a':1}]\n[]\n[{'a':2}]"
            })
    void everyLayoutGivesTheSameRows(String text) {
        assertThat(inferring().json(text)).containsExactly("1", "2");
    }

    @Test
    void rootNamesTheArrayThatHoldsTheRows() {
        String text = "{'n':[{'a':9}],'Records':[{'a':1},{'a':2}],'z':{}}{'Records':[]}\n{'Records':[{'a':3}]}";
        assertThat(inferring().with("json.root", "Records").json(text)).containsExactly("1", "2", "3");
        assertThat(inferring().with("json.root", "d.r").json("{'d':{'r':[{'a':1}]}}"))
                .containsExactly("1");
        assertThat(inferring().with("json.root", "rows").jsonFault(text).problem())
                .contains("no field \"rows\"");
    }

    @Test
    void escapesAreResolved() {
        assertThat(inferring().json("{'\\u0061':'\\u00e9\\u20ac\\ud83d\\ude00\\n\\\\\\'\\/ é'}"))
                .containsExactly("é€😀\n\\\"/ é");
        assertThat(inferring().jsonFault("{'a':'\\ud83d'}").problem()).contains("surrogate");
    }

    @Test
    void aBrokenLineIsRejectedAndTheNextIsRead() {
        Loader loader = into("a INT").skippingRows();
        assertThat(loader.json("{'a':1}\n{'a':\n{'a':2}\noops\n7\n{'a':'x'}\n{'a':3}\n{'a':4"))
                .containsExactly("1", "2", "3");
        assertThat(loader.rejects).extracting(reject -> reject.fault().line()).containsExactly(2L, 4L, 5L, 6L, 8L);
        assertThat(loader.rejects).extracting(Reject::text).startsWith("{\"a\":", "oops", "7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[{'a':1},{'a':2}", "[{'a':1},]", "[{'a':1} {'a':2}]", "[{'a':01}]", "{\n'a':1,\n}"})
    void brokenJsonThatIsNotInLinesFailsTheFileEvenWhenRowsAreSkipped(String text) {
        assertThat(into("a INT").skippingRows().jsonFault(text).problem()).contains("not valid");
    }

    @Test
    void aFaultNamesTheLineOnWhichItsRecordStarts() {
        assertThat(into("a INT").jsonFault("[\n{'a':\n1},\n\n{\n'a':'x'}]").line())
                .isEqualTo(5);
    }

    @Test
    void aKeyGivenTwiceIsRefused() {
        assertThat(into("a INT").jsonFault("{'a':1,'a':2}").column()).isEqualTo("a");
    }

    @Test
    void slicesJudgeAnOmittedColumnByTheWholeFile() {
        Loader loader = Loader.into("id INT", "note STRING").keyedBy("id").with("omitted-columns", "fail");
        String without = "{\"id\": 1}\n".repeat(3000);
        String with = "{\"id\": 2, \"note\": null}\n";

        for (int slices : new int[] {1, 4}) {
            assertThat(loader.loadCut(Loader.file("a.json", without + with), slices))
                    .hasSize(3001);
            assertThat(loader.loadCut(Loader.file("a.json", with.repeat(3000) + without), slices))
                    .hasSize(6000);
            assertThatThrownBy(() -> loader.loadCut(Loader.file("a.json", without), slices))
                    .isInstanceOfSatisfying(
                            BadInput.class,
                            bad -> assertThat(bad.fault().problem()).startsWith("The file lacks this column"));
        }
    }
}
