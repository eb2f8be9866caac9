package dev.inlet.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.inlet.fuzz.FuzzTarget;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** JSON in every layout. Jackson must find as many records in whatever inlet loads. */
public final class JsonFuzz implements FuzzTarget {
    private static final JsonMapper JACKSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .build();

    @Override
    public List<byte[]> seeds() {
        return FuzzTarget.texts(Stream.of(
                        "{'a':1,'l':[1,null],'m':{'k':2.5e3}}\n{'s':{'x':'\\u00e9\\ud83d\\ude00\\n'},'v':[{}]}\r\n{'a':NaN}\n",
                        "[{'a':-0.5,'t':'2026-01-31T08:05:00Z'},\n {'a':true,'u':['x','x']}]",
                        "{\n 'a': 1\n}\n{\n 'v': {'é': false}\n}{'l':'[1]'}",
                        "{'n':2,'r':{'s':[{'a':1},{'a':2}]},'z':[]}")
                .map(text -> text.replace('\'', '"'))
                .toArray(String[]::new));
    }

    @Override
    public void take(byte[] input) {
        InputFile file = Loader.file("a.json", input);
        WholeAndCut.check(Loader.inferring(), file).ifPresent(rows -> compareWithJackson(input, rows));
        WholeAndCut.check(
                Loader.into(
                                "a INT",
                                "l ARRAY<INT>",
                                "m MAP<STRING, DOUBLE>",
                                "s ROW<x STRING>",
                                "u MULTISET<STRING>",
                                "v VARIANT")
                        .with("new-columns", "rescue")
                        .skippingRows(),
                file);
        WholeAndCut.check(Loader.into("a INT").with("json.root", "r.s"), file);
    }

    private static void compareWithJackson(byte[] input, List<String> rows) {
        if (rows.isEmpty() || input[0] != '{' || input[1] != '"') {
            return;
        }
        try (JsonParser parser = JACKSON.createParser(new String(input, UTF_8))) {
            int records = 0;
            for (; parser.nextToken() != null; records++) {
                parser.skipChildren();
            }
            assertThat(rows).hasSize(records);
        } catch (StreamConstraintsException pastJacksonsLimits) {
            // Those are not inlet's.
        } catch (IOException e) {
            throw new AssertionError("Loaded what is not JSON", e);
        }
    }
}
