package dev.inlet.paimon.catalog;

import dev.inlet.port.CatalogAccess;
import dev.inlet.port.Outage;
import dev.inlet.table.InvalidTable;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The client of a catalog's server. It connects at the first call, and again when a secret has changed. Its errors
 * leave without their causes, whose messages may quote a password.
 */
final class Server<C> {
    interface Call<C, T> {
        T on(C client) throws Exception;
    }

    private final String name;
    private final CatalogAccess access;
    private final Function<Map<String, String>, C> connect;
    private final Consumer<C> disconnect;
    private @Nullable C client;
    private Map<String, String> connectedWith = Map.of();

    Server(String name, CatalogAccess access, Function<Map<String, String>, C> connect, Consumer<C> disconnect) {
        this.name = name;
        this.access = access;
        this.connect = connect;
        this.disconnect = disconnect;
    }

    /** {@code what} completes "Cannot …". Any error is an outage. */
    <T> T ask(String what, Call<C, T> call) {
        return change(what, root -> false, call);
    }

    /** Like {@link #ask}, except for the errors by which the server says that it will never make this change. */
    <T> T change(String what, Predicate<Throwable> isRefusal, Call<C, T> call) {
        C connected;
        try {
            connected = client();
        } catch (RuntimeException error) {
            throw outage(what, error);
        }
        try {
            return call.on(connected);
        } catch (InvalidTable refusal) {
            throw refusal;
        } catch (Exception error) {
            if (Outage.behind(error).isEmpty() && isRefusal.test(Definitions.rootOf(error))) {
                throw new InvalidTable("The " + name + " refuses to " + what + ": " + reasonOf(error));
            }
            throw outage(what, error);
        }
    }

    synchronized void close() {
        C open = client;
        client = null;
        if (open != null) {
            disconnect.accept(open);
        }
    }

    private synchronized C client() {
        Map<String, String> options = access.current();
        if (client == null || !options.equals(connectedWith)) {
            close();
            client = connect.apply(options);
            connectedWith = options;
        }
        return Objects.requireNonNull(client);
    }

    private Outage outage(String what, Exception error) {
        if (error instanceof InterruptedException) {
            Thread.currentThread().interrupt();
        }
        String where = access.written().containsKey("uri")
                ? " at " + access.redact(access.written().get("uri"))
                : "";
        return Outage.behind(error)
                .orElseGet(
                        () -> new Outage("Cannot " + what + " in the " + name + where + ": " + reasonOf(error), null));
    }

    /** Some clients put a whole stack trace into the message. */
    private String reasonOf(Exception error) {
        Throwable root = Definitions.rootOf(error);
        return access.redact(Objects.toString(root.getMessage(), root.toString()))
                .lines()
                .findFirst()
                .orElse("");
    }
}
