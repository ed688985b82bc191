package io.github.stancekit.internal.estimation;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.github.stancekit.BadInputException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Works out how one round's rows were drawn, from its chances and any codes beside them. The
 * labelled rows of a stratum stand for all of it. A row that was passed over widens the intervals,
 * and one that the labellers never came to does not, as a sheet is in random order.
 */
final class SheetDesign {
  private static final Logger LOG = LoggerFactory.getLogger(SheetDesign.class);

  /** How far rounded chances may miss the size of the corpus and still be a fixed-size draw's. */
  static final double ROUNDING = 0.002;

  /** A corpus that has grown by no more than this since the draw only gets wider intervals. */
  private static final double GROWTH = 0.05;

  /**
   * A row that was drawn.
   *
   * @param number its place in the corpus
   * @param labels those with the most votes; none if it was left blank
   */
  record Drawn(int number, SheetLine line, List<String> labels, boolean trained) {
    boolean counts() {
      return !trained && !labels.isEmpty();
    }

    double chance() {
      return line.isWeighted() ? line.inclusion() : 1;
    }
  }

  /** The rows of a stratum that are on the sheet, of {@code drawn} units in all. */
  private record Stratum(@Nullable String name, List<Drawn> rows, int present, int drawn) {
    double count(Predicate<Drawn> test) {
      return (double) rows.stream().filter(test).count();
    }

    /** The rows that were deleted from the sheet. Of clusters, that is an estimate. */
    double absent() {
      return (double) rows.size() * (drawn - present) / present;
    }

    double chance() {
      return rows.size() / rows.stream().mapToDouble(row -> 1 / row.chance()).sum();
    }
  }

  private final List<Drawn> rows;
  private final String source;
  private final int corpusRows;
  private final int round;
  private final boolean coded;
  private final Optional<DrawCode.Round> drawnAs;
  private final List<Stratum> strata = new ArrayList<>();

  /**
   * Rounds are numbered from 0 as given. The corpus has no rows if the sample was drawn apart from
   * it.
   */
  SheetDesign(List<Drawn> rows, int round, String source, int corpusRows) {
    this.rows = rows;
    this.source = source;
    this.corpusRows = corpusRows;
    this.round = round;
    coded = rows.stream().allMatch(row -> row.line.code() != null);
    drawnAs = coded ? code(rows.get(0)).round() : Optional.empty();
    if (coded) {
      rows.stream()
          .collect(groupingBy(row -> code(row).stratum(), TreeMap::new, toList()))
          .forEach(this::addCoded);
      return;
    }
    Map<Double, List<Drawn>> byChance =
        rows.stream().collect(groupingBy(Drawn::chance, TreeMap::new, toList()));
    double standsFor = rows.stream().mapToDouble(row -> 1 / row.chance()).sum();
    // Equal chances that add up to the corpus exactly are those of a stratified draw.
    if (Math.abs(standsFor - corpusRows) <= ROUNDING * corpusRows
        && byChance.values().stream().allMatch(same -> same.size() > 1)) {
      byChance.forEach(
          (p, same) -> strata.add(new Stratum("" + p, same, same.size(), same.size())));
    } else {
      strata.add(new Stratum(null, rows, rows.size(), rows.size()));
      warnOfLoneChance(byChance.values());
    }
  }

  private static DrawCode code(Drawn row) {
    return Objects.requireNonNull(row.line.code());
  }

  private @Nullable String unit(Drawn row) {
    return coded && code(row).unit() > 0 ? round + " " + code(row).unit() : null;
  }

  private int units(List<Drawn> some) {
    return (int)
        some.stream()
            .map(r -> Objects.requireNonNullElse(unit(r), "" + r.number))
            .distinct()
            .count();
  }

  private void addCoded(int number, List<Drawn> members) {
    Drawn first = members.get(0);
    int drawn = code(first).drawn();
    int present = units(members);
    if (present > drawn
        || members.stream()
            .anyMatch(r -> code(r).drawn() != drawn || !code(r).round().equals(drawnAs))) {
      throw separateDraws(source);
    }
    strata.add(new Stratum(round + " " + number, members, present, drawn));
  }

  static BadInputException separateDraws(String source) {
    return new BadInputException(
        "the rows of "
            + source
            + " are from separate draws, which make no one sample; give one of them, and draw a"
            + " further round that excludes it (option exclude)");
  }

  /** Warns of a chance that stands alone, where nearly all are shared. */
  private void warnOfLoneChance(Collection<List<Drawn>> byChance) {
    byChance.stream()
        .filter(same -> same.size() == 1 && 10 * byChance.size() <= rows.size())
        .map(same -> same.get(0).line)
        .findFirst()
        .ifPresent(
            line ->
                LOG.warn(
                    "{}: the inclusion {} of row {} is unlike every other; check that it was not edited",
                    source,
                    line.inclusion(),
                    line.row().index()));
  }

  /** Tells whether nothing says that the chances differed, or that they were drawn at all. */
  boolean isTakenForSimple() {
    return !coded && rows.stream().map(Drawn::chance).distinct().count() == 1;
  }

  boolean isClustered() {
    return unit(rows.get(0)) != null;
  }

  /** Counts the rows drawn that have labels, or that others with labels stand for. */
  double represented() {
    return strata.stream()
        .filter(stratum -> stratum.count(Drawn::counts) > 0)
        .mapToDouble(s -> s.count(row -> !row.trained) + s.absent())
        .sum();
  }

