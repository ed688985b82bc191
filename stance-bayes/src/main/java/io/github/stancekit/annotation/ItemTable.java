package io.github.stancekit.annotation;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.annotation.internal.layouts.VoteLayout;
import io.github.stancekit.annotation.internal.votes.Subject;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.english.AnswerWords;
import io.github.stancekit.internal.files.Gwsd;
import io.github.stancekit.internal.text.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a file says of the items that were voted on, such as their texts. It may be the file of
 * votes itself: of an item's rows, the first counts, and the others must not have another text.
 */
public final class ItemTable {
  private final Table table;
  private final String idColumn;
  private final String textColumn;

  /** Each id's first row for each of its targets. */
  private final Map<String, List<Row>> rows;

  /** The columns of a sample sheet that say the same in all of an item's rows. */
  private final List<String> steady;

  private final @Nullable Votes votes;

  ItemTable(Table table, @Nullable String id, @Nullable String text) {
    this.table = table;
    textColumn = Cells.find(table, text, List.of("text", "sentence")).orElse("text");
    idColumn = Cells.column(table, id, Cells.ITEM);
    rows = new LinkedHashMap<>();
    steady = new ArrayList<>(isSheet() ? Cells.unique(table.columns()) : List.of());
    votes = null;
    for (Row row : table) {
      // A note or a total under a sheet is no row of the sample.
      if (!isSheet() || isDrawn(row)) {
        add(row);
      }
    }
  }

  private ItemTable(ItemTable other, Votes votes) {
    table = other.table;
    idColumn = other.idColumn;
    textColumn = other.textColumn;
    rows = other.rows;
    steady = other.steady;
    this.votes = votes;
  }

  private boolean isDrawn(Row row) {
    return VoteLayout.DESIGN.stream().anyMatch(column -> row.find(column).isPresent())
        && row.find(idColumn).filter(id -> !AnswerWords.TOTAL.matcher(id).matches()).isPresent();
  }

  private void add(Row row) {
    List<Row> own = rows.computeIfAbsent(Texts.idKey(row.get(idColumn)), id -> new ArrayList<>(1));
    Row first = toward(VoteLayout.target(row), own).findFirst().orElse(null);
    if (first == null) {
      own.add(row);
      return;
    }
    for (String column : List.of(textColumn, "draw")) {
      boolean checked = column.equals(textColumn) || isSheet();
      if (checked && row.find(column).isPresent() && !alike(row, first, column)) {
        throw row.error(
            "item %s has another %s in row %s; give each text its own id"
                .formatted(Texts.quote(row.get(idColumn)), column, first.index()));
      }
    }
    // Each coder's spreadsheet may round a chance in its own way.
    steady.removeIf(
        column ->
            !VoteLayout.DESIGN.contains(Texts.key(column))
                && row.find(column).isPresent()
                && !row.find(column).equals(first.find(column)));
  }

  /** A coder's program may change a text's line ends and spaces, or how its accents are stored. */
  private static boolean alike(Row row, Row other, String column) {
    return row.find(column).equals(other.find(column))
        || row.find(column).map(Texts::key).equals(other.find(column).map(Texts::key));
  }

  /** A row or a vote that names no target fits any. */
  private static Stream<Row> toward(String target, List<Row> rows) {
    List<String> fitting = List.of("", Texts.key(target));
    return rows.stream()
        .filter(row -> target.isEmpty() || fitting.contains(Texts.key(VoteLayout.target(row))));
  }

  /**
   * Reads a file with the usual column names, or any export that {@link VotesReader} recognises.
   * {@link VotesReader.Builder#items} has the options.
   */
  public static ItemTable read(Path file) {
    return VotesReader.builder().build().readItems(file);
  }

  /** Returns a view that finds rows by the names of these votes' items. */
  ItemTable on(Votes named) {
    return new ItemTable(this, named);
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

  /** Tells whether the rows are those of a sample, whose design must stay with their labels. */
  boolean isSheet() {
    return VoteLayout.isSheet(table);
  }

  /** The columns to copy: those that a trainer reads, and all of a sample sheet's own. */
  List<String> copiedColumns(Votes named) {
    Set<String> taken = new HashSet<>();
    Stream.of(
            List.of("item", idColumn, textColumn, VoteLayout.GOLD),
            Cells.LABEL,
            Cells.WORKER,
            named.labels(),
            named.workers())
        .forEach(names -> names.forEach(name -> taken.add(Texts.key(name))));
    Stream<String> usual =
        Stream.of("text", "title", "target", "target_type", "split", Gwsd.HELD_OUT)
            .filter(
                column ->
                    table.has(column.equals("text") ? textColumn : column) || isImplied(column));
    return Stream.concat(usual, steady.stream().filter(column -> !holdsVotes(column, named)))
        .filter(column -> column.equals("text") || taken.add(Texts.key(column)))
        .distinct()
        .toList();
  }

  /** A column of votes that was not read must not pass for the true labels later. */
  private boolean holdsVotes(String column, Votes named) {
    Set<String> labels = new HashSet<>(named.labels().stream().map(Cells::key).toList());
    return !VoteLayout.DESIGN.contains(Texts.key(column))
        && all()
            .flatMap(row -> row.find(column).stream())
            .map(Cells::key)
            .allMatch(labels::contains);
  }

  private Stream<Row> all() {
    return rows.values().stream().flatMap(List::stream);
  }

  /** Returns the rows of a sample sheet that nobody voted on, as their blanks are part of it. */
  List<Row> unvoted(Votes named) {
    Set<Row> voted = new HashSet<>(named.items().stream().map(this::row).toList());
    return isSheet() ? all().filter(row -> !voted.contains(row)).toList() : List.of();
  }

  String id(Row row) {
    return row.get(idColumn);
  }

  String cell(Row row, String column) {
    return isImplied(column)
        ? Gwsd.TARGET.text()
        : row.text(column.equals("text") ? textColumn : column);
  }

  private boolean isImplied(String column) {
    return column.equals("target") && !table.has(column) && Gwsd.is(table::has);
  }

  boolean hasText(String item) {
    return candidates(item).stream().anyMatch(row -> row.find(textColumn).isPresent());
  }

  private List<Row> candidates(String item) {
    Subject subject = votes == null ? new Subject(item, "") : votes.subject(item);
    List<Row> own = rows.getOrDefault(Texts.idKey(subject.id()), List.of());
    // An id's only row gives its text, toward whatever target it was judged.
    return own.size() == 1 && !isSheet() ? own : toward(subject.target(), own).toList();
  }

  Row row(String item) {
    List<Row> found = candidates(item);
    if (found.size() != 1) {
      throw new BadInputException(
          table.source()
              + ": item "
              + Texts.quote(item)
              + (found.isEmpty()
                  ? " has votes but no row here; add it, with its id spelled as in the votes"
                  : " has several targets here; give the votes a column target"));
    }
    return found.get(0);
  }
}
