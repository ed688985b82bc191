package io.github.stancekit.cli;

import com.google.common.base.Strings;
import io.github.stancekit.data.TableWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints rows in any form. Close it to print what a table has held back. */
final class RowPrinter implements AutoCloseable {
  /** A table's column widths are set by its first rows, so that a long one still streams. */
  private static final int SIZING_ROWS = 50;

  private static final int WIDEST = 70;

  private final @Nullable TableWriter writer;
  private final List<List<String>> held = new ArrayList<>();
  private final int[] widths;
  private long rows;

  /** Prints to standard output. A table leaves out the cells past its last column. */
  RowPrinter(FormatOptions.Form form, List<String> columns) {
    writer =
        form == FormatOptions.Form.TABLE
            ? null
            : TableWriter.to(Console.out(), TableWriter.Format.valueOf(form.name()), columns);
    widths = new int[columns.size()];
    if (writer == null) {
      hold(columns);
    }
  }

  RowPrinter(TableWriter file) {
    writer = file;
    widths = new int[0];
  }

  void row(List<? extends @Nullable Object> values) {
    if (writer != null) {
      writer.row(values);
      return;
    }
    hold(values);
    if (rows > SIZING_ROWS) {
      close();
    }
  }

  private void hold(List<? extends @Nullable Object> values) {
    List<String> cells = values.stream().map(RowPrinter::cell).toList();
    for (int i = 0; i < widths.length && rows <= SIZING_ROWS; i++) {
      widths[i] = Math.max(widths[i], Math.min(WIDEST, cells.get(i).length()));
    }
    held.add(cells);
    rows++;
  }

  private static String cell(@Nullable Object value) {
    if (value instanceof Double number) {
      return String.format(Locale.ROOT, "%.3f", number);
    }
    if (value instanceof Collection<?> items) {
      return items.stream().map(RowPrinter::cell).collect(Collectors.joining(" | "));
    }
    // Control characters in a text must not drive the terminal.
    return Objects.toString(value, "").replaceAll("\\p{Cc}+", " ");
  }

  @Override
  public void close() {
    for (List<String> cells : held) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        line.append(Strings.padEnd(cells.get(i), widths[i], ' ')).append("  ");
      }
      Console.println(line.toString().stripTrailing());
    }
    held.clear();
  }
}
