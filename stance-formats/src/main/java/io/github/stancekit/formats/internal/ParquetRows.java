package io.github.stancekit.formats.internal;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Throwables;
import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.RowSource;
import io.github.stancekit.data.TableInput;
import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.io.function.Uncheck;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet file. A nested column comes as JSON, which a dotted path reaches into. */
final class ParquetRows implements RowSource {
  private static final int BUFFER_BYTES = 4 << 20;

  private final TableInput input;
  private final ParquetFileReader file;
  private final FileMetaData about;
  private final List<String> columns;
  private final JsonNode features;
  private @Nullable PageReadStore group;
  private @Nullable RecordReader<Group> records;
  private long leftInGroup;
  private long line;

  /**
   * The reader loads a whole row group, and pandas puts a million articles in one. Past an eighth
   * of the heap, its buffers lie in temporary files. Java cannot free those, so all readers share
   * them.
   */
  private static final class Buffers extends HeapByteBufferAllocator {
    private static final Queue<ByteBuffer> FREE = new ConcurrentLinkedQueue<>();
    private long room = Runtime.getRuntime().maxMemory() / 8;

    @Override
    public ByteBuffer allocate(int size) {
      if (size != BUFFER_BYTES || room > size) {
        room -= size;
        return super.allocate(size);
      }
      ByteBuffer spare = FREE.poll();
      return spare != null ? spare.clear() : Uncheck.get(Buffers::mapped);
    }

    private static ByteBuffer mapped() throws IOException {
      Path name = Files.createTempFile("stancekit-", ".tmp");
      try (FileChannel spare = FileChannel.open(name, READ, WRITE, DELETE_ON_CLOSE)) {
        return spare.map(FileChannel.MapMode.READ_WRITE, 0, BUFFER_BYTES);
      }
    }

    @Override
    public void release(ByteBuffer buffer) {
      if (buffer.isDirect()) {
        FREE.add(buffer);
      } else {
        room += buffer.capacity();
      }
    }
  }

  ParquetRows(TableInput input) {
    this.input = input;
    ParquetReadOptions options =
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new ParquetCodecs(CompressionCodecName.UNCOMPRESSED))
            .withAllocator(new Buffers())
            .withMaxAllocationInBytes(BUFFER_BYTES)
            .usePageChecksumVerification(true)
            .build();
    try {
      file = ParquetFileReader.open(new LocalInputFile(input.path()), options);
      about = file.getFileMetaData();
      features =
          Json.parse(about.getKeyValueMetaData().getOrDefault("huggingface", "{}"), "its metadata")
              .at("/info/features");
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      throw damaged(e);
    }
    columns = about.getSchema().getFields().stream().map(Type::getName).toList();
  }

  private BadInputException damaged(Throwable e) {
    Throwable root = Throwables.getRootCause(e);
    return new BadInputException(
        input.name()
            + (root instanceof BadInputException
                ? ": " + root.getMessage()
                : " is a Parquet file that is encrypted, cut short or damaged; copy or write it again")
            + (root instanceof OutOfMemoryError ? ", or give Java more memory" : ""),
        e);
  }

  @Override
  public List<String> columns() {
    return columns;
  }

  @Override
  public @Nullable Row next() {
    try {
      if (records == null || leftInGroup == 0) {
        releaseGroup();
        group = file.readNextRowGroup();
        if (group == null) {
          return null;
        }
        leftInGroup = group.getRowCount();
        records =
            new ColumnIOFactory(about.getCreatedBy())
                .getColumnIO(about.getSchema())
                .getRecordReader(group, new GroupRecordConverter(about.getSchema()));
      }
      leftInGroup--;
      Group record = records.read();
      List<@Nullable Object> values = new ArrayList<>();
      for (String column : columns) {
        values.add(named(ParquetValues.field(record, values.size()), features.path(column)));
      }
      return input.row(columns, values, ++line);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      throw damaged(e);
    }
  }

  /** The Hub stores a class label as its place in a list of names, or as -1 for none. */
  private static @Nullable Object named(@Nullable Object value, JsonNode feature) {
    if (value instanceof List<?> items && feature.has("feature")) {
      return items.stream().map(item -> named(item, feature.path("feature"))).toList();
    }
    return value instanceof Number place && feature.has("names")
        ? feature.path("names").path(place.intValue()).textValue()
        : value;
  }

  private void releaseGroup() {
    records = null;
    if (group != null) {
      group.close();
      group = null;
    }
  }

  @Override
  public void close() throws IOException {
    releaseGroup();
    file.close();
  }
}
