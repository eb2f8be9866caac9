package dev.inlet.paimon.rewrite;

import java.util.Optional;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.predicate.Predicate;
import org.apache.paimon.types.RowType;

/** Says which rows a statement changes. */
public interface RowFilter {
    /** The columns that it looks at; at least one. */
    RowType columns();

    /** True for at least the selected rows, so that Paimon can skip files and pages. */
    Optional<Predicate> pushdown();

    /** Takes a row of any type that has {@link #columns}. */
    boolean selects(InternalRow row, RowType type);
}
