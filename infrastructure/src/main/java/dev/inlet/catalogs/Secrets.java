package dev.inlet.catalogs;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.inlet.port.CatalogAccess;
import dev.inlet.port.Clock;
import dev.inlet.port.Outage;
import dev.inlet.table.InvalidTable;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills in {@code ${env:NAME}}, {@code ${secret:ID}} and {@code ${secret:ID#field}} in the values of catalog options. */
final class Secrets implements CatalogAccess {
    /** How long a rotated secret may go unnoticed. */
    private static final Duration MAX_AGE = Duration.ofMinutes(1);

    private static final Pattern REFERENCE = Pattern.compile("\\$\\{(env|secret):([^}#]+)(?:#([^}]+))?}");
    private static final Pattern SECRET_KEY = Pattern.compile("(?i).*(password|secret|secret.key|token)");
    private static final Pattern IN_URL = Pattern.compile("(?i)(?<=//)[^/@\\s]+(?=@)|(?<=password=|pwd=)[^&;\\s]+");
    private static final String HIDDEN = "***";

    private final Map<String, String> written;
    private final Map<String, String> environment;
    private final UnaryOperator<String> secretsManager;
    private final Clock clock;
    private final Set<String> hidden = new HashSet<>();
    private @Nullable Map<String, String> filled;
    private Instant staleAt = Instant.MIN;

    Secrets(
            Map<String, String> written,
            Map<String, String> environment,
            UnaryOperator<String> secretsManager,
            Clock clock) {
        this.written = Map.copyOf(written);
        this.environment = environment;
        this.secretsManager = secretsManager;
        this.clock = clock;
        written.forEach((key, value) -> {
            REFERENCE.matcher(value).results().forEach(reference -> check(key, reference));
            if (SECRET_KEY.matcher(key).matches()) {
                hidden.add(value);
            }
        });
    }

    private void check(String key, MatchResult reference) {
        if (key.startsWith("table-default.") || key.equals("metastore") || key.equals("warehouse")) {
            throw new InvalidTable("The catalog option \"" + key + "\" cannot hold a secret, since whoever reads the"
                    + " tables sees it. Write its value out.");
        }
        if (reference.group(1).equals("env") && !environment.containsKey(reference.group(2))) {
            throw new InvalidTable("The catalog option \"" + key + "\" needs the environment variable "
                    + reference.group(2) + ", which is not set.");
        }
    }

    @Override
    public Map<String, String> written() {
        return written;
    }

    /** While Secrets Manager is out, the last values serve. */
    @Override
    public synchronized Map<String, String> current() {
        if (filled == null || !clock.now().isBefore(staleAt)) {
            try {
                filled = fill();
            } catch (Outage outage) {
                if (filled == null) {
                    throw outage;
                }
            }
            staleAt = clock.now().plus(MAX_AGE);
        }
        return filled;
    }

    @Override
    public synchronized String redact(String text) {
        String redacted = text;
        for (String secret : hidden.stream()
                .filter(value -> !value.isEmpty())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList()) {
            redacted = redacted.replace(secret, HIDDEN);
        }
        return IN_URL.matcher(redacted).replaceAll(HIDDEN);
    }

    private Map<String, String> fill() {
        Map<String, String> fetched = new HashMap<>();
        Map<String, String> options = new HashMap<>();
        written.forEach(
                (key, value) -> options.put(key, REFERENCE.matcher(value).replaceAll(reference -> {
                    String whole = reference.group(1).equals("env")
                            ? environment.getOrDefault(reference.group(2), "")
                            : fetched.computeIfAbsent(reference.group(2), secretsManager);
                    String secret = reference.group(3) == null ? whole : fieldOf(whole, reference);
                    hidden.add(secret);
                    return Matcher.quoteReplacement(secret);
                })));
        return Map.copyOf(options);
    }

    private static String fieldOf(String json, MatchResult reference) {
        JsonNode field;
        try {
            field = new ObjectMapper().readTree(json).path(reference.group(3));
        } catch (JsonProcessingException quotesTheSecret) {
            field = null;
        }
        if (field == null || !field.isValueNode() || field.isNull()) {
            throw new Outage(
                    "Cannot fill in " + reference.group() + ": " + reference.group(2)
                            + " is not a JSON object with that field.",
                    null);
        }
        return field.asText();
    }
}
