package io.github.stancekit.internal.estimation;

import io.github.stancekit.data.Row;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Works out how a sheet's labelled rows were drawn, from its chances and any codes beside them. */
final class SheetDesign {
  private static final Logger LOG = LoggerFactory.getLogger(SheetDesign.class);

  /** How far rounded chances may miss the size of the corpus and still be a fixed-size draw's. */
  private static final double ROUNDING = 0.002;

  /** A row of the sheet, labelled or not. */
  record Line(Row row, double inclusion, @Nullable DrawCode code, boolean labelled) {}

  private final List<Line> lines;

  /** For each stratum, the share of what was drawn that has labels. Empty if strata are unknown. */
  private final Map<String, Double> answered = new HashMap<>();

  private final boolean coded;

  SheetDesign(List<Line> lines, String source, int corpusRows) {
    this.lines = lines;
    coded = lines.stream().allMatch(line -> line.code != null);
    double standsFor = lines.stream().mapToDouble(line -> 1 / line.inclusion).sum();
    boolean exact = Math.abs(standsFor - corpusRows) <= ROUNDING * corpusRows;
    // Equal chances that add up to the corpus exactly are those of a stratified draw.
    if (coded || exact) {
      findStrata(source);
    }
    if (!exact) {
      warnIfImplausible(source, corpusRows);
    }
    if (!coded) {
      warnOfLoneChance(source);
    }
  }

  private String stratum(Line line) {
    return coded && line.code != null ? "" + line.code.stratum() : "" + line.inclusion;
  }

  private static @Nullable String unit(Line line) {
    return line.code == null || line.code.unit() == 0 ? null : "" + line.code.unit();
  }

  private static String unitOrRow(Line line) {
    return Optional.ofNullable(unit(line)).orElse("row " + line.row.index());
  }

  private void findStrata(String source) {
    Map<String, List<Line>> strata =
        lines.stream()
            .collect(Collectors.groupingBy(this::stratum, TreeMap::new, Collectors.toList()));
    boolean usable = true;
    double blank = 1 - (double) lines.stream().filter(Line::labelled).count() / lines.size();
    for (Map.Entry<String, List<Line>> stratum : strata.entrySet()) {
      Line first = stratum.getValue().get(0);
      Set<String> units = new HashSet<>();
      for (Line line : stratum.getValue()) {
        if (line.labelled) {
          units.add(unitOrRow(line));
        }
      }
      int drawn = coded && first.code != null ? first.code.drawn() : stratum.getValue().size();
      answered.put(stratum.getKey(), Math.min(1, (double) units.size() / drawn));
      usable &= units.size() >= (coded ? Math.min(2, drawn) : 2);
      // Blanks that fall at random empty a small stratum now and then, and do no harm.
      if (units.isEmpty() && coded && Math.pow(blank, drawn) * strata.size() < 0.01) {
        LOG.warn(
            "{}: none of the {} drawn from the stratum of row {} has a label, so an estimate that"
                + " pools it with others leaves it out",
            source,
            drawn,
            first.row.index());
      }
    }
    if (!usable) {
      answered.clear();
    }
  }

  /** A sample stands for Σ 1/π rows, give or take what its own spread allows. */
  private void warnIfImplausible(String source, int corpusRows) {
    Map<String, Double> byUnit = new HashMap<>();
    for (Line line : lines) {
      if (line.labelled || answered.isEmpty()) {
        byUnit.merge(unitOrRow(line), 1 / draw(line).inclusion(), Double::sum);
      }
    }
    double total = byUnit.values().stream().mapToDouble(w -> w).sum();
    double spread = Math.sqrt(byUnit.values().stream().mapToDouble(w -> w * w).sum());
    boolean fixed = coded && !answered.isEmpty() && unit(lines.get(0)) == null;
    if (Math.abs(total - corpusRows) > (fixed ? ROUNDING * corpusRows : 4 * spread)) {
      LOG.warn(
          "{}: by its inclusion chances the sample stands for {} rows, but there are {}; check that"
              + " it was drawn from these rows, and that no chance was edited",
          source,
          Math.round(total),
          corpusRows);
    }
  }

  /** Warns of a chance that stands alone, where nearly all are shared. */
  private void warnOfLoneChance(String source) {
    Map<Double, Long> counts =
        lines.stream().collect(Collectors.groupingBy(Line::inclusion, Collectors.counting()));
    List<Line> lone =
        lines.stream().filter(line -> counts.getOrDefault(line.inclusion, 0L) == 1).toList();
    if (10 * counts.size() <= lines.size() && !lone.isEmpty()) {
      LOG.warn(
          "{}: the inclusion {} of row {} is unlike every other; check that it was not edited",
          source,
          lone.get(0).inclusion,
          lone.get(0).row.index());
    }
  }

  /** Rows left blank are taken to be like the labelled ones of their stratum. */
  Draw draw(Line line) {
    Double share = answered.get(stratum(line));
    return share == null
        ? new Draw(line.inclusion, null, unit(line))
        : new Draw(line.inclusion * share, stratum(line), unit(line));
  }
}
