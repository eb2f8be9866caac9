package dev.inlet.paimon.cache;

import dev.inlet.table.InvalidTable;
import dev.inlet.table.Nearest;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads and checks the {@code io-cache} options. It calls nobody, and refuses a wrong one by {@link InvalidTable}. */
public final class CacheOptions {
    public static final String PREFIX = "io-cache.";
    public static final String ENABLED = PREFIX + "enabled";
    public static final String ORIGIN = PREFIX + "origin.endpoint";

    private static final String POLICY = PREFIX + "policy";
    private static final String WHITELIST = PREFIX + "whitelist";
    private static final String ENDPOINT = PREFIX + "endpoint";
    private static final String TARGETS = PREFIX + "targets";
    private static final String ROUTES = PREFIX + "routes";
    private static final String TARGET = PREFIX + "target.";
    private static final List<String> KEYS = List.of(ENABLED, ORIGIN, POLICY, WHITELIST, ENDPOINT, TARGETS, ROUTES);
    private static final List<String> SETTINGS = List.of("endpoint", "region", "path-style-access");
    private static final Pattern OF_TARGET =
            Pattern.compile(Pattern.quote(TARGET) + "([^.]+)\\.(" + String.join("|", SETTINGS) + ")");

    private static final String DEFAULT_TARGET = "default";
    private static final int MAX_TARGETS = 16;
    private static final int MAX_NAME_LENGTH = 64;

    private record Rule(Set<FileType> types, String target) {}

    private final Map<String, String> options = new TreeMap<>();

    /** Takes those that are about the cache, and refuses a value that is wrong whatever the others say. */
    public CacheOptions(Map<String, String> all) {
        all.forEach((key, value) -> {
            if (key.startsWith(PREFIX) && !value.isBlank()) {
                options.put(key, value.strip());
            }
        });
        options.forEach(this::checkValue);
    }

    /** The options with which to reach the bucket itself. This holds with routing off too: snapshots are never cached. */
    public static Map<String, String> atOrigin(Map<String, String> options) {
        String origin = options.getOrDefault(ORIGIN, "").strip();
        return origin.isEmpty() ? options : new Target(Target.ORIGIN, Map.of("s3.endpoint", origin)).over(options);
    }

    /**
     * The check of what a user has written.
     *
     * @param complete false if a server or a token may add to the options
     */
    public void check(boolean complete) {
        options.keySet().forEach(CacheOptions::requireKnown);
        if (!complete) {
            return;
        }
        for (String key : options.keySet()) {
            Matcher setting = OF_TARGET.matcher(key);
            if (setting.matches() && !names().contains(setting.group(1))) {
                throw wrong(key, "is for a target that " + TARGETS + " does not list. Add it there.");
            }
        }
        boolean hasNoTarget = assignments().isEmpty();
        if (isEnabled() && !options.containsKey(POLICY)) {
            throw wrong(ENABLED, "needs " + POLICY + ", such as \"read,meta\".");
        }
        if (isEnabled() && !policy().isEmpty() && hasNoTarget) {
            throw wrong(ENABLED, "needs a target. Set " + ENDPOINT + ", or " + TARGETS + " and their endpoints.");
        }
    }

    public Routes routes() {
        if (!isEnabled() || policy().isEmpty()) {
            return new Routes(Set.of(), Map.of());
        }
        Map<FileType, Target> targets = assignments();
        targets.keySet().retainAll(types(WHITELIST, options.getOrDefault(WHITELIST, "*")));
        return new Routes(policy(), Map.copyOf(targets));
    }

    private boolean isEnabled() {
        return Boolean.parseBoolean(options.get(ENABLED));
    }

    private Set<Operation> policy() {
        List<String> words = words(options.getOrDefault(POLICY, ""), ",");
        Set<Operation> named = choices(POLICY, words, Operation.values(), "none");
        return words.stream().anyMatch("none"::equalsIgnoreCase) ? Set.of() : named;
    }

    private Map<FileType, Target> assignments() {
        Map<String, Target> targets = new LinkedHashMap<>();
        names().forEach(name -> target(name).ifPresent(target -> targets.put(name, target)));
        List<Rule> rules = options.containsKey(ROUTES)
                ? rules()
                : targets.keySet().stream()
                        .limit(1)
                        .map(first -> new Rule(Set.of(FileType.values()), first))
                        .toList();
        Map<FileType, Target> assigned = new EnumMap<>(FileType.class);
        for (Rule rule : rules) {
            Target target = targets.get(rule.target());
            if (target == null) {
                throw wrong(
                        ROUTES,
                        "names \"" + rule.target() + "\", which is no target with an endpoint. List it in " + TARGETS
                                + " and set " + TARGET + rule.target() + ".endpoint.");
            }
            rule.types().forEach(type -> assigned.putIfAbsent(type, target));
        }
        return assigned;
    }

