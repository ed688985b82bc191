package io.github.stancekit.formats.internal;

import com.google.common.collect.AbstractIterator;
import io.github.stancekit.internal.limits.Limits;
import io.github.stancekit.internal.limits.RowBudget;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The lines of one sheet, with each cell as text. A line that the sheet skips comes as empty. */
final class ExcelLines extends AbstractIterator<List<String>> implements Closeable {
  private final ExcelBook book;
  private final XmlPart xml;
  private final Consumer<String> warn;

  /** The line that was read last, until the empty ones before it have been given. */
  private @Nullable List<String> held;

  private long heldNumber;
  private long given;

  ExcelLines(ExcelBook book, ExcelBook.Sheet sheet, Consumer<String> warn) throws IOException {
    this.book = book;
    this.warn = warn;
    xml = book.open(sheet.part());
  }

  @Override
  protected @Nullable List<String> computeNext() {
    try {
      while (held == null) {
        xml.startRow();
        if (!xml.nextBefore("sheetData")) {
          return endOfData();
        }
        if (xml.is("row")) {
          String number = xml.attribute("r");
          heldNumber =
              number.isEmpty() ? given + 1 : Math.min(Long.parseLong(number), ExcelSink.ROWS);
          held = cells();
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (++given < heldNumber) {
      return List.of();
    }
    List<String> line = held;
    held = null;
    return line;
  }

  private List<String> cells() throws IOException {
    List<String> cells = new ArrayList<>();
    long chars = 0;
    for (int column = -1; xml.nextBefore("row"); ) {
      if (!xml.is("c")) {
        continue;
      }
      column = column(xml.attribute("r"), column + 1);
      String cell = cell();
      chars += cell.length();
      if (chars > Limits.ROW_CHARS || column >= Limits.COLUMNS) {
        throw new RowBudget.TooLong();
      }
      if (!cell.isEmpty()) {
        while (cells.size() <= column) {
          cells.add("");
        }
        cells.set(column, cell);
      }
    }
    return cells;
  }

  /** Reads the letters of a reference such as AB12. */
  private static int column(String reference, int usual) {
    int column = 0;
    for (int i = 0; i < Math.min(4, reference.length()) && reference.charAt(i) >= 'A'; i++) {
      column = 26 * column + Character.toUpperCase(reference.charAt(i)) - 'A' + 1;
    }
    return column == 0 ? usual : column - 1;
  }

  private String cell() throws IOException {
    String type = xml.attribute("t");
    String style = xml.attribute("s");
    String formula = null;
    String value = "";
    while (xml.nextBefore("c")) {
      if (xml.is("v")) {
        value = xml.text();
      } else if (xml.is("f")) {
        formula = xml.text();
      } else if (xml.is("is")) {
        value = xml.runs("is");
      }
    }
    // Libraries store a text that starts with "=" as a formula, with no value or a 0 in its place.
    if (formula != null
        && !type.equals("str")
        && (value.isEmpty() || (book.uncalculated && value.equals("0")))) {
      warn.accept(
          "a formula has no value yet and is read as written; to work it out, open the file in Excel and save it");
      return "=" + formula;
    }
    if (formula != null && type.equals("e")) {
      warn.accept("a formula that gave an error is read as an empty cell");
      return "";
    }
    return value.isEmpty() ? "" : typed(type, value, style);
  }

  private String typed(String type, String value, String style) throws IOException {
    return switch (type) {
      case "s" -> book.strings.get(Long.parseLong(value.strip()));
      case "b" -> value.equals("0") ? "false" : "true";
      case "", "n" -> {
        int index = style.isEmpty() ? 0 : Integer.parseInt(style);
        yield (index < book.styles.size() ? book.styles.get(index) : NumberStyle.PLAIN)
            .text(value.strip(), book.from1904);
      }
      default -> value;
    };
  }

  @Override
  public void close() throws IOException {
    xml.close();
  }
}
