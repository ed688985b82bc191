package io.github.stancekit.formats.internal;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.RowSource;
import io.github.stancekit.data.TableInput;
import io.github.stancekit.internal.limits.Limits;
import io.github.stancekit.internal.limits.RowBudget;
import io.github.stancekit.internal.text.Texts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet: the named one, or else the first with the most of the known columns. */
final class ExcelRows implements RowSource {
  private final ExcelBook book;
  private final RowSource rows;
  private final String source;

  private ExcelRows(ExcelBook book, TableInput input) throws IOException {
    this.book = book;
    source = input.name();
    rows = input.sheet(new ExcelLines(book, choose(book, input), input::warn));
    if (rows.columns().isEmpty()) {
      throw new BadInputException(source + " is empty; give a header and rows");
    }
  }

  static RowSource open(TableInput input) throws IOException {
    Path file = input.path();
    ExcelBook book = null;
    try {
      book = new ExcelBook(file, input.name());
      book.load();
      return new ExcelRows(book, input);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(book);
      throw damaged(input.name(), e);
    }
  }

  private static BadInputException damaged(String source, Exception e) {
    if (e instanceof BadInputException known) {
      return known;
    }
    Throwable cause = e instanceof UncheckedIOException ? e.getCause() : e;
    return new BadInputException(
        source
            + (cause instanceof RowBudget.TooLong
                ? " has a row that unpacks past the limit of "
                    + Limits.ROW_CHARS
                    + " characters; split it"
                : " is a workbook that is cut short or damaged; copy it again, or save it anew from Excel"),
        e);
  }

  private static ExcelBook.Sheet choose(ExcelBook book, TableInput input) throws IOException {
    Optional<String> named = input.options().sheet();
    if (named.isPresent()) {
      return named(book.sheets, named.get(), input);
    }
    List<ExcelBook.Sheet> shown = book.sheets.stream().filter(sheet -> !sheet.hidden()).toList();
    if (shown.size() == 1) {
      return shown.get(0);
    }
    List<ExcelBook.Sheet> filled = new ArrayList<>();
    ExcelBook.Sheet best = book.sheets.get(0);
    long most = -1;
    for (ExcelBook.Sheet sheet : shown) {
      // Only the chosen sheet's faults are told.
      try (ExcelLines lines = new ExcelLines(book, sheet, fault -> {})) {
        List<String> columns = input.sheet(lines).columns();
        long known = columns.stream().filter(input::expects).count();
        if (!columns.isEmpty()) {
          filled.add(sheet);
          best = known > most ? sheet : best;
          most = Math.max(most, known);
        }
      }
    }
    filled.remove(best);
    if (!filled.isEmpty()) {
      input.warn(
          "read the sheet "
              + Texts.quote(best.name())
              + " and left out "
              + names(filled)
              + "; name another as FILE#SHEET or on its own (option withSheet)");
    }
    return best;
  }

  private static ExcelBook.Sheet named(
      List<ExcelBook.Sheet> sheets, String name, TableInput input) {
    for (ExcelBook.Sheet sheet : sheets) {
      if (sheet.name().strip().equalsIgnoreCase(name.strip())) {
        return sheet;
      }
    }
    if (name.matches("[1-9]\\d{0,5}") && Integer.parseInt(name) <= sheets.size()) {
      return sheets.get(Integer.parseInt(name) - 1);
    }
    throw new BadInputException(
        input.name() + " has no sheet " + Texts.quote(name) + "; name one of " + names(sheets));
  }

  private static String names(List<ExcelBook.Sheet> sheets) {
    return sheets.stream()
        .limit(20)
        .map(s -> Texts.quote(s.name()))
        .collect(Collectors.joining(", "));
  }

  @Override
  public List<String> columns() {
    return rows.columns();
  }

  @Override
  public @Nullable Row next() {
    try {
      return rows.next();
    } catch (IOException | RuntimeException e) {
      throw damaged(source, e);
    }
  }

  @Override
  public void close() {
    book.close();
  }
}
