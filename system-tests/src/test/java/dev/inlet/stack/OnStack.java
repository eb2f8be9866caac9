package dev.inlet.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.table.TableName;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Gives each test the shared stack and a table named after the test, and checks its calls against the roles. */
@ResourceLock("stack")
abstract class OnStack {
    LocalStack stack;
    StackTable table;

    @RegisterExtension
    final BeforeEachCallback start = context -> {
        stack = context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .getOrComputeIfAbsent(LocalStack.class, key -> startStack(), LocalStack.class);
        table = new StackTable(
                stack, new TableName("test", context.getRequiredTestMethod().getName()));
    };

    @AfterEach
    void everyCallWasWithinItsRole() {
        if (stack != null) {
            stack.control.resume();
            assertThat(stack.newDenials()).isEmpty();
        }
    }

    private static LocalStack startStack() {
        try {
            return new LocalStack();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
