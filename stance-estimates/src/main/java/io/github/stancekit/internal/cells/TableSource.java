package io.github.stancekit.internal.cells;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableOptions;
import io.github.stancekit.internal.files.AtomicFile;
import io.github.stancekit.internal.files.Spool;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A table that can be read more than once. A pipe's bytes are set aside for that. */
public final class TableSource implements AutoCloseable {
  private final @Nullable Path file;
  private final String name;
  private final Spool copy = new Spool();

  private TableSource(@Nullable Path file, String name) {
    this.file = file;
    this.name = name;
  }

  /** Takes a file, a pipe, or standard input for {@code -}. */
  public static TableSource of(Path file) {
    if (file.toString().equals("-")) {
      return of(System.in, "standard input");
    }
    if (!AtomicFile.isPipe(file)) {
      return new TableSource(file, file.toString());
    }
    try (InputStream bytes = new FileInputStream(file.toFile())) {
      return of(bytes, file.toString());
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file + ": " + e, e);
    }
  }

  /** Reads a stream to its end, and leaves it open. */
  public static TableSource of(InputStream bytes, String name) {
    TableSource source = new TableSource(null, name);
    try {
      bytes.transferTo(source.copy);
      return source;
    } catch (IOException e) {
      source.close();
      throw new BadInputException("cannot copy " + name + " to a temporary file: " + e, e);
    }
  }

  /** Gives the table to whichever of a reader's two methods fits. */
  public <T> T read(Function<Path, T> byPath, BiFunction<InputStream, String, T> byStream) {
    return file == null ? byStream.apply(copy.from(0), name) : byPath.apply(file);
  }

  public Table open(TableOptions options, String... expected) {
    return read(
        path -> Table.open(path, options, expected),
        (bytes, source) -> Table.open(bytes, source, options, expected));
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(copy);
  }
}
