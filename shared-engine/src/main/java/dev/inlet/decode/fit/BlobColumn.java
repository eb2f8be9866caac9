package dev.inlet.decode.fit;

import dev.inlet.decode.Payloads;
import dev.inlet.decode.spell.Words;
import dev.inlet.decode.value.Limits;
import dev.inlet.decode.value.Misfit;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Scalar.Kind;
import dev.inlet.rows.BlobCell;
import dev.inlet.table.BlobColumns.Input;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.paimon.types.DataType;

/** Takes a payload as a binary column would, or a path, descriptor or view, and gathers {@link BlobCell}s. */
final class BlobColumn extends BinaryColumn {
    /** What following a pointer counts for, so that a batch makes a few hundred requests at most. */
    private static final int POINTER_BYTES = 16 * 1024;

    /** Past this, a record with many small payloads leaves the rest where they lie. */
    private static final int ROOMY_BYTES = 16 * Limits.MB;

    private final Fitting fitting;

    BlobColumn(DataType type, Place place) {
        super(type, place, Integer.MAX_VALUE);
        this.fitting = place.fitting();
    }

    @Override
    boolean convert(Scalar value) {
        Payloads payloads = fitting.payloads;
        if (payloads == null) {
            // Nobody writes these rows, and a blank is no cell that a writer would take.
            addBlank();
            return true;
        }
        if (payloads.inputOf(place.name()) != Input.PATH) {
            return super.convert(value);
        }
        if (Words.isNull(value) || !(value.isSpelled() || value.kind == Kind.BYTES)) {
            return false;
        }
        keep(value.bytes, value.from, value.to);
        return true;
    }

    @Override
    void keep(byte[] bytes, int from, int to) {
        Payloads payloads = fitting.payloads;
        byte[] cell = payloads == null || payloads.inputOf(place.name()) == Input.BYTES
                ? BlobCell.held(bytes, from, to)
                : follow(payloads, ByteBuffer.wrap(Arrays.copyOfRange(bytes, from, to)));
        add(cell, 0, cell.length);
    }

    private byte[] follow(Payloads payloads, ByteBuffer value) {
        fitting.remoteBytes += POINTER_BYTES;
        try {
            byte[] cell = payloads.follow(
                    new Payloads.Pointer(fitting.file, place.name(), value), fitting.bytes < ROOMY_BYTES);
            fitting.remoteBytes +=
                    BlobCell.isRemote(cell) ? BlobCell.asRemote(cell).length() : 0;
            return cell;
        } catch (Misfit misfit) {
            if (fitting.unfollowed == null) {
                fitting.unfollowed = misfit.in(place.name());
            }
            return new byte[0];
        }
    }
}
