package dev.inlet.functions;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlet.host.Invocation;
import dev.inlet.port.Hint;

/** The commit function: publishes a table's prepared batches. */
public final class CommitHandler extends Handler {
    @Override
    boolean isWaitedFor() {
        return true;
    }

    @Override
    JsonNode handle(JsonNode event, Deployment deployment, Invocation invocation) {
        return new Delivery(event, deployment, invocation).work(hint -> hint instanceof Hint.Commit);
    }
}
