package io.github.stancekit.data;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that a {@link TableFormat} finds in one input. {@link TableInput#row} makes each. */
public interface RowSource extends Closeable {
  /** Returns the header, or by default nothing, for rows that name their own columns. */
  default List<String> columns() {
    return List.of();
  }

  /** Returns the next row, or null at the end. */
  @Nullable Row next() throws IOException;

  /** Frees what the source holds. The input itself is closed for it. */
  @Override
  default void close() throws IOException {}
}
