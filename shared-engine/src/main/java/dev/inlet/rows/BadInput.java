package dev.inlet.rows;

/** A file cannot be loaded as it is. Trying again would give the same fault. */
public final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Fault fault;

    private final boolean cumulative;

    public BadInput(Fault fault) {
        this(fault, false);
    }

    private BadInput(Fault fault, boolean cumulative) {
        super(fault.problem());
        this.fault = fault;
        this.cumulative = cumulative;
    }

    /** A limit is passed by all that one writer has been given, so the file is at fault only if it was the first. */
    public static BadInput cumulative(Fault fault) {
        return new BadInput(fault, true);
    }

    /** The same error, with more said of where it is. */
    public BadInput placed(Fault fuller) {
        return new BadInput(fuller, cumulative);
    }

    public boolean isCumulative() {
        return cumulative;
    }

    public Fault fault() {
        return fault;
    }
}