    private List<String> names() {
        List<String> names = new ArrayList<>(words(options.getOrDefault(TARGETS, ""), ","));
        if (options.containsKey(ENDPOINT) && !names.contains(DEFAULT_TARGET)) {
            names.add(DEFAULT_TARGET);
        }
        return names;
    }

    private Optional<Target> target(String name) {
        Map<String, String> settings = new HashMap<>();
        if (name.equals(DEFAULT_TARGET) && options.containsKey(ENDPOINT)) {
            settings.put("s3.endpoint", options.get(ENDPOINT));
        }
        for (String setting : SETTINGS) {
            Optional.ofNullable(options.get(TARGET + name + "." + setting))
                    .ifPresent(value -> settings.put("s3." + setting, value));
        }
        return settings.containsKey("s3.endpoint")
                ? Optional.of(new Target(name, Map.copyOf(settings)))
                : Optional.empty();
    }

    private List<Rule> rules() {
        return words(options.getOrDefault(ROUTES, ""), ";").stream()
                .map(rule -> {
                    String[] sides = rule.split("=", -1);
                    if (sides.length != 2 || words(sides[0], ",").isEmpty() || sides[1].isBlank()) {
                        throw wrong(ROUTES, "must be rules such as \"meta=near;data,bucket-index=far\".");
                    }
                    return new Rule(types(ROUTES, sides[0]), sides[1].strip());
                })
                .toList();
    }

    private void checkValue(String key, String value) {
        String setting = OF_TARGET.matcher(key).matches() ? key.substring(key.lastIndexOf('.') + 1) : key;
        switch (setting) {
            case ENABLED, "path-style-access" -> require(value.matches("(?i)true|false"), key, "true or false");
            case ENDPOINT, ORIGIN, "endpoint" ->
                require(isEndpoint(value), key, "a URL without a user or a query, such as https://cache.example:9000");
            case "region" -> require(value.matches("[\\w-]+"), key, "a region, such as eu-west-1");
            case POLICY -> policy();
            case WHITELIST -> types(key, value);
            case ROUTES -> rules();
            case TARGETS -> checkNames(words(value, ","));
            default -> {
                // A token may hold options of other clients.
            }
        }
    }

    private static void checkNames(List<String> names) {
        require(names.size() <= MAX_TARGETS, TARGETS, "at most " + MAX_TARGETS + " names");
        require(
                names.stream()
                        .allMatch(name ->
                                name.matches("[\\w-]{1," + MAX_NAME_LENGTH + "}") && !name.equals(Target.ORIGIN)),
                TARGETS,
                "names other than \"origin\", of up to " + MAX_NAME_LENGTH + " letters, digits, - and _");
    }

    private static void requireKnown(String key) {
        if (!KEYS.contains(key) && !OF_TARGET.matcher(key).matches()) {
            List<String> near = key.startsWith(TARGET)
                    ? SETTINGS.stream()
                            .map(setting -> key.substring(0, key.lastIndexOf('.') + 1) + setting)
                            .filter(OF_TARGET.asMatchPredicate())
                            .toList()
                    : KEYS;
            throw wrong(key, "is not known." + Nearest.hint(key, near) + " docs/caching.md lists the options.");
        }
    }

    private static boolean isEndpoint(String value) {
        try {
            URI uri = new URI(value.contains("://") ? value : "https://" + value);
            return ("http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme()))
                    && uri.getHost() != null
                    && uri.getUserInfo() == null
                    && uri.getQuery() == null;
        } catch (URISyntaxException e) {
            return false;
        }
    }

    private static Set<FileType> types(String key, String list) {
        List<String> words = words(list, ",");
        Set<FileType> named = choices(key, words, FileType.values(), "*");
        return words.contains("*") ? Set.of(FileType.values()) : named;
    }

    /** The values that the words name. The one other word that is allowed names none. */
    private static <T> Set<T> choices(String key, List<String> words, T[] values, String other) {
        List<String> allowed = Stream.concat(Arrays.stream(values).map(String::valueOf), Stream.of(other))
                .toList();
        for (String word : words) {
            if (allowed.stream().noneMatch(word::equalsIgnoreCase)) {
                throw wrong(key, "has \"" + word + "\". Use any of " + String.join(", ", allowed) + ".");
            }
        }
        return Arrays.stream(values)
                .filter(value -> words.stream().anyMatch(String.valueOf(value)::equalsIgnoreCase))
                .collect(Collectors.toUnmodifiableSet());
    }

    private static List<String> words(String list, String separator) {
        return Arrays.stream(list.split(separator, -1))
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .toList();
    }

    private static void require(boolean holds, String key, String form) {
        if (!holds) {
            throw wrong(key, "must be " + form + ".");
        }
    }

    private static InvalidTable wrong(String key, String problem) {
        return new InvalidTable("The catalog option \"" + key + "\" " + problem);
    }
}
