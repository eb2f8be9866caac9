package dev.inlet.admit;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.inlet.mode.Assignment;
import dev.inlet.mode.Effect;
import dev.inlet.table.Mode;
import dev.inlet.table.Nearest;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What a {@code *.load.json} says.
 *
 * @param files their keys: paths from the table's folder
 */
public record JobFile(List<String> files, Effect effect) {
    private static final int MAX_BYTES = 4 << 20;
    private static final int MAX_KEY_BYTES = 700;
    private static final List<String> FIELDS = List.of("files", "mode", "partition");
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    public static boolean isOne(String key) {
        return key.endsWith(".load.json");
    }

    /**
     * Reads the job file that lies at a key.
     *
     * @throws BadInput if it is none
     */
    public static JobFile read(String key, InputStream in) throws IOException {
        JsonNode job = tree(in.readNBytes(MAX_BYTES + 1));
        if (!job.path("files").isArray()) {
            throw JobFaults.misshapen("The job file has no list of files.");
        }
        job.fieldNames().forEachRemaining(field -> {
            if (!FIELDS.contains(field)) {
                throw JobFaults.misshapen(
                        "A job file has no field " + shown(field) + "." + Nearest.hint(shown(field), FIELDS));
            }
        });
        Mode mode = job.has("mode")
                ? Mode.named(job.get("mode").asText())
                        .orElseThrow(() ->
                                JobFaults.unknownMode(shown(job.get("mode").toString())))
                : Mode.APPEND;
        List<Assignment> partition = job.has("partition") ? partition(job.get("partition")) : List.of();
        if (!partition.isEmpty() && mode != Mode.OVERWRITE) {
            throw JobFaults.partitionWithout(mode);
        }
        return new JobFile(files(key, job.get("files")), new Effect(mode, partition));
    }

    /** Throws {@link BadInput} if one of the files is no ignored one, and so has a load of its own. */
    public void requireHiddenFiles() {
        for (String file : files) {
            if (!StagedKey.isIgnored(file)) {
                throw JobFaults.loadsByItself(file);
            }
        }
    }

    private static JsonNode tree(byte[] bytes) throws IOException {
        if (bytes.length > MAX_BYTES) {
            throw JobFaults.tooLarge(MAX_BYTES);
        }
        try {
            return JSON.readTree(bytes);
        } catch (JsonProcessingException e) {
            throw JobFaults.notJson(
                    shown(e.getOriginalMessage()),
                    e.getLocation() == null ? 0 : e.getLocation().getLineNr());
        } catch (CharConversionException e) {
            throw JobFaults.notJson("it is not text", 0);
        }
    }

    private static List<Assignment> partition(JsonNode given) {
        if (!given.isObject()) {
            throw JobFaults.misshapen("The job's partition is no object of columns and values.");
        }
        List<Assignment> partition = new ArrayList<>();
        given.properties().forEach(entry -> {
            JsonNode value = entry.getValue();
            if (value.isContainerNode()) {
                throw JobFaults.misshapen("The partition's " + shown(entry.getKey()) + " is not a single value.");
            }
            partition.add(new Assignment(entry.getKey(), value.isNull() ? null : value.asText()));
        });
        if (Assignment.characters(partition) > Assignment.MAX_CHARACTERS) {
            throw JobFaults.misshapen("The job's partition is too long to be one.");
        }
        return partition;
    }

    private static List<String> files(String key, JsonNode paths) {
        if (paths.size() > JobFiles.MAX_FILES) {
            throw JobFaults.tooManyFiles();
        }
        Set<String> files = new LinkedHashSet<>();
        for (JsonNode path : paths) {
            if (!path.isTextual()) {
                throw JobFaults.misshapen("The job's files hold " + shown(path.toString()) + ", which is no path.");
            }
            if (!files.add(resolve(key, path.asText()))) {
                throw JobFaults.twice(shown(path.asText()));
            }
        }
        return List.copyOf(files);
    }

    private static String resolve(String key, String path) {
        Deque<String> names = new ArrayDeque<>(List.of(key.split("/", -1)));
        names.removeLast();
        for (String name : path.split("/", -1)) {
            if (name.isEmpty() || name.indexOf(0) >= 0 || (name.equals("..") && names.pollLast() == null)) {
                throw JobFaults.outside(shown(path));
            }
            if (!name.equals(".") && !name.equals("..")) {
                names.addLast(name);
            }
        }
        String resolved = String.join("/", names);
        if (resolved.isEmpty() || resolved.getBytes(StandardCharsets.UTF_8).length > MAX_KEY_BYTES) {
            throw JobFaults.outside(shown(path));
        }
        return resolved;
    }

    private static String shown(String text) {
        return text.length() <= 200 ? text : text.substring(0, 200) + "...";
    }
}
