package io.github.stancekit.formats.internal;

import static org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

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
import java.util.Objects;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/**
 * Sets the rows aside, since a column's type is known only from all of them, and then writes them.
 */
final class ParquetSink implements RowSink {
  private static final long ROW_GROUP_BYTES = 16 << 20;

  private final OutputStream out;
  private final List<String> columns;

  /** Each column's type so far. Texts are BINARY, and only dates are INT32. */
  private final @Nullable PrimitiveTypeName[] kinds;

  private final Spool spool = new Spool();
  private final DataOutputStream cells = new DataOutputStream(new BufferedOutputStream(spool));
  private long rows;

  ParquetSink(OutputStream out, List<String> columns) {
    this.out = out;
    this.columns = columns;
    kinds = new PrimitiveTypeName[columns.size()];
  }

  @Override
  public void write(List<? extends @Nullable Object> values) throws IOException {
    for (int i = 0; i < kinds.length; i++) {
      Object value = values.get(i);
      if (value == null || (value instanceof Number n && !Double.isFinite(n.doubleValue()))) {
        cells.writeInt(-1);
        continue;
      }
      kinds[i] = kind(value, kinds[i]);
      boolean nested = value instanceof Map || value instanceof Collection;
      byte[] text =
          (nested ? Json.write(value) : Texts.wellFormed(value.toString()))
              .getBytes(StandardCharsets.UTF_8);
      cells.writeInt(text.length);
      cells.write(text);
    }
    rows++;
  }

  private static PrimitiveTypeName kind(Object value, @Nullable PrimitiveTypeName earlier) {
    if (value instanceof Number && earlier != BINARY && earlier != BOOLEAN && earlier != INT32) {
      return earlier != DOUBLE && (value instanceof Integer || value instanceof Long)
          ? INT64
          : DOUBLE;
    }
    PrimitiveTypeName own =
        value instanceof Boolean ? BOOLEAN : value instanceof LocalDate ? INT32 : BINARY;
    return earlier == null || earlier == own ? own : BINARY;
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
      PrimitiveTypeName kind = Objects.requireNonNullElse(kinds[i], BINARY);
      schema.addField(
          Types.optional(kind)
              .as(kind == BINARY ? stringType() : kind == INT32 ? dateType() : null)
              .named(columns.get(i)));
    }
    return schema.named("rows");
  }

  private void add(Group record, int column, Binary text) {
    switch (Objects.requireNonNull(kinds[column])) {
      case INT64 -> record.add(column, Long.parseLong(text.toStringUsingUTF8()));
      case DOUBLE -> record.add(column, Double.parseDouble(text.toStringUsingUTF8()));
      case BOOLEAN -> record.add(column, Boolean.parseBoolean(text.toStringUsingUTF8()));
      case INT32 ->
          record.add(column, (int) LocalDate.parse(text.toStringUsingUTF8()).toEpochDay());
      default -> record.add(column, text);
    }
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
