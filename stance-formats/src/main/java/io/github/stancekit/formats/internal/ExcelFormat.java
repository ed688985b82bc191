package io.github.stancekit.formats.internal;

import io.github.stancekit.data.RowSink;
import io.github.stancekit.data.RowSource;
import io.github.stancekit.data.TableFormat;
import io.github.stancekit.data.TableInput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Excel's {@code .xlsx} workbooks. */
public final class ExcelFormat implements TableFormat {
  /** For {@code ServiceLoader}. */
  public ExcelFormat() {}

  @Override
  public String name() {
    return "xlsx";
  }

  @Override
  public boolean recognizes(TableInput input) {
    return Zip.starts(input.head());
  }

  @Override
  public RowSource read(TableInput input) {
    return ExcelRows.open(input);
  }

  @Override
  public List<String> outputExtensions() {
    return List.of("xlsx");
  }

  @Override
  public RowSink write(OutputStream out, List<String> columns) throws IOException {
    return new ExcelSink(out, columns);
  }
}
