package io.github.stancekit.data;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.limits.Limits;
import io.github.stancekit.internal.limits.RowBudget;
import io.github.stancekit.internal.text.Texts;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.SequenceReader;
import org.apache.commons.io.input.UnsynchronizedBufferedReader;
import org.jspecify.annotations.Nullable;

/** Rows split by commas, tabs, semicolons or bars. */
final class DelimitedRecords implements RowSource {
  private final TableInput input;
  private final Dialect dialect;
  private final UnsynchronizedBufferedReader text;
  private final Header header;
  private RowBudget budget;

  /** Null for as long as no row's reading depends on whether the file uses quoting. */
  private @Nullable CSVParser parser;

  private Iterator<CSVRecord> records = Collections.emptyIterator();
  private int width;
  private long linesAbove;
  private long line;
  private long index;

  DelimitedRecords(TableInput input, Dialect dialect) throws IOException {
    this.input = input;
    this.dialect = dialect;
    for (; linesAbove < dialect.headerLine(); linesAbove++) {
      input.lines().readLine();
    }
    budget = new RowBudget(input.lines(), dialect.separator());
    text = new UnsynchronizedBufferedReader(budget);
    if (!dialect.mayLackQuoting()) {
      parse(input.lines(), true);
    }
    List<String> names =
        dialect.width() > 0
            ? Header.numbered(dialect.width())
            : Objects.requireNonNullElse(cells(), List.of());
    if (names.size() > Limits.COLUMNS) {
      throw new BadInputException(
          input.name() + ": the header has more than the limit of " + Limits.COLUMNS + " columns");
    }
    width = names.size();
    header =
        new Header(
            input.name(),
            names.stream().map(Texts::strip).map(Formulas::unescape).toList(),
            dialect.separator() == ';',
            true,
            List.of());
  }

  @Override
  public List<String> columns() {
    return header.names;
  }

  @Override
  public @Nullable Row next() throws IOException {
    for (List<String> cells = cells(); cells != null; cells = cells()) {
      int filled = cells.size();
      while (filled > 0 && Texts.isBlank(cells.get(filled - 1))) {
        filled--;
      }
      if (filled == 0 || (dialect.width() == 0 && header.isRepeatedBy(cells))) {
        continue;
      }
      String defect =
          filled <= width
              ? null
              : "it has "
                  + filled
                  + (dialect.width() == 0
                      ? " cells but the header has "
                      : " cells but others have ")
                  + width
                  + "; put quotation marks around a text that holds the separator";
      return new Row(header, cells, ++index, line, defect);
    }
    return null;
  }

  private void parse(Reader rest, boolean quoted) throws IOException {
    budget = new RowBudget(rest, dialect.separator());
    parser = dialect.format(quoted).parse(budget);
    records = parser.iterator();
  }

  private @Nullable List<String> cells() throws IOException {
    budget.startRow();
    line = linesAbove + (parser == null ? 0 : parser.getCurrentLineNumber()) + 1;
    try {
      if (parser == null) {
        return plainCells();
      }
      return records.hasNext() ? Arrays.asList(records.next().values()) : null;
    } catch (UncheckedIOException e) {
      throw explained(Objects.requireNonNull(e.getCause()));
    } catch (IOException e) {
      throw explained(e);
    }
  }

  private @Nullable List<String> plainCells() throws IOException {
    StringBuilder row = new StringBuilder();
    int end = text.read();
    for (; end >= 0 && end != '\n' && end != '\r'; end = text.read()) {
      row.append((char) end);
    }
    List<String> cells =
        Arrays.asList(row.toString().split(String.valueOf(dialect.separator()), -1));
    if (cells.stream().anyMatch(cell -> cell.startsWith("\""))) {
      budget.lift();
      String taken = row + (end < 0 ? "" : String.valueOf((char) end));
      Lookahead rest = input.own(new Lookahead(new SequenceReader(new StringReader(taken), text)));
      boolean quoted = Quoting.isUsed(rest, dialect, width);
      rest.rewind();
      parse(rest, quoted);
      return cells();
    }
    if (end == '\r' && text.peek() == '\n') {
      text.read();
    }
    linesAbove++;
    return end < 0 && row.isEmpty() ? null : cells;
  }

  private IOException explained(IOException e) {
    String place = input.name() + ", row " + (index + 1) + " (line " + line + "): ";
    if (e instanceof CSVException) {
      throw new BadInputException(
          place
              + "a quotation mark is not closed, or text follows it; quote the whole cell and double the marks inside it",
          e);
    }
    if (e instanceof RowBudget.TooLong) {
      throw new BadInputException(place + e.getMessage(), e);
    }
    return e;
  }
}
