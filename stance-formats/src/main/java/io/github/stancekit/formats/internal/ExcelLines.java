package io.github.stancekit.formats.internal;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.Uncheck;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellRangeAddress;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** The lines of one sheet, with each cell as text. A line that the sheet skips comes as empty. */
final class ExcelLines extends AbstractIterator<List<String>> {
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  private final ExcelBook book;
  private final PeekingIterator<Row> rows;
  private final Map<Integer, List<CellRangeAddress>> merges;
  private final Map<CellRangeAddress, String> merged = new HashMap<>();
  private final Map<Integer, NumberStyle> styles = new HashMap<>();
  private final Consumer<String> warn;
  private int line = -1;

  /** The stream of rows is closed with the book. */
  ExcelLines(
      ExcelBook book,
      Sheet sheet,
      Map<Integer, List<CellRangeAddress>> merges,
      Consumer<String> warn)
      throws IOException {
    this.book = book;
    this.merges = merges;
    this.warn = warn;
    rows = Iterators.peekingIterator(sheet.openStream().iterator());
  }

  @Override
  protected @Nullable List<String> computeNext() {
    if (!rows.hasNext()) {
      return endOfData();
    }
    List<String> cells = new ArrayList<>();
    if (++line + 1 >= Math.min(rows.peek().getRowNum(), ExcelSink.ROWS)) {
      for (Cell cell : rows.next()) {
        put(cells, cell == null ? 0 : cell.getColumnIndex(), cell == null ? "" : text(cell));
      }
    }
    // A merged value is in each of its rows. One across columns, as a title is, stays in the first.
    merged.keySet().removeIf(range -> range.getLastRow() < line);
    if (!cells.isEmpty()) {
      merged.forEach((range, value) -> put(cells, range.getFirstColumn(), value));
    }
    for (CellRangeAddress range : merges.getOrDefault(line, List.of())) {
      merged.put(
          range, range.getFirstColumn() < cells.size() ? cells.get(range.getFirstColumn()) : "");
    }
    return cells;
  }

  private static void put(List<String> cells, int column, String value) {
    if (!value.isEmpty()) {
      cells.addAll(Collections.nCopies(Math.max(0, column + 1 - cells.size()), ""));
      cells.set(column, value);
    }
  }

  private String text(Cell cell) {
    String stored = Objects.requireNonNullElse(cell.getRawValue(), "");
    // Libraries store a text that starts with "=" as a formula, with no value or a 0 in its place.
    if (cell.getFormula() != null
        && (cell.getRawValue() == null || (book.uncalculated && stored.matches("0?")))) {
      warn.accept(
          "a formula has no value yet and is read as written; to work it out, open the file in Excel and save it");
      return "=" + cell.getFormula();
    }
    if (cell.getValue() instanceof BigDecimal) {
      return styles
          .computeIfAbsent(
              cell.getDataFormatId(),
              id ->
                  NumberStyle.of(
                      String.valueOf(id),
                      Objects.requireNonNullElse(cell.getDataFormatString(), "")))
          .text(cell);
    }
    String text =
        cell.getValue() instanceof Boolean flag
            ? flag.toString()
            : Uncheck.apply(book.strings::restore, stored);
    return text.contains("_x")
        ? ESCAPE
            .matcher(text)
            .replaceAll(
                code ->
                    Matcher.quoteReplacement(
                        Character.toString(HexFormat.fromHexDigits(code.group(1)))))
        : text;
  }
}
