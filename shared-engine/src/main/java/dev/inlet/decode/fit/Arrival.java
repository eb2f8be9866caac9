package dev.inlet.decode.fit;

import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Sink;

/** Reports that a value has come, whatever it is, and keeps nothing. */
final class Arrival extends Sink {
    private final Runnable report;

    Arrival(Runnable report) {
        this.report = report;
    }

    @Override
    public void scalar(Scalar value) {
        report.run();
    }

    @Override
    public Elements list() {
        report.run();
        return DISCARD.list();
    }

    @Override
    public Fields object() {
        report.run();
        return DISCARD.object();
    }
}
