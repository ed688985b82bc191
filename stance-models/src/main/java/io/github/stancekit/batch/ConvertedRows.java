package io.github.stancekit.batch;

import com.fasterxml.jackson.core.type.TypeReference;
import io.github.stancekit.BadInputException;
import io.github.stancekit.StanceException;
import io.github.stancekit.data.RowSink;
import io.github.stancekit.data.TableFormat;
import io.github.stancekit.internal.files.AtomicFile;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.files.Spool;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Predictions bound for a format that cannot be continued, such as Excel. The partial file holds
 * each row as a JSON list, from which a resumed run fills the format again.
 */
final class ConvertedRows implements Closeable {
  private final Path destination;
  private final PartialFile journal;
  private final Spool bytes = new Spool();
  private final RowSink sink;

  ConvertedRows(Path destination, List<String> columns, PartialFile journal) throws IOException {
    this.destination = destination;
    this.journal = journal;
    sink = TableFormat.forOutput(destination).write(CloseShieldOutputStream.wrap(bytes), columns);
    BufferedReader earlier = journal.kept();
    for (String line = earlier.readLine(); line != null; line = earlier.readLine()) {
      sink.write(Json.mapper().readValue(line, new TypeReference<List<@Nullable Object>>() {}));
    }
  }

  void row(List<@Nullable Object> values) {
    try {
      sink.write(values);
      journal.writer().write(Json.write(values) + "\n");
    } catch (BadInputException e) {
      throw new BadInputException("cannot write " + destination + ": " + e.getMessage(), e);
    } catch (IOException e) {
      throw new StanceException("cannot write " + destination + ": " + e, e);
    }
  }

  void commit() throws IOException {
    sink.finish();
    AtomicFile.copy(bytes.from(0), destination);
  }

  @Override
  public void close() throws IOException {
    try (bytes) {
      sink.close();
    }
  }
}
