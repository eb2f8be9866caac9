package dev.inlet.paimon.iceberg;

import org.apache.paimon.table.SpecialFields;

/** The field ids that Paimon writes for the insides of collections, by the nearest named field and the depth below it. */
public final class CollectionIds {
    private CollectionIds() {}

    public static int element(int fieldId, int depth) {
        return SpecialFields.getArrayElementFieldId(fieldId, depth);
    }

    public static int key(int fieldId, int depth) {
        return SpecialFields.getMapKeyFieldId(fieldId, depth);
    }

    public static int value(int fieldId, int depth) {
        return SpecialFields.getMapValueFieldId(fieldId, depth);
    }
}
