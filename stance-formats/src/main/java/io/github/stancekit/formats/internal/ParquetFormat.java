package io.github.stancekit.formats.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.stancekit.data.RowSink;
import io.github.stancekit.data.RowSource;
import io.github.stancekit.data.TableFormat;
import io.github.stancekit.data.TableInput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Apache Parquet files. */
public final class ParquetFormat implements TableFormat {
  /** For {@code ServiceLoader}. */
  public ParquetFormat() {}

  @Override
  public String name() {
    return "parquet";
  }

  @Override
  public boolean recognizes(TableInput input) {
    String head = new String(input.head(), ISO_8859_1);
    // A header of text may start with these letters too, but has no control character next.
    return head.startsWith("PAR1")
        && (head.length() == 4 || head.charAt(4) == 0x15 || head.indexOf(0) > 0);
  }

  @Override
  public RowSource read(TableInput input) {
    return new ParquetRows(input);
  }

  @Override
  public List<String> outputExtensions() {
    return List.of("parquet");
  }

  @Override
  public RowSink write(OutputStream out, List<String> columns) throws IOException {
    return new ParquetSink(out, columns);
  }
}
