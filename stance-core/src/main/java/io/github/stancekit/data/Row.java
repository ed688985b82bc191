package io.github.stancekit.data;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.text.MissingCells;
import io.github.stancekit.internal.text.Texts;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One row of a {@link Table}. Columns are found whatever their letter case and spacing. A dotted
 * name such as {@code record.text} reaches into a cell that holds JSON.
 */
public final class Row {
  private static final Pattern PLAIN =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
  private static final Pattern GROUPED_OR_DECIMAL = Pattern.compile("[-+]?[1-9]\\d{0,2},\\d{3}");
  private static final Pattern DOT_OR_DECIMAL = Pattern.compile("[-+]?[1-9]\\d{0,2}\\.\\d{3}");
  private static final Pattern COMMA_GROUPS =
      Pattern.compile("[-+]?[1-9]\\d{0,2}(,\\d{3}){1,6}(\\.\\d+)?");
  private static final Pattern DOT_GROUPS =
      Pattern.compile("[-+]?[1-9]\\d{0,2}(\\.\\d{3}){1,6},\\d+");

  private static final BitSet NONE = new BitSet();

  final Header header;
  private final List<String> cells;
  private final long index;
  private final long line;
  private final @Nullable String defect;

  private final BitSet notStrings;
  private final @Nullable String unmatched;

  /** The row's number in its own file, for messages. */
  private long numberInFile;

  @Nullable String file;

  /** Whether it was nested in another row, as a reply. */
  boolean nested;

  Row(Header header, List<String> cells, long index, long line, @Nullable String defect) {
    this(header, cells, NONE, index, line, defect, null);
  }

  Row(
      Header header,
      List<String> cells,
      BitSet notStrings,
      long index,
      long line,
      @Nullable String defect,
      @Nullable String unmatched) {
    this.header = header;
    this.cells = cells;
    this.notStrings = notStrings;
    this.index = index;
    this.line = line;
    this.defect = defect;
    this.unmatched = unmatched;
    numberInFile = index;
  }

  /** Gives this new row the place of the one that it was made from. */
  Row from(Row origin) {
    numberInFile = origin.numberInFile;
    file = origin.file;
    nested = origin.nested;
    return this;
  }

  Row numbered(long place) {
    return new Row(header, cells, notStrings, place, line, defect, unmatched).from(this);
  }

  Row rearranged(Header to, Map<String, String> given) {
    List<String> values = new ArrayList<>();
    BitSet kinds = new BitSet();
    for (String name : to.names) {
      int i = values.size();
      boolean same = i < header.names.size() && header.names.get(i).equals(name);
      int position = given.containsKey(name) ? -1 : same ? i : header.indexOf(name);
      values.add(position < 0 ? given.getOrDefault(name, "") : at(position).text());
      kinds.set(i, position >= 0 && notStrings.get(position));
    }
    return new Row(to, values, kinds, index, line, defect, unmatched).from(this);
  }

  static Row of(Header header, List<? extends @Nullable Object> values, long index, long line) {
    List<String> cells = new ArrayList<>(values.size());
    BitSet notStrings = new BitSet();
    for (Object value : values) {
      boolean missing =
          value == null || (value instanceof Number n && Double.isNaN(n.doubleValue()));
      boolean nested = value instanceof Map || value instanceof Collection;
      notStrings.set(
          cells.size(),
          !missing && (nested || value instanceof Number || value instanceof Boolean));
      cells.add(
          missing
              ? ""
              : nested
                  ? Json.write(value)
                  : value instanceof BigDecimal exact
                      ? exact.toPlainString()
                      : String.valueOf(value));
    }
    return new Row(header, cells, notStrings, index, line, null, null);
  }

  /** Returns this row's place among the data rows, from 1. */
  public long index() {
    return index;
  }

  /** Returns the line of the file on which this row starts, from 1. */
  public long line() {
    return line;
  }

  /**
   * Returns the file that this row is from, if its table is a folder, a zip or several files. One
   * of a workbook's several sheets is {@code book.xlsx#March}.
   */
  public Optional<String> file() {
    return Optional.ofNullable(file);
  }

  /** Returns this row's column names. In JSON Lines they can differ from row to row. */
  public List<String> columns() {
    return header.names;
  }

  /** Returns the cells as they were read, even if the row is malformed. */
  public List<String> cells() {
    return Collections.unmodifiableList(cells);
  }

  /**
   * Returns a cell exactly as written, or "" if it is empty, null or absent. A JSON array or object
   * comes back as JSON text.
   *
   * @throws BadInputException if the row is malformed
   */
  public String text(String column) {
    if (defect != null) {
      throw error(defect);
    }
    CellPath.Value value = value(column);
    return value == null ? "" : value.text();
  }

  /** Like {@link #text(String)}, by a column's position from 0, for names that repeat. */
  public String text(int position) {
    if (defect != null) {
      throw error(defect);
    }
    return at(position).text();
  }

