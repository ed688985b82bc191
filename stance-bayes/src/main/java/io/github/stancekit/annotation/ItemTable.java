package io.github.stancekit.annotation;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.files.Gwsd;
import io.github.stancekit.internal.text.Texts;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a file says of the items that were voted on, such as their texts. It may be the file of
 * votes itself: of an item's rows, the first counts, and the others must not have another text.
 */
public final class ItemTable {
  private final Table table;
  private final Map<String, Row> rows = new HashMap<>();
  private final String textColumn;

  ItemTable(Table table, @Nullable String idColumn, @Nullable String textColumn) {
    this.table = table;
    this.textColumn = Cells.find(table, textColumn, List.of("text", "sentence")).orElse("text");
    String id = Cells.column(table, idColumn, Cells.ITEM);
    for (Row row : table) {
      Row first = rows.putIfAbsent(row.get(id), row);
      if (first != null
          && row.find(this.textColumn).isPresent()
          && !row.find(this.textColumn).equals(first.find(this.textColumn))) {
        throw row.error(
            "item "
                + Texts.quote(row.get(id))
                + " has another text in row "
                + first.index()
                + "; give each text its own id");
      }
    }
  }

  /** Reads a file with the usual column names. {@link ItemReader} has the options. */
  public static ItemTable read(Path file) {
    return ItemReader.builder().build().read(file);
  }

  /** Returns one of an item's cells, which must not be empty. */
  public String get(String item, String column) {
    return row(item).get(column);
  }

  /** Returns an item's text, with its title if it has one. */
  public Document document(String item) {
    table.require(textColumn);
    Row row = row(item);
    if (row.find("title").isEmpty()) {
      row.get(textColumn);
    }
    return row.explain(() -> Document.of(row.text("title"), row.text(textColumn)));
  }

  /** The columns besides the text that a trainer reads. */
  List<String> trainingColumns() {
    return Stream.of("title", "target", "target_type", "split", Gwsd.HELD_OUT)
        .filter(column -> table.has(column) || isImplied(column))
        .toList();
  }

  String cell(String item, String column) {
    return isImplied(column) ? Gwsd.TARGET.text() : row(item).text(column);
  }

  private boolean isImplied(String column) {
    return column.equals("target") && !table.has(column) && Gwsd.is(table::has);
  }

  boolean hasText(String item) {
    return rows.containsKey(item) && row(item).find(textColumn).isPresent();
  }

  String text(String item) {
    return row(item).text(textColumn);
  }

  private Row row(String item) {
    Row row = rows.get(item);
    if (row == null) {
      throw new BadInputException(
          table.source()
              + ": item "
              + Texts.quote(item)
              + " has votes but no row here; add it, with its id spelled as in the votes");
    }
    return row;
  }
}
