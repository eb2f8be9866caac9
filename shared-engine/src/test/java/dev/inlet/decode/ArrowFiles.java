package dev.inlet.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.Decimal256Vector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.LargeVarCharVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.TimeNanoVector;
import org.apache.arrow.vector.TimeStampNanoTZVector;
import org.apache.arrow.vector.UInt1Vector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ViewVarBinaryVector;
import org.apache.arrow.vector.ViewVarCharVector;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.complex.ListViewVector;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.complex.RunEndEncodedVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.compression.CompressionUtil.CodecType;
import org.apache.arrow.vector.compression.NoCompressionCodec;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** Writes Arrow with Arrow's own library. */
record ArrowFiles(BufferAllocator memory) {
    static final String LONG_TEXT = "longer than a view can hold, é ".repeat(9);

    static List<byte[]> smallOnes() throws IOException {
        try (BufferAllocator memory = new RootAllocator()) {
            ArrowFiles files = new ArrowFiles(memory);
            return List.of(
                    write(files.rareTypes(), 2, 2, true, CodecType.NO_COMPRESSION),
                    write(files.rareTypes(), 2, 1, false, CodecType.LZ4_FRAME),
                    write(files.rareTypes(), 2, 1, false, CodecType.ZSTD),
                    write(files.nested(), 1, 1, false, CodecType.NO_COMPRESSION),
                    files.changingDictionary());
        }
    }

    /** A stream of two batches with the same indexes, between which the dictionary is replaced. */
    byte[] changingDictionary() throws IOException {
        DictionaryEncoding encoding = new DictionaryEncoding(7, false, new ArrowType.Int(8, false));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (VarCharVector words = new VarCharVector("words", memory);
                UInt1Vector indexes =
                        new UInt1Vector("word", new FieldType(true, encoding.getIndexType(), encoding), memory);
                VectorSchemaRoot root = VectorSchemaRoot.of(indexes);
                ArrowWriter writer = new ArrowStreamWriter(
                        root, new MapDictionaryProvider(new Dictionary(words, encoding)), bytes)) {
            indexes.setSafe(0, 200);
            indexes.setSafe(2, 1);
            root.setRowCount(3);
            for (String prefix : List.of("a", "b")) {
                words.reset();
                IntStream.rangeClosed(0, 200).forEach(i -> words.setSafe(i, (prefix + i).getBytes(UTF_8)));
                words.setValueCount(201);
                writer.writeBatch();
            }
        }
        return bytes.toByteArray();
    }

    /** One row. */
    List<FieldVector> nested() {
        LargeListVector large = LargeListVector.empty("large", memory);
        var lists = large.getWriter();
        lists.startList();
        lists.uInt2().writeUInt2((char) 65_535);
        lists.endList();
        FixedSizeListVector pair = FixedSizeListVector.empty("pair", 2, memory);
        var pairs = pair.getWriter();
        pairs.startList();
        pairs.writeFloat4(0.5f);
        pairs.writeFloat4(-1);
        pairs.endList();
        MapVector map = MapVector.empty("map", memory, false);
        var entries = map.getWriter();
        entries.startMap();
        entries.startEntry();
        entries.key().integer().writeInt(1);
        entries.value().bit().writeBit(1);
        entries.endEntry();
        entries.endMap();
        StructVector struct = StructVector.empty("struct", memory);
        var fields = struct.getWriter();
        fields.start();
        fields.timeStampSec("at").writeTimeStampSec(-1);
        fields.end();
        ViewVarBinaryVector view = new ViewVarBinaryVector("view", memory);
        view.setSafe(0, new byte[13]);
        return List.of(large, pair, map, struct, view);
    }

    List<FieldVector> rareTypes() {
        ViewVarCharVector views = new ViewVarCharVector("view", memory);
        views.setSafe(0, "short".getBytes(UTF_8));
        views.setSafe(1, LONG_TEXT.getBytes(UTF_8));
        LargeVarCharVector large = new LargeVarCharVector("large", memory);
        large.setSafe(0, "large".getBytes(UTF_8));
        UInt8Vector unsigned = new UInt8Vector("unsigned", memory);
        unsigned.setSafe(0, -1);
        Float2Vector half = new Float2Vector("half", memory);
        half.setSafeWithPossibleTruncate(0, -1.5f);
        Decimal256Vector decimal = new Decimal256Vector("decimal", memory, 30, 2);
        decimal.setSafe(0, new BigDecimal("-12345678901234567890.12"));
        DateMilliVector date = new DateMilliVector("date", memory);
        date.setSafe(0, -86_400_000);
        TimeNanoVector time = new TimeNanoVector("time", memory);
        time.setSafe(0, 1_500_000_000);
        TimeStampNanoTZVector instant = new TimeStampNanoTZVector("instant", memory, "Asia/Tokyo");
        instant.setSafe(0, -1);
        return List.of(
                views, large, unsigned, half, decimal, date, time, instant, new NullVector("none"), listView(), runs());
    }

    private FieldVector listView() {
        ListViewVector lists = ListViewVector.empty("lists", memory);
        var writer = lists.getWriter();
        writer.allocate();
        writer.startListView();
        writer.integer().writeInt(7);
        writer.integer().writeInt(8);
        writer.endListView();
        return lists;
    }

    private FieldVector runs() {
        ArrowType int32 = new ArrowType.Int(32, true);
        Field field = new Field(
                "runs",
                FieldType.nullable(ArrowType.RunEndEncoded.INSTANCE),
                List.of(Field.notNullable("run_ends", int32), Field.nullable("values", int32)));
        RunEndEncodedVector runs = (RunEndEncodedVector) field.createVector(memory);
        ((IntVector) runs.getRunEndsVector()).setSafe(0, 2);
        ((IntVector) runs.getValuesVector()).setSafe(0, 5);
        runs.getChildrenFromFields().forEach(child -> child.setValueCount(1));
        return runs;
    }

    static byte[] write(List<FieldVector> vectors, int rows, int batches, boolean file, CodecType codec)
            throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        var channel = Channels.newChannel(bytes);
        var codecs = codec == CodecType.NO_COMPRESSION
                ? NoCompressionCodec.Factory.INSTANCE
                : CommonsCompressionFactory.INSTANCE;
        try (VectorSchemaRoot root = new VectorSchemaRoot(vectors);
                ArrowWriter writer = file
                        ? new ArrowFileWriter(root, null, channel, Map.of(), IpcOption.DEFAULT, codecs, codec)
                        : new ArrowStreamWriter(root, null, channel, IpcOption.DEFAULT, codecs, codec)) {
            root.setRowCount(rows);
            for (int i = 0; i < batches; i++) {
                writer.writeBatch();
            }
        }
        return bytes.toByteArray();
    }
}
