package io.github.stancekit.prevalence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/** Divides a corpus into strata, and the labels among them. */
final class Allocation {
  /** The fewest from which a stratum's spread can be measured. */
  static final int LEAST = 2;

  /** About how many are drawn from each band of uncertainty. */
  private static final int BAND = 12;

  /**
   * Added to a row's expected squared error, for the errors that a model is sure of. It keeps any
   * row's chance above about a third of the highest.
   */
  private static final double SURE_ERROR = 0.1;

  /** What is drawn: a row, or a cluster of rows. */
  static final class Unit {
    /** A hash of its id and the seed. The lowest are drawn, so a larger sample holds a smaller. */
    long key;

    final String group;
    int rows;

    /** Its place on the sheet from 1, or 0 if it is not drawn. */
    int drawnAt;

    private String top = "";
    private double spread;
    private double bestProbability;

    Unit(long key, String group) {
      this.key = key;
      this.group = group;
    }

    void add(Observation text, String label) {
      double agreement = text.predicted.values().stream().mapToDouble(p -> p * p).sum();
      spread += Math.sqrt(SURE_ERROR + 1 - agreement);
      if (agreement > bestProbability
          || (agreement == bestProbability && label.compareTo(top) < 0)) {
        bestProbability = agreement;
        top = label;
      }
    }

    /** A second random order, from the bits of the key that hardly affect the first. */
    long place() {
      return Long.reverse(key);
    }
  }

  /** Units that all have the same chance. */
  record Stratum(List<Unit> units, int drawn) {}

  private Allocation() {}

  /**
   * Splits a group into bands of like answers and uncertainty, and draws from each in proportion to
   * the spread of its errors as the model expects them (Neyman 1934).
   */
  static List<Stratum> byUncertainty(Stratum group) {
    int count = Math.max(Math.min(2, group.drawn / LEAST), group.drawn / BAND);
    if (count < 2) {
      return List.of(group);
    }
    // With few bands, uncertainty matters more than the answer.
    boolean byAnswer = count >= 2 * group.units.stream().map(u -> u.top).distinct().count();
    List<Unit> units = new ArrayList<>(group.units);
    units.sort(
        Comparator.comparing((Unit unit) -> byAnswer ? unit.top : "")
            .thenComparingDouble(unit -> unit.spread / unit.rows)
            .thenComparingLong(Unit::place));
    double total = spread(units);
    List<List<Unit>> bands = new ArrayList<>();
    double passed = 0;
    for (Unit unit : units) {
      if (bands.size() < count && passed >= total * bands.size() / count) {
        bands.add(new ArrayList<>());
      }
      bands.get(bands.size() - 1).add(unit);
      passed += unit.spread;
    }
    return divide(bands, bands.stream().mapToDouble(Allocation::spread).toArray(), group.drawn);
  }

  private static double spread(List<Unit> units) {
    return units.stream().mapToDouble(unit -> unit.spread).sum();
  }

  /** Shares out a total by weight (Sainte-Laguë's rule), with at least two each and at most all. */
  static List<Stratum> divide(List<List<Unit>> parts, double[] weights, int total) {
    int[] drawn = parts.stream().mapToInt(part -> Math.min(LEAST, part.size())).toArray();
    PriorityQueue<Integer> open =
        new PriorityQueue<>(
            Comparator.<Integer>comparingDouble(h -> (drawn[h] + 0.5) / weights[h])
                .thenComparing(Comparator.naturalOrder()));
    int left = total;
    for (int h = 0; h < drawn.length; h++) {
      left -= drawn[h];
      open.add(h);
    }
    while (left > 0 && !open.isEmpty()) {
      int h = open.remove();
      if (drawn[h] < parts.get(h).size()) {
        drawn[h]++;
        left--;
        open.add(h);
      }
    }
    return IntStream.range(0, drawn.length)
        .mapToObj(h -> new Stratum(parts.get(h), drawn[h]))
        .toList();
  }
}
