package io.github.stancekit.data;

import io.github.stancekit.BadInputException;
import io.github.stancekit.StanceException;
import io.github.stancekit.internal.files.AtomicFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/** A table on its way to a file, in the format that the name ends with. It appears when whole. */
final class TableFile implements AutoCloseable {
  private final Path path;
  private final AtomicFile file;
  private final OutputStream out;
  private final RowSink sink;

  TableFile(Path path, List<String> columns) {
    this.path = path;
    TableFormat format = TableFormat.forOutput(path);
    file = new AtomicFile(path);
    OutputStream opened = null;
    try {
      opened = file.openAsNamed();
      out = opened;
      sink = format.write(CloseShieldOutputStream.wrap(out), columns);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(opened);
      file.close();
      throw failure(path, e);
    }
  }

  void row(List<? extends @Nullable Object> values) {
    try {
      sink.write(values);
    } catch (IOException | BadInputException e) {
      throw failure(path, e);
    }
  }

  void commit() {
    try {
      sink.finish();
      out.close();
      file.commitOutput(fresh -> OldTable.requireNoLoss(path, fresh));
    } catch (IOException e) {
      throw failure(path, e);
    }
  }

  private static StanceException failure(Path path, Exception e) {
    String message = "cannot write " + path + ": " + e.getMessage();
    return e instanceof BadInputException
        ? new BadInputException(message, e)
        : new StanceException(message, e);
  }

  /** Discards the table unless it was committed. */
  @Override
  public void close() {
    IOUtils.closeQuietly(sink, out);
    file.close();
  }
}
