package dev.inlet.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import dev.inlet.fuzz.FuzzTarget;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Delimited text with its compression, encoding, dialect and header, into a new table and into one that exists. */
public final class CsvFuzz implements FuzzTarget {
    @Override
    public List<byte[]> seeds() {
        String plain = "a,b,c\n1,x,2026-01-31\n2,\"y\"\"\n,\",\n3,é,2026-02-01\n";
        List<byte[]> seeds = new ArrayList<>(FuzzTarget.texts(
                plain,
                "\uFEFFsep=;\r\nTitle\r\n\r\nA;B;C;d\r\n1.234;x;31/01/2026;1,5\r\n2;;03/04/2026;(2)\r\n;;;\r\n",
                "# note\na\tb\tb\t\n1\t\"say \\\"hi\\\"\"\tNA\t\n",
                "1|x|1 Feb 2026\r2|y|20260131\r",
                "a, b, c\n1, \"x\", \n",
                "b,a,d\n,kg,$\nx,1,2\nb,a,d\ny,2,3\nTotal,3,5\nSource: us,,\n"));
        seeds.add(plain.getBytes(StandardCharsets.UTF_16));
        seeds.add(plain.getBytes(StandardCharsets.ISO_8859_1));
        seeds.add(CompressionTest.gzip(plain.getBytes(UTF_8)));
        seeds.add(Zstd.compress(plain.getBytes(UTF_8)));
        return seeds;
    }

    @Override
    public void take(byte[] input) {
        InputFile file = Loader.file("a.csv", input);
        WholeAndCut.check(Loader.inferring(), file);
        WholeAndCut.check(Loader.into("a INT", "b STRING", "c DATE").skippingRows(), file);
    }
}
