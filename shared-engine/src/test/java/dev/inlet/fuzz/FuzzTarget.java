package dev.inlet.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Stream;

/** A parser under a fuzzer. */
public interface FuzzTarget {
    /** Sound inputs to start from. */
    List<byte[]> seeds() throws Exception;

    /** Returns if the input is read rightly or refused with a message for users, and throws otherwise. */
    void take(byte[] input);

    static List<byte[]> texts(String... texts) {
        return Stream.of(texts).map(text -> text.getBytes(UTF_8)).toList();
    }
}
