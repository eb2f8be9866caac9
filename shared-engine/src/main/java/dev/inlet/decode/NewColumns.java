package dev.inlet.decode;

/** The file has columns that the table lacks, or values for which an inferred type must widen, and {@code inlet.new-columns} says to add them. */
public final class NewColumns extends RuntimeException {
    private static final long serialVersionUID = 1;

    public NewColumns() {
        super("The file has columns that the table lacks");
    }
}
