package io.github.stancekit.formats.internal;

import io.github.stancekit.data.RowSink;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.files.Spool;
import io.github.stancekit.internal.text.Texts;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/**
 * Sets the rows aside, since a column's type is known only from all of them, and then writes them.
 */
final class ParquetSink implements RowSink {
  private static final long ROW_GROUP_BYTES = 16 << 20;

  private enum Kind {
    TEXT(PrimitiveTypeName.BINARY),
    WHOLE(PrimitiveTypeName.INT64),
    REAL(PrimitiveTypeName.DOUBLE),
    FLAG(PrimitiveTypeName.BOOLEAN),
    DATE(PrimitiveTypeName.INT32);

    private final PrimitiveTypeName stored;

    Kind(PrimitiveTypeName stored) {
      this.stored = stored;
    }

    static Kind of(Object value) {
      if (value instanceof Integer || value instanceof Long) {
        return WHOLE;
      }
      if (value instanceof Number) {
        return REAL;
      }
      return value instanceof Boolean ? FLAG : value instanceof LocalDate ? DATE : TEXT;
    }

    Kind with(@Nullable Kind other) {
      if (other == null || other == this) {
        return this;
      }
      return List.of(WHOLE, REAL).containsAll(List.of(this, other)) ? REAL : TEXT;
    }
  }

  private final OutputStream out;
  private final List<String> columns;
  private final @Nullable Kind[] kinds;
  private final Spool spool = new Spool();
  private final DataOutputStream cells = new DataOutputStream(new BufferedOutputStream(spool));
  private long rows;

  ParquetSink(OutputStream out, List<String> columns) {
    this.out = out;
    this.columns = columns;
    kinds = new Kind[columns.size()];
  }

  @Override
  public void write(List<? extends @Nullable Object> values) throws IOException {
    for (int i = 0; i < kinds.length; i++) {
      Object value = values.get(i);
      if (value == null || (value instanceof Number n && !Double.isFinite(n.doubleValue()))) {
        cells.writeInt(-1);
        continue;
      }
      kinds[i] = Kind.of(value).with(kinds[i]);
      boolean nested = value instanceof Map || value instanceof Collection;
      byte[] text =
          (nested ? Json.write(value) : Texts.wellFormed(value.toString()))
              .getBytes(StandardCharsets.UTF_8);
      cells.writeInt(text.length);
      cells.write(text);
    }
    rows++;
  }

  private Kind kind(int column) {
    Kind kind = kinds[column];
    return kind == null ? Kind.TEXT : kind;
  }

  @Override
  public void finish() throws IOException {
    cells.flush();
    Path file = Files.createTempFile("stancekit-", ".tmp");
    try {
      writeTo(file);
      Files.copy(file, out);
    } finally {
      Files.delete(file);
    }
  }

  private void writeTo(Path file) throws IOException {
    MessageType schema = schema();
    DataInputStream in = new DataInputStream(new BufferedInputStream(spool.from(0), 1 << 16));
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
            .withConf(new PlainParquetConfiguration())
            .withType(schema)
            .withRowGroupSize(ROW_GROUP_BYTES)
            .withMinRowCountForPageSizeCheck(1)
            .withMaxRowCountForPageSizeCheck(100)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .build()) {
      for (long row = 0; row < rows; row++) {
        Group record = new SimpleGroup(schema);
        for (int i = 0; i < kinds.length; i++) {
          int length = in.readInt();
          if (length >= 0) {
            add(record, i, Binary.fromConstantByteArray(in.readNBytes(length)));
          }
        }
        writer.write(record);
      }
    }
  }

  private MessageType schema() {
    Types.MessageTypeBuilder schema = Types.buildMessage();
    for (int i = 0; i < kinds.length; i++) {
      LogicalTypeAnnotation meaning =
          kind(i) == Kind.TEXT
              ? LogicalTypeAnnotation.stringType()
              : kind(i) == Kind.DATE ? LogicalTypeAnnotation.dateType() : null;
      schema.addField(Types.optional(kind(i).stored).as(meaning).named(columns.get(i)));
    }
    return schema.named("rows");
  }

  private void add(Group record, int column, Binary text) {
    switch (kind(column)) {
      case TEXT -> record.add(column, text);
      case WHOLE -> record.add(column, Long.parseLong(text.toStringUsingUTF8()));
      case REAL -> record.add(column, Double.parseDouble(text.toStringUsingUTF8()));
      case FLAG -> record.add(column, Boolean.parseBoolean(text.toStringUsingUTF8()));
      case DATE -> record.add(column, (int) LocalDate.parse(text.toStringUsingUTF8()).toEpochDay());
    }
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