  /** The number of rows that the sample was drawn from, as far as the sheet says. */
  private double frame() {
    return drawnAs
        .map(draw -> (double) draw.rows())
        .orElseGet(
            () ->
                strata.stream().mapToDouble(s -> (s.rows.size() + s.absent()) / s.chance()).sum());
  }

  /** How far {@link #frame} may be off. A sample stands for Σ 1/π rows, give or take its spread. */
  private double frameError() {
    if (drawnAs.isPresent() || (coded && !isClustered())) {
      return drawnAs.isPresent() ? 0 : ROUNDING * corpusRows;
    }
    Map<String, Double> byUnit = new HashMap<>();
    rows.forEach(
        r ->
            byUnit.merge(
                Objects.requireNonNullElse(unit(r), "" + r.number), 1 / r.chance(), Double::sum));
    return 4 * Math.sqrt(byUnit.values().stream().mapToDouble(w -> w * w).sum());
  }

  /**
   * Tells the corpus which of its rows this round leaves out.
   *
   * @param known how many rows outside this round have labels of their own
   */
  void checkFrame(SampledCorpus.Builder corpus, double known) {
    if (corpusRows == 0 || !rows.get(0).line.isWeighted()) {
      return;
    }
    double missing = corpusRows - frame() - known;
    if (drawnAs.filter(draw -> strata.size() < draw.strata()).isPresent()) {
      corpus.partial(round);
    }
    corpus.unseen(0);
    if (missing <= frameError() + 0.5 && frame() <= corpusRows + frameError()) {
      return;
    }
    if (missing > 0
        && drawnAs.isPresent()
        && (drawnAs.get().number() > 0 || missing <= GROWTH * corpusRows)) {
      corpus.unseen((int) Math.round(missing));
      LOG.warn(
          "{}: {} rows were kept out of the draw and have no labels, which widens the intervals;"
              + " give any earlier sheets too (option labelled)",
          source,
          Math.round(missing));
      return;
    }
    if (missing > 0) {
      corpus.partial(round);
    }
    LOG.warn(
        "{}: the sample stands for {} rows, but there are {}; check that it was drawn from these"
            + " rows, and that none of it was deleted",
        source,
        Math.round(frame()),
        corpusRows);
  }

  /**
   * Returns how each labelled row was drawn, by its number, and tells the corpus of the others.
   *
   * @param trained how many rows of the whole corpus the model was trained on
   * @param inOrder whether the rows, if their codes give no place, still stand as they were drawn
   */
  Map<Integer, Draw> weigh(SampledCorpus.Builder corpus, int trained, boolean inOrder) {
    int reached =
        drawnAs.isEmpty() && !inOrder
            ? Integer.MAX_VALUE
            : rows.stream().filter(r -> !r.labels.isEmpty()).mapToInt(this::place).max().orElse(0);
    double passedOver = passedOver(reached);
    double beyond = beyond(trained);
    Map<Integer, Draw> draws = new HashMap<>();
    for (Stratum stratum : strata) {
      double labelled = stratum.count(Drawn::counts);
      double taught = stratum.count(Drawn::trained);
      double drawn = stratum.rows.size() + stratum.absent();
      // The rows that the model was trained on stand for themselves, and are taken off the stratum.
      double rest = drawn - taught * (stratum.chance() + beyond * (1 - stratum.chance()));
      if (labelled == 0) {
        if (rest > 1e-3) {
          stratum.rows.forEach(row -> corpus.strand(row.number, round));
        }
        continue;
      }
      Predicate<Drawn> skipped =
          row -> row.labels.isEmpty() && !row.trained && place(row) <= reached;
      double deleted = passedOver * stratum.absent();
      double answered = labelled / (labelled + stratum.count(skipped) + deleted);
      for (Drawn row : stratum.rows) {
        double chance = Math.min(1, row.chance() * labelled / rest);
        Draw draw = new Draw(chance, stratum.name, unit(row), round, (drawn - taught) / labelled);
        if (row.counts()) {
          draws.put(row.number, draw);
        }
        // Nothing says which rows were deleted, so the labelled ones of their stratum stand in.
        double share = row.counts() ? deleted / labelled : skipped.test(row) ? 1 : 0;
        if (share > 0) {
          corpus.doubt(row.number, draw, share * answered);
        }
      }
    }
    return draws;
  }

  private int place(Drawn row) {
    return drawnAs.isPresent() ? code(row).place() : (int) row.line.row().index();
  }

  /** Returns the share of the deleted rows that the labellers came to, and the corpus still has. */
  private double passedOver(int reached) {
    double absent = strata.stream().mapToDouble(s -> s.drawn - s.present).sum();
    if (absent == 0) {
      return 0;
    }
    double before =
        drawnAs.isEmpty()
            ? absent
            : reached - units(rows.stream().filter(row -> place(row) <= reached).toList());
    double weight = strata.stream().mapToDouble(s -> s.absent() / s.chance()).sum();
    double filtered = Math.max(0, frame() - corpusRows - frameError());
    return Math.min(1, before / absent) * Math.max(0, 1 - filtered / weight);
  }

  /**
   * Returns 0 if the model was trained on the sheet's rows alone, and 1 if the sheet's trained rows
   * are just its share of the corpus's.
   */
  private double beyond(int trained) {
    Map<Double, Long> byChance =
        rows.stream().filter(Drawn::trained).collect(groupingBy(Drawn::chance, counting()));
    double here = byChance.values().stream().mapToDouble(n -> n).sum();
    double standFor =
        byChance.entrySet().stream().mapToDouble(e -> e.getValue() / e.getKey()).sum();
    return standFor > here ? Math.min(1, (trained - here) / (standFor - here)) : 0;
  }
}
