package io.github.stancekit.internal.estimation;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.text.MissingCells;
import io.github.stancekit.internal.text.Texts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Sheets of labels, joined to the rows of their corpus: {@link #read} each sheet, {@link #offer}
 * each row in order, then {@link #finish}. Sheets that share a row are its coders', and those drawn
 * one after another are rounds of one sample.
 */
public final class LabelSheet {
  public static final String GOLD = "gold";
  public static final String INCLUSION = "inclusion";
  public static final String DRAW = "draw";
  public static final String TARGET = "target";

  /** The usual names of the column of ids. */
  public static final List<String> ID = List.of("id", "item", "item_id", "guid");

  /** The usual names of the column of texts. */
  public static final List<String> TEXT = List.of("text", "opinion", "sentence");

  /** A row of a sheet, and the row of the corpus that it was found to be. */
  private static final class Joined {
    final SheetLine line;
    final List<Coders.Vote> votes;
    int number = -1;
    String predicted = "";
    @Nullable String drawnAs;

    Joined(SheetLine line, List<Coders.Vote> votes) {
      this.line = line;
      this.votes = votes;
    }
  }

  private record Sheet(SheetFile file, GoldColumns gold, List<Joined> rows) {}

  private final String corpus;
  private final List<String> corpusColumns;
  private final @Nullable String idColumn;
  private final List<String> goldColumns;
  private final List<Sheet> sheets = new ArrayList<>();
  private final ListMultimap<Long, Joined> byId = ArrayListMultimap.create();
  private final SheetTexts texts;
  private final BitSet trained = new BitSet();
  private int offered;

  /**
   * Starts with no sheet.
   *
   * @param corpus what messages call the corpus
   * @param corpusColumns its columns, which are no coder's, and by which a copy of it is told
   * @param idColumn by default {@code id} or the like
   * @param goldColumns none for those that {@link GoldColumns} finds
   */
  public LabelSheet(
      String corpus,
      List<String> corpusColumns,
      @Nullable String idColumn,
      List<String> goldColumns) {
    this.corpus = corpus;
    this.corpusColumns = corpusColumns;
    this.idColumn = idColumn;
    this.goldColumns = goldColumns;
    texts = new SheetTexts(corpus);
  }

  /** Returns a row's true label, unless it was left blank. */
  public static Optional<String> word(Row row, String column) {
    return row.find(column).filter(cell -> !MissingCells.isMissing(cell));
  }

  /** Returns those of the named columns of labels that a table has, and refuses it if none. */
  public static List<String> goldColumns(Table table, List<String> named) {
    return GoldColumns.among(table, named);
  }

  /** Tells whether a row carries the code of a draw. */
  public static boolean wasDrawn(Row row) {
    return SheetFile.code(row, DRAW).isPresent();
  }

  /** Reads a sheet, which the caller closes. */
  public void read(Table table) {
    SheetFile file = new SheetFile(table, table.rows().toList(), idColumn);
    Sheet sheet =
        add(
            file,
            file.rows.stream().filter(row -> !file.isHeader(row)).toList(),
            goldColumns,
            true);
    Set<List<String>> labelled = new HashSet<>();
    for (Joined next : sheet.rows) {
      SheetLine line = next.line;
      if (line.code() == null) {
        String id = file.id.orElse(idColumn == null ? "id" : idColumn);
        table.require(id);
        line.row().get(id);
        if (!next.votes.isEmpty()
            && !sheet.gold.namesWorkers()
            && !labelled.add(List.of(line.id(), Texts.key(line.target())))) {
          throw line.row()
              .error(
                  "the id "
                      + Texts.quote(line.id())
                      + " is labelled twice; keep one label, or name its coders in a column worker");
        }
      }
      byId.put(line.idHash(), next);
    }
  }

  /** Takes rows that hold their own labels in these columns, each with its number. */
  public void adopt(Table table, Map<Integer, Row> rows, List<String> columns) {
    Map<Row, Integer> numbers = new HashMap<>();
    rows.forEach((number, row) -> numbers.put(row, number));
    SheetFile file = new SheetFile(table, List.copyOf(rows.values()), idColumn);
    add(file, file.rows, columns, false)
        .rows
        .forEach(r -> r.number = numbers.getOrDefault(r.line.row(), -1));
  }

  private Sheet add(SheetFile file, List<Row> rows, List<String> named, boolean mayHaveNotes) {
    Sheet sheet = new Sheet(file, new GoldColumns(file, named, corpusColumns), new ArrayList<>());
    for (Row row : rows) {
      List<Coders.Vote> votes = sheet.gold.votes(row);
      if (!votes.isEmpty() || !mayHaveNotes || !file.isNote(row)) {
        sheet.rows.add(new Joined(file.line(row), votes));
      }
    }
    sheets.add(sheet);
    return sheet;
  }

  /**
   * Refuses sheets that hold no label, or lack a column that was named. Call it once all are read.
   */
  public void requireLabels() {
    if (sheets.stream()
        .flatMap(sheet -> sheet.rows.stream())
        .allMatch(row -> row.votes.isEmpty())) {
      throw sheets.get(0).gold.empty();
    }
    for (String column : goldColumns) {
      if (sheets.stream()
          .map(sheet -> sheet.file.table)
          .noneMatch(table -> table.has(column) || table.has(String.join(",", goldColumns)))) {
        sheets.get(0).file.table.require(column);
      }
    }
  }

  /** Tells whether a sheet was drawn by a plan, so that a row with no id goes by its number. */
  public boolean isDrawn() {
    return sheets.stream().anyMatch(sheet -> sheet.file.inclusion.isPresent());
  }

  /** Takes the next row of the corpus. */
  public void offer(CorpusRow row) {
    int number = offered++;
    trained.set(number, row.trained());
    if (byId.isEmpty()) {
      return;
    }
    for (Joined next : byId.get(DrawCode.idHash(row.id()))) {
      if (!next.line.fitsTarget(row.target())) {
        continue;
      }
      if (!next.line.fitsId(row.id())) {
        next.drawnAs = row.id();
      } else if (next.number < 0) {
        next.number = number;
        next.predicted = row.predicted();
        texts.add(next.line, row);
      } else if (!next.votes.isEmpty()) {
        throw new BadInputException(
            "an earlier row has the id "
                + Texts.quote(row.id())
                + " too, so its true label fits both; name a column of unique ids (option idColumn)"
                + (row.target().isEmpty() ? "" : ", give the sheet a column target")
                + ", or put the true labels in a gold column");
      }
    }
  }

  /**
   * Labels the corpus, once all of its rows have been offered.
   *
   * @param label gives the model's label for a word of a sheet's row, or refuses it
   */
  public SheetSample finish(SampledCorpus.Builder rows, BiFunction<Row, String, String> label) {
    Map<Integer, List<Joined>> byNumber = new TreeMap<>();
    for (Sheet sheet : sheets) {
      requireJoined(sheet.rows);
      sheet.rows.stream()
          .filter(row -> row.number >= 0)
          .forEach(row -> byNumber.computeIfAbsent(row.number, n -> new ArrayList<>()).add(row));
    }
    texts.check();
    if (!byId.isEmpty()) {
      sheets.forEach(this::requirePeoples);
    }
    String source = String.join(" and ", sheets.stream().map(s -> s.file.table.source()).toList());
    Coders coders = new Coders(label);
    List<SheetDesign.Drawn> drawn = new ArrayList<>();
    byNumber.forEach(
        (number, same) -> {
          List<Coders.Vote> votes = same.stream().flatMap(row -> row.votes.stream()).toList();
          drawn.add(
              new SheetDesign.Drawn(
                  number, design(same, source), coders.decide(votes), trained.get(number)));
        });
    // A sample drawn apart has numbers beyond the corpus's.
    int corpusRows = drawn.get(0).number() < offered ? offered : 0;
    return new SheetSample(source, drawn, corpusRows, trained, coders.agreement(), rows);
  }

  /** Of the lines for one row, returns the one that says most about how it was drawn. */
  private static SheetLine design(List<Joined> same, String source) {
    List<SheetLine> lines = same.stream().map(row -> row.line).toList();
    List<SheetLine> coded = lines.stream().filter(line -> line.code() != null).toList();
    if (coded.stream().map(line -> String.valueOf(line.code())).distinct().count() > 1) {
      throw SheetDesign.separateDraws(source);
    }
    return !coded.isEmpty()
        ? coded.get(0)
        : lines.stream().filter(SheetLine::isWeighted).findFirst().orElse(lines.get(0));
  }

  private void requireJoined(List<Joined> rows) {
    List<Joined> unknown = rows.stream().filter(r -> r.number < 0 && !r.votes.isEmpty()).toList();
    if (unknown.isEmpty()) {
      return;
    }
    Joined first = unknown.get(0);
    String id = Texts.quote(first.line.id());
    if (first.drawnAs != null) {
      throw first
          .line
          .row()
          .error(
              "the id %s is not the one that was drawn for this row, %s; restore it, and sort whole rows only"
                  .formatted(id, Texts.quote(first.drawnAs)));
    }
    throw first
        .line
        .row()
        .error(
            corpus
                + " has no prediction with the id "
                + id
                + (first.line.target().isEmpty()
                    ? ""
                    : " and the target " + Texts.quote(first.line.target()))
                + (unknown.size() > 1 ? ", nor for " + (unknown.size() - 1) + " more" : "")
                + "; predict the labelled rows too, under the same ids");
  }

  private void requirePeoples(Sheet sheet) {
    Table table = sheet.file.table;
    Map<String, OwnLabels> columns = new LinkedHashMap<>();
    for (Joined row : sheet.rows) {
      for (Coders.Vote vote :
          trained.get(Math.max(0, row.number)) ? List.<Coders.Vote>of() : row.votes) {
        columns
            .computeIfAbsent(
                vote.column(),
                name -> new OwnLabels(table.source(), table.columns(), name, sheet.gold.chosen))
            .compare(vote.row(), row.predicted);
      }
    }
    columns.values().forEach(own -> own.check(corpusColumns));
  }
}
