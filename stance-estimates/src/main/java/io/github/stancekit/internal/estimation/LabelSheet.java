package io.github.stancekit.internal.estimation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.collect.Maps;
import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.text.MissingCells;
import io.github.stancekit.internal.text.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A labelled sample, joined by id to the rows of its corpus: {@link #offer} each of those in order,
 * then {@link #finish}. It has an id and a true label, and may have each row's chance of being
 * drawn.
 */
public final class LabelSheet {
  public static final String GOLD = "gold";
  public static final String INCLUSION = "inclusion";
  public static final String DRAW = "draw";
  public static final String TARGET = "target";

  /** The usual names of the column of ids. */
  public static final List<String> ID = List.of("id", "item", "item_id", "guid");

  private static final Logger LOG = LoggerFactory.getLogger(LabelSheet.class);
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum):?");
  private static final Pattern NUMBER = Pattern.compile("\\d+([.,]\\d+)?([eE]\\+?\\d{1,3})?");

  /**
   * A labelled row.
   *
   * @param number its place among the rows offered, from 0
   * @param source its row of the sheet, for messages
   * @param word its true label, as written
   */
  public record Entry(int number, Row source, String word, Draw draw) {}

  private final String source;
  private final String idColumn;
  private final String gold;
  private final boolean weighted;
  private final boolean byTarget;
  private final OwnLabels own;
  private final List<SheetDesign.Line> lines = new ArrayList<>();
  private final Map<String, SheetDesign.Line> labelled = new LinkedHashMap<>();
  private final Map<String, Integer> joined = new HashMap<>();
  private final Map<Row, String> drawnAs = new HashMap<>();
  private boolean anyCoded;
  private int offered;

  /**
   * Reads a sheet, which the caller closes.
   *
   * @param idColumn by default {@code id} or the like
   * @param goldColumn by default {@code gold}, or without one {@code label}
   * @param corpusHasTargets whether the rows to be offered name their targets, and so may share ids
   */
  public LabelSheet(
      Table sheet,
      @Nullable String idColumn,
      @Nullable String goldColumn,
      boolean corpusHasTargets) {
    source = sheet.source();
    weighted = sheet.has(INCLUSION);
    gold = goldColumn != null ? goldColumn : sheet.has(GOLD) ? GOLD : "label";
    if (goldColumn == null && !sheet.has(gold)) {
      throw new BadInputException(
          source
              + " has no column gold or label; name the column of true labels (option goldColumn)");
    }
    this.idColumn =
        idColumn != null && (sheet.has(idColumn) || !weighted)
            ? idColumn
            : ID.stream().filter(sheet::has).findFirst().orElse("id");
    sheet.require(gold, this.idColumn);

    byTarget = weighted && corpusHasTargets && sheet.has(TARGET);
    own = new OwnLabels(source, sheet.columns(), gold, goldColumn != null);
    sheet.forEach(this::read);
    if (labelled.isEmpty()) {
      throw new BadInputException(
          source
              + ": no row has a true label in the column "
              + Texts.quote(gold)
              + "; fill it in, or name another (option goldColumn)"
              + own.rival(lines.stream().map(SheetDesign.Line::row).toList())
                  .map(column -> ", such as " + Texts.quote(column))
                  .orElse(""));
    }
  }

  /** Returns a row's true label, unless it was left blank. */
  public static Optional<String> word(Row row, String column) {
    return row.find(column).filter(cell -> !MissingCells.isMissing(cell));
  }

  /** Refuses to let a new sheet replace one that someone has begun to label. */
  public static void requireNoLabels(Path file) {
    boolean begun;
    // Latin-1 reads any bytes, and only blanks matter here.
    try (Table old = Files.isRegularFile(file) ? Table.open(file, ISO_8859_1, GOLD) : null) {
      begun =
          old != null && old.has(GOLD) && old.rows().anyMatch(row -> word(row, GOLD).isPresent());
    } catch (BadInputException e) {
      begun = false;
    }
    if (begun) {
      throw new BadInputException(
          file + " already has labels, which would be lost; write the sheet to a new file");
    }
  }

  /** Reads a row's chance of being drawn. */
  public static double inclusion(Row row) {
    return row.explain(() -> new Draw(row.number(INCLUSION), null, null)).inclusion();
  }

  private void read(Row row) {
    boolean answered = word(row, gold).isPresent();
    // A note or a total under the table is no row of the sample.
    if (!answered
        && (row.find(idColumn).filter(id -> !TOTAL.matcher(id).matches()).isEmpty()
            || (weighted && row.find(INCLUSION).isEmpty()))) {
      return;
    }
    double inclusion = weighted ? inclusion(row) : 1;
    DrawCode code = row.find(DRAW).flatMap(DrawCode::parse).orElse(null);
    if (code != null && !weighted) {
      throw new BadInputException(
          source + " has lost its column inclusion, each row's chance of being drawn; restore it");
    }
    if (code != null && !code.fits(inclusion)) {
      throw row.error(
          "the inclusion "
              + row.get(INCLUSION)
              + " of the id "
              + Texts.quote(row.get(idColumn))
              + " is not the chance that it was drawn with; restore it, with all its digits");
    }
    SheetDesign.Line line = new SheetDesign.Line(row, inclusion, code, answered);
    lines.add(line);
    if (answered && labelled.put(key(row, code), line) != null) {
      throw row.error(
          "the id " + Texts.quote(row.get(idColumn)) + " is labelled twice; keep one label");
    }
  }

  /**
   * A spreadsheet turns the id 007 into 7, and a long one into 1.2E+18, and its owner may change
   * the letter case of a whole sheet. The code then still finds the row.
   */
  private String key(Row row, @Nullable DrawCode code) {
    String id = row.get(idColumn);
    String target = row.text(TARGET);
    if (code == null) {
      return key(id, target);
    }
    anyCoded = true;
    return key("\0" + code.idHash(), target);
  }

  private String key(String id, String target) {
    return byTarget ? id + "\0" + Texts.key(target) : id;
  }

  /** Counts the rows that have no label. */
  public int blanks() {
    return lines.size() - labelled.size();
  }

  /**
   * Takes the next row of the corpus.
   *
   * @param target its target, or ""
   * @param predicted the model's label
   */
  public void offer(String id, String target, String predicted) {
    int number = offered++;
    String key = key(id, target);
    if (anyCoded && !labelled.containsKey(key)) {
      key = key("\0" + DrawCode.idHash(id), target);
    }
    SheetDesign.Line line = labelled.get(key);
    if (line == null) {
      return;
    }
    if (!sameId(id, line.row().get(idColumn))) {
      drawnAs.put(line.row(), id);
      return;
    }
    if (joined.put(key, number) != null) {
      throw new BadInputException(
          "an earlier row has the id "
              + Texts.quote(id)
              + " too, so its true label fits both; name a column of unique ids"
              + " (option idColumn), or put the true labels in a gold column");
    }
    own.compare(line.row().get(gold), predicted);
  }

  private static boolean sameId(String id, String written) {
    if (id.equalsIgnoreCase(written)) {
      return true;
    }
    if (!NUMBER.matcher(id).matches() || !NUMBER.matcher(written).matches()) {
      return false;
    }
    double exact = Double.parseDouble(id.replace(',', '.'));
    double slack = written.matches(".*[eE].*") ? 0.05 : 1e-14;
    return Math.abs(exact - Double.parseDouble(written.replace(',', '.'))) <= slack * exact;
  }

  /**
   * Returns the labelled rows in the corpus's order, once all of its rows have been offered.
   *
   * @param corpus what messages call the corpus
   * @param corpusColumns its columns if it is a file of predictions, to tell a copy of its rows by
   */
  public List<Entry> finish(String corpus, List<String> corpusColumns) {
    List<SheetDesign.Line> unknown =
        List.copyOf(Maps.filterKeys(labelled, key -> !joined.containsKey(key)).values());
    if (!unknown.isEmpty()) {
      Row row = unknown.get(0).row();
      String drawn = drawnAs.get(row);
      if (drawn != null) {
        throw row.error(
            "the id "
                + Texts.quote(row.get(idColumn))
                + " is not the one that was drawn for this row, "
                + Texts.quote(drawn)
                + "; restore it, and sort whole rows only");
      }
      throw row.error(
          corpus
              + " has no prediction with the id "
              + Texts.quote(row.get(idColumn))
              + (unknown.size() > 1 ? ", nor for " + (unknown.size() - 1) + " more" : "")
              + "; predict the labelled rows too, under the same ids");
    }
    own.check(labelled.values().stream().map(SheetDesign.Line::row).toList(), corpusColumns);
    if (blanks() > 0) {
      LOG.warn("{}: {} of {} rows have no label and are left out", source, blanks(), lines.size());
    }
    SheetDesign design = weighted ? new SheetDesign(lines, source, offered) : null;
    List<Entry> entries = new ArrayList<>();
    labelled.forEach(
        (key, line) -> {
          Draw draw = design == null ? Draw.SIMPLE : design.draw(line);
          entries.add(
              new Entry(joined.getOrDefault(key, 0), line.row(), line.row().get(gold), draw));
        });
    entries.sort(Comparator.comparingInt(Entry::number));
    return entries;
  }
}
