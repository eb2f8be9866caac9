package dev.inlet.functions;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlet.host.Invocation;
import dev.inlet.ledger.Batch;
import dev.inlet.port.Hint;

/** The write function: admits uploads, claims batches and converts parts. */
public final class WriteHandler extends Handler {
    @Override
    boolean isWaitedFor() {
        return true;
    }

    @Override
    JsonNode handle(JsonNode event, Deployment deployment, Invocation invocation) {
        return new Delivery(event, deployment, invocation)
                .work(hint -> !(hint instanceof Hint.Commit) && !Batch.isOfCompaction(hint));
    }
}
