package dev.inlet.paimon.cache;

import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the options come to: the operations that may use a target, and the target of each type that has one. */
public record Routes(Set<Operation> policy, Map<FileType, Target> targets) {
    /** The target of a request, or empty for the origin. */
    public Optional<Target> targetOf(Operation operation, String key, FileNames names) {
        return policy.contains(operation) ? names.typeOf(key).map(targets::get) : Optional.empty();
    }

    public boolean routeNothing() {
        return policy.isEmpty() || targets.isEmpty();
    }

    /** The same routes for the contents of files alone: whether a file exists, and its status, come from the origin. */
    public Routes forContents() {
        return new Routes(
                Set.copyOf(policy.stream()
                        .filter(operation -> operation == Operation.READ || operation == Operation.WRITE)
                        .toList()),
                targets);
    }
}
