package io.github.stancekit.prevalence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Polarity;
import io.github.stancekit.data.ResultTable;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.cells.Lists;
import io.github.stancekit.internal.estimation.CorpusRow;
import io.github.stancekit.internal.estimation.DrawCode;
import io.github.stancekit.internal.estimation.LabelSheet;
import io.github.stancekit.internal.text.Texts;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Draws from each stratum, and writes the sheet's rows in random order. */
final class SheetRows {
  private static final Logger LOG = LoggerFactory.getLogger(SamplePlan.class);
  private static final List<String> OWN =
      List.of("id", "text", LabelSheet.INCLUSION, LabelSheet.GOLD, LabelSheet.DRAW);
  private static final Set<String> ANSWERS =
      Set.of("label", "polarity", "probabilities", "evidence", "titleevidence", "labelset");

  /** A unit of the sample, from the stratum with this number, and the rows found for it. */
  private record Drawn(
      Allocation.Unit unit, int stratum, Allocation.Stratum from, List<List<Object>> rows) {}

  private final List<Drawn> drawn = new ArrayList<>();
  private final DrawFrame frame;
  private final DrawCode.Round round;

  SheetRows(DrawFrame frame, List<Allocation.Stratum> strata) {
    this.frame = frame;
    round = new DrawCode.Round(frame.round(), frame.rows(), strata.size());
    for (int h = 0; h < strata.size(); h++) {
      List<Allocation.Unit> units = new ArrayList<>(strata.get(h).units());
      units.sort(Comparator.comparingLong(unit -> unit.key));
      for (Allocation.Unit unit : units.subList(0, strata.get(h).drawn())) {
        drawn.add(new Drawn(unit, h, strata.get(h), new ArrayList<>()));
      }
    }
    drawn.sort(Comparator.comparingLong(next -> next.unit.place()));
    for (int place = 0; place < drawn.size(); place++) {
      drawn.get(place).unit.drawnAt = place + 1;
    }
  }

  /** Returns the columns that a labeller needs besides the text, and those asked for. */
  static List<String> extraColumns(Table table, List<String> kept) {
    for (String column : kept) {
      table.require(column);
      if (ANSWERS.contains(Texts.key(column))
          || (Polarity.ofWord(column).isPresent()
              && table.columns().stream().filter(c -> Polarity.ofWord(c).isPresent()).count()
                  > 1)) {
        throw new BadInputException(
            "the column " + Texts.quote(column) + " would show the model's answer; leave it out");
      }
    }
    Map<String, String> seen = new HashMap<>();
    return Stream.concat(Stream.of("title", "target", "context").filter(table::has), kept.stream())
        .filter(column -> !OWN.contains(Texts.key(column)))
        .filter(column -> seen.put(Texts.key(column), column) == null)
        .toList();
  }

  ResultTable fill(Table table, ReadSettings settings, List<String> extra) {
    Function<Row, CorpusRow> identify = settings.corpusRows(table);
    if (settings.textColumn(table).isEmpty()) {
      LOG.warn(
          "{} has no column text, so the sheet's is empty; keep the text when you predict, join the"
              + " corpus (option withJoin), or name the column (option textColumn)",
          table.source());
    }
    int number = 0;
    for (Row row : table) {
      int place = frame.unitOf(number++).map(unit -> unit.drawnAt).orElse(0);
      if (place > 0) {
        Drawn next = drawn.get(place - 1);
        CorpusRow known = identify.apply(row);
        // As a plain decimal: a spreadsheet keeps only three digits of a number with an exponent.
        BigDecimal chance =
            new BigDecimal(next.from.drawn())
                .divide(new BigDecimal(next.from.units().size()), new MathContext(6));
        DrawCode code =
            DrawCode.of(
                    known.id(),
                    chance.doubleValue(),
                    next.stratum,
                    next.from.drawn(),
                    frame.isClustered() ? place : 0)
                .in(round, place, known.text());
        next.rows.add(
            Lists.<Object>concat(
                List.of(known.id(), known.text(), chance, ""),
                extra.stream().map(row::text).toList(),
                List.of(code.toString())));
      }
    }
    List<List<Object>> rows = drawn.stream().flatMap(next -> next.rows.stream()).toList();
    List<String> columns = Lists.concat(OWN.subList(0, 4), extra, OWN.subList(4, 5));
    // A folder's documents have a column of titles even if none has a title.
    int title = columns.indexOf("title");
    boolean untitled = title >= 0 && rows.stream().allMatch(row -> row.get(title).equals(""));
    return ResultTable.of(
        without(columns, untitled ? title : -1), rows, row -> without(row, untitled ? title : -1));
  }

  private static <T> List<T> without(List<T> cells, int place) {
    return place < 0
        ? cells
        : Lists.concat(cells.subList(0, place), cells.subList(place + 1, cells.size()));
  }
}