  private CellPath.@Nullable Value value(String column) {
    int position = header.indexOf(column);
    if (position >= 0 || !CellPath.isPath(column)) {
      return position < 0 ? null : at(position);
    }
    List<String> steps = CellPath.steps(column);
    for (int split = steps.size() - 1; split > 0; split--) {
      List<String> rest = steps.subList(split, steps.size());
      position = header.indexOf(String.join(".", steps.subList(0, split)));
      CellPath.Value inner = position < 0 ? null : CellPath.find(at(position).text(), rest);
      if (inner != null) {
        return inner;
      }
      if (steps.subList(0, split).equals(header.wrapper)) {
        return value(String.join(".", rest));
      }
    }
    return null;
  }

  CellPath.Value at(int position) {
    String cell = position >= cells.size() ? "" : cells.get(position);
    return new CellPath.Value(
        header.spreadsheet ? Formulas.unescape(cell) : cell, !notStrings.get(position));
  }

  boolean has(String column) {
    return value(column) != null;
  }

  /** False for a number, a boolean, a list or an object, in a format that tells them apart. */
  boolean isString(String column) {
    CellPath.Value value = value(column);
    return value == null || value.isString();
  }

  /** Lists some dotted paths to the strings inside this row's cells. */
  List<String> paths() {
    return IntStream.range(0, header.names.size())
        .mapToObj(i -> CellPath.toStrings(header.names.get(i), at(i).text()))
        .flatMap(List::stream)
        .toList();
  }

  boolean isMalformed() {
    return defect != null;
  }

  boolean decimalComma() {
    return header.decimalComma;
  }

  /** Tells whether a second table was joined to this one, and has no partner for this row. */
  public boolean isUnmatched() {
    return unmatched != null;
  }

  /**
   * Returns a cell without the space around it, unless it is blank, absent or an error such as
   * #REF!.
   */
  public Optional<String> find(String column) {
    String cell = Texts.strip(text(column));
    return cell.isEmpty() || MissingCells.isError(cell) ? Optional.empty() : Optional.of(cell);
  }

  /** Like {@link #find}, but refuses a blank or absent cell. */
  public String get(String column) {
    return find(column)
        .orElseThrow(
            () ->
                error(
                    unmatched != null
                        ? unmatched + "; add one there or remove the row"
                        : !has(column)
                            ? header.missing(column, paths())
                            : "the "
                                + column
                                + " is "
                                + emptyOrError(column)
                                + "; fill it in or remove the row"));
  }

  private String emptyOrError(String column) {
    return Texts.isBlank(text(column)) ? "empty" : "the spreadsheet error " + text(column);
  }

  /** Reads a number, with a decimal point or comma, and optionally as a percentage. */
  public double number(String column) {
    String cell = get(column);
    String digits = cell.replace('\u2212', '-').replaceAll("[\\s\\p{Z}]", "");
    boolean percent = digits.endsWith("%");
    digits = percent ? digits.substring(0, digits.length() - 1) : digits;
    if (GROUPED_OR_DECIMAL.matcher(digits).matches()) {
      if (!header.decimalComma) {
        throw error(
            "the "
                + column
                + " "
                + Texts.quote(cell)
                + " is ambiguous; write it with a decimal point and no thousands mark");
      }
    } else if (COMMA_GROUPS.matcher(digits).matches()) {
      digits = digits.replace(",", "");
    } else if (DOT_GROUPS.matcher(digits).matches()) {
      digits = digits.replace(".", "");
    }
    if (digits.contains(",") || DOT_OR_DECIMAL.matcher(digits).matches()) {
      String other = header.telltales.putIfAbsent(column, digits);
      if (other != null && other.contains(",") != digits.contains(",")) {
        throw error(
            "the "
                + column
                + " has both "
                + other
                + " and "
                + digits
                + ", so a dot is ambiguous; write it with no thousands marks");
      }
    }
    digits = digits.replace(',', '.');
    double value = PLAIN.matcher(digits).matches() ? Double.parseDouble(digits) : Double.NaN;
    if (!Double.isFinite(value)) {
      throw error("the " + column + " " + Texts.quote(cell) + " is not a number");
    }
    return percent ? value / 100 : value;
  }

  /** Makes an error that names the file and this row. */
  public BadInputException error(String cause) {
    return new BadInputException(place() + cause);
  }

  /** Runs a step on this row's values, adding the file and row to any complaint about them. */
  public <T> T explain(Supplier<T> step) {
    try {
      return step.get();
    } catch (BadInputException e) {
      String message = String.valueOf(e.getMessage());
      throw message.startsWith(place()) ? e : new BadInputException(place() + message, e);
    }
  }

  private String place() {
    return header.source + ", row " + numberInFile + " (line " + line + "): ";
  }
}
