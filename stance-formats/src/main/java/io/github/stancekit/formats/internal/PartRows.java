package io.github.stancekit.formats.internal;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.RowSource;
import io.github.stancekit.data.TableInput;
import io.github.stancekit.internal.text.Texts;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows of several parts in turn, each with the first part's columns and then any of its own.
 */
final class PartRows implements RowSource {
  /** A file or a sheet, with the columns that its name gives to each of its rows. */
  record Part(String file, Map<String, String> given, IOSupplier<RowSource> open) {}

  private final TableInput input;
  private final Iterator<Part> parts;
  private final Closeable shared;
  private List<String> columns = List.of();
  private String firstFile = "";
  private Part part = new Part("", Map.of(), () -> () -> null);
  private RowSource rows = () -> null;
  private @Nullable List<String> ownColumns;
  private List<String> allColumns = List.of();
  private Map<String, String> given = Map.of();

  /** Closes {@code shared} with itself. */
  PartRows(TableInput input, List<Part> parts, Closeable shared) throws IOException {
    this.input = input;
    this.parts = parts.iterator();
    this.shared = shared;
    while (columns.isEmpty() && advance()) {
      firstFile = part.file;
      columns = rows.columns().isEmpty() ? List.of() : joined(rows.columns(), part.given.keySet());
    }
  }

  private boolean advance() throws IOException {
    rows.close();
    if (!parts.hasNext()) {
      rows = () -> null;
      return false;
    }
    part = parts.next();
    rows = part.open.get();
    ownColumns = null;
    if (!rows.columns().isEmpty() && !rows.columns().equals(columns)) {
      List<String> has = joined(rows.columns(), part.given.keySet());
      joined(has, columns).stream().skip(has.size()).forEach(this::lacks);
    }
    return true;
  }

  private void lacks(String column) {
    String cause =
        Texts.quote(part.file)
            + " has no column "
            + Texts.quote(column)
            + ", which "
            + Texts.quote(firstFile)
            + " has";
    if (input.expects(column) && !Set.of("id", "title").contains(Texts.key(column))) {
      throw new BadInputException(
          input.name() + ": " + cause + "; give its parts the same columns");
    }
    input.warn(cause + "; those cells are empty");
  }

  /** Adds the names that the first list lacks, whatever their case and spacing. */
  private static List<String> joined(List<String> first, Collection<String> more) {
    Set<String> keys = first.stream().map(Texts::key).collect(Collectors.toSet());
    return Stream.concat(
            first.stream(), more.stream().filter(name -> !keys.contains(Texts.key(name))))
        .toList();
  }

  @Override
  public List<String> columns() {
    return columns;
  }

  @Override
  public @Nullable Row next() throws IOException {
    Row row = rows.next();
    while (row == null && advance()) {
      row = rows.next();
    }
    if (row == null) {
      return null;
    }
    if (!row.columns().equals(ownColumns)) {
      ownColumns = row.columns();
      allColumns = joined(joined(columns, ownColumns), part.given.keySet());
      given = new HashMap<>();
      for (Map.Entry<String, String> cell : part.given.entrySet()) {
        allColumns.stream()
            .filter(name -> Texts.key(name).equals(Texts.key(cell.getKey())))
            .forEach(name -> given.put(name, cell.getValue()));
      }
    }
    String sheet =
        row.file()
            .filter(name -> name.contains("#"))
            .map(name -> name.substring(name.lastIndexOf('#')))
            .orElse("");
    return input.partRow(row, sheet.isEmpty() ? part.file : part.file + sheet, allColumns, given);
  }

  @Override
  public void close() throws IOException {
    try (shared) {
      rows.close();
    }
  }
}
