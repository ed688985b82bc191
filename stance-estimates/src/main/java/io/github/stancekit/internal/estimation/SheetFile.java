package io.github.stancekit.internal.estimation;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of one sheet that say which rows were drawn, and how. The codes are known by what
 * they hold, and they vouch for the chances, so either column may have been renamed.
 */
final class SheetFile {
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum):?");

  /** How many rows are tried, to find a column by its cells. */
  private static final int TRIED = 20;

  final Table table;
  final List<Row> rows;

  /** The columns that can be asked for by name. */
  final List<String> columns;

  final Optional<String> id;
  final Optional<String> draw;
  final Optional<String> inclusion;
  final Optional<String> text;

  /** The table only names the columns, and may be closed. */
  SheetFile(Table table, List<Row> rows, @Nullable String idColumn) {
    this.table = table;
    this.rows = rows;
    List<String> keys = table.columns().stream().map(Texts::key).toList();
    columns =
        table.columns().stream()
            .filter(name -> !name.isBlank())
            .filter(name -> keys.indexOf(Texts.key(name)) == keys.lastIndexOf(Texts.key(name)))
            .toList();
    id =
        Stream.concat(Stream.ofNullable(idColumn), LabelSheet.ID.stream())
            .filter(table::has)
            .findFirst();
    text = LabelSheet.TEXT.stream().filter(table::has).findFirst();
    draw =
        table.has(LabelSheet.DRAW)
            ? Optional.of(LabelSheet.DRAW)
            : columns.stream()
                .filter(name -> holdsIds(name) || chances(name).isPresent())
                .findFirst();
    inclusion =
        table.has(LabelSheet.INCLUSION)
            ? Optional.of(LabelSheet.INCLUSION)
            : draw.flatMap(this::chances);
  }

  static Optional<DrawCode> code(Row row, String column) {
    return row.find(column).flatMap(DrawCode::parse);
  }

  private boolean anyRow(Predicate<Row> test) {
    return rows.stream().limit(TRIED).anyMatch(test);
  }

  private boolean holdsIds(String codes) {
    return anyRow(
        row -> code(row, codes).filter(c -> c.idHash() == DrawCode.idHash(id(row))).isPresent());
  }

  private Optional<String> chances(String codes) {
    return columns.stream()
        .filter(name -> anyRow(row -> code(row, codes).filter(c -> fits(c, row, name)).isPresent()))
        .findFirst();
  }

  private static boolean fits(DrawCode code, Row row, String column) {
    try {
      return code.fits(row.number(column));
    } catch (BadInputException notANumber) {
      return false;
    }
  }

  private String id(Row row) {
    return id.flatMap(row::find).orElse("");
  }

  /** Tells whether a row is the header again, as where two sheets were joined end to end. */
  boolean isHeader(Row row) {
    return Stream.of(id, inclusion, text)
            .flatMap(Optional::stream)
            .filter(name -> row.find(name).filter(name::equalsIgnoreCase).isPresent())
            .count()
        >= (inclusion.isPresent() || text.isPresent() ? 2 : 1);
  }

  /** Tells whether a row without a label is only a note or a total under the table. */
  boolean isNote(Row row) {
    return draw.flatMap(name -> code(row, name)).isEmpty()
        && (id(row).isEmpty()
            || TOTAL.matcher(id(row)).matches()
            || inclusion.filter(name -> row.find(name).isEmpty()).isPresent());
  }

  SheetLine line(Row row) {
    DrawCode code = draw.flatMap(name -> code(row, name)).orElse(null);
    double chance =
        inclusion
            .map(name -> row.explain(() -> new Draw(row.number(name), null, null)).inclusion())
            .orElse(Double.NaN);
    if (code != null && inclusion.isEmpty()) {
      throw new BadInputException(
          table.source()
              + " has lost its column inclusion, each row's chance of being drawn; restore it");
    }
    if (code != null && !code.fits(chance)) {
      throw row.error(
          "the inclusion "
              + row.get(inclusion.orElseThrow())
              + " of the id "
              + Texts.quote(id(row))
              + " is not the chance that it was drawn with; restore it, with all its digits");
    }
    return new SheetLine(
        row,
        id(row),
        row.find(LabelSheet.TARGET).orElse(""),
        text.map(row::text).orElse(""),
        chance,
        code);
  }
}
