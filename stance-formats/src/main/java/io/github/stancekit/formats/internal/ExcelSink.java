package io.github.stancekit.formats.internal;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.RowSink;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.text.Texts;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Writes one sheet as it goes. A text is stored as a string, so it never runs as a formula. */
final class ExcelSink implements RowSink {
  /** Excel's own limits. */
  static final int ROWS = 1 << 20;

  private static final int COLUMNS = 1 << 14;
  private static final int CELL_CHARS = Short.MAX_VALUE;
  private static final double EXACT_WHOLE = 1e15;

  private static final int HELD_CHARS = 1 << 20;
  private static final int WIDEST = 70;
  private static final String CURE = "; write .parquet, .csv or .jsonl instead";

  /** What XML cannot hold, and what would be read as the escape for it. */
  private static final Pattern UNWRITABLE =
      Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x{FFFE}\\x{FFFF}]|_(?=x\\p{XDigit}{4})");

  private final Workbook book;
  private final Worksheet sheet;
  private final List<String> columns;
  private final int[] widths;
  private int row;
  private long held;

  ExcelSink(OutputStream out, List<String> columns) throws IOException {
    if (columns.size() > COLUMNS) {
      throw new BadInputException("a sheet holds only " + COLUMNS + " columns" + CURE);
    }
    this.columns = columns;
    widths = new int[columns.size()];
    book = new Workbook(out, "stancekit", null);
    sheet = book.newWorksheet("Sheet1");
    sheet.freezePane(0, 1);
    write(columns);
  }

  @Override
  public void write(List<? extends @Nullable Object> values) throws IOException {
    if (row == ROWS) {
      throw new BadInputException("a sheet holds only " + ROWS + " rows" + CURE);
    }
    if (held > HELD_CHARS) {
      sheet.flush();
      held = 0;
    }
    for (int column = 0; column < values.size(); column++) {
      Object value = values.get(column);
      if (value != null) {
        int length = put(column, value);
        held += length + 16;
        if (length + 2 > widths[column]) {
          widths[column] = length + 2;
          sheet.width(column, Math.min(WIDEST, widths[column]));
        }
      }
    }
    row++;
  }

  /** Returns about how wide the cell is. */
  private int put(int column, Object value) {
    boolean real = value instanceof Double || value instanceof Float;
    if (value instanceof Number number && (real || Math.abs(number.doubleValue()) < EXACT_WHOLE)) {
      if (Double.isFinite(number.doubleValue())) {
        sheet.value(row, column, number);
      }
    } else if (value instanceof Boolean flag) {
      sheet.value(row, column, flag);
    } else if (value instanceof LocalDate date && date.getYear() > 1900) {
      sheet.value(row, column, date);
      sheet.style(row, column).format("yyyy-mm-dd").set();
    } else {
      boolean nested = value instanceof Map || value instanceof Collection;
      return putText(column, nested ? Json.write(value) : Texts.wellFormed(value.toString()));
    }
    return 10;
  }

  private int putText(int column, String text) {
    if (text.length() > CELL_CHARS) {
      throw new BadInputException(
          "the "
              + columns.get(column)
              + " of row "
              + row
              + " has "
              + text.length()
              + " characters, and an Excel cell holds only "
              + CELL_CHARS
              + CURE);
    }
    String stored =
        UNWRITABLE
            .matcher(text)
            .replaceAll(
                found ->
                    "_x"
                        + HexFormat.of().withUpperCase().toHexDigits(found.group().charAt(0))
                        + "_");
    if (!stored.equals(stored.strip()) || stored.contains("\n")) {
      // Only a run is marked to keep its white space.
      sheet.inlineString(row, column, RichText.builder().run(stored).end().build());
    } else if (!stored.isEmpty()) {
      sheet.inlineString(row, column, stored);
    }
    return text.length();
  }

  @Override
  public void finish() throws IOException {
    book.finish();
  }
}
