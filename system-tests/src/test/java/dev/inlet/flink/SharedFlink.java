package dev.inlet.flink;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Fills a parameter of the type {@link FlinkJvm}. The first test that has one starts it, and the run's end stops it. */
final class SharedFlink implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == FlinkJvm.class;
    }

    @Override
    public FlinkJvm resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .getOrComputeIfAbsent(FlinkJvm.class, key -> start(), FlinkJvm.class);
    }

    private static FlinkJvm start() {
        try {
            return new FlinkJvm();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
