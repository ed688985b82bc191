package io.github.stancekit.formats.internal;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.RowSource;
import io.github.stancekit.data.TableInput;
import io.github.stancekit.internal.limits.Limits;
import io.github.stancekit.internal.limits.RowBudget;
import io.github.stancekit.internal.text.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** The rows of the named sheet, or else of those alike that have the most of the known columns. */
final class ExcelRows implements RowSource {
  private final TableInput input;
  private final ExcelBook book;
  private final RowSource rows;

  private ExcelRows(ExcelBook book, TableInput input) throws IOException {
    this.input = input;
    this.book = book;
    List<Sheet> all = book.cells.getSheets().toList();
    Optional<String> named = input.options().sheet();
    List<Sheet> sheets = named.isPresent() ? List.of(named(all, named.get())) : choose(all);
    List<PartRows.Part> parts = new ArrayList<>();
    for (Sheet sheet : sheets) {
      String name = input.name() + (sheets.size() > 1 ? "#" + sheet.getName() : "");
      parts.add(
          new PartRows.Part(
              name,
              Map.of(),
              () ->
                  input.sheet(new ExcelLines(book, sheet, book.merges(sheet), input::warn), name)));
    }
    rows = parts.size() == 1 ? parts.get(0).open().get() : new PartRows(input, parts, book);
    if (rows.columns().isEmpty()) {
      throw new BadInputException(input.name() + " is empty; give a header and rows");
    }
  }

  static RowSource open(TableInput input) {
    ExcelBook book = null;
    try {
      book = new ExcelBook(input.path(), input.name());
      return new ExcelRows(book, input);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      IOUtils.closeQuietly(book);
      throw damaged(input, e);
    }
  }

  private static BadInputException damaged(TableInput input, Throwable e) {
    String cause =
        e instanceof RowBudget.TooLong || e instanceof OutOfMemoryError
            ? " has a row that unpacks past the limit of "
                + Limits.ROW_CHARS
                + " characters, or past the heap; split it"
            : " is a workbook that is cut short or damaged; copy it again, or save it anew from Excel";
    return e instanceof BadInputException known
        ? known
        : new BadInputException(input.name() + cause, e);
  }

  private List<Sheet> choose(List<Sheet> all) throws IOException {
    Map<Sheet, Set<String>> columns = new LinkedHashMap<>();
    for (Sheet sheet :
        all.stream().filter(one -> one.getVisibility() == SheetVisibility.VISIBLE).toList()) {
      List<String> names =
          input.sheet(new ExcelLines(book, sheet, Map.of(), fault -> {})).columns();
      columns.put(sheet, names.stream().map(Texts::key).collect(Collectors.toSet()));
    }
    columns.values().removeIf(Set::isEmpty);
    Set<String> best =
        columns.values().stream().max(Comparator.comparingLong(this::known)).orElse(Set.of());
    List<Sheet> alike = List.copyOf(Maps.filterValues(columns, best::equals).keySet());
    columns.values().removeIf(best::equals);
    String others = names(columns.keySet()) + "; name one (option sheet), or write FILE#SHEET";
    if (known(best) > 0
        && columns.values().stream()
            .anyMatch(other -> known(Sets.intersection(other, best)) == known(best))) {
      throw new BadInputException(
          input.name()
              + " has rows with different columns in "
              + names(alike)
              + " and in "
              + others);
    }
    if (!columns.isEmpty()) {
      input.warn("read the sheet " + names(alike) + " and left out " + others);
    }
    return alike;
  }

  private long known(Set<String> columns) {
    return columns.stream().filter(input::expects).count();
  }

  private Sheet named(List<Sheet> sheets, String name) {
    return sheets.stream()
        .filter(sheet -> sheet.getName().strip().equalsIgnoreCase(name.strip()))
        .findFirst()
        .or(
            () ->
                sheets.stream()
                    .filter(sheet -> name.equals("" + (sheet.getIndex() + 1)))
                    .findFirst())
        .orElseThrow(
            () ->
                new BadInputException(
                    input.name()
                        + " has no sheet "
                        + Texts.quote(name)
                        + "; name one of "
                        + names(sheets)));
  }

  private static String names(Collection<Sheet> sheets) {
    return Texts.quoteAll(sheets.stream().limit(20).map(Sheet::getName));
  }

  @Override
  public List<String> columns() {
    return rows.columns();
  }

  @Override
  public @Nullable Row next() {
    try {
      return rows.next();
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      throw damaged(input, e);
    }
  }

  @Override
  public void close() {
    book.close();
  }
}
