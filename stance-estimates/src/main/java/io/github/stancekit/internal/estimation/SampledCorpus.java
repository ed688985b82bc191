package io.github.stancekit.internal.estimation;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which rows of a corpus belong together, and how the labelled ones were drawn. Immutable. */
public final class SampledCorpus {
  /** A row's part in the sample whose label is not known, as a share of one labelled row's. */
  record Doubt(int row, Draw draw, double share) {}

  final int[] cluster;
  final BitSet labelled = new BitSet();
  private final Map<Integer, Draw> draws;
  final Map<Integer, List<Doubt>> doubts;
  final int rounds;

  /** The rows that were drawn from a stratum with no labels, each with its round. */
  final Map<Integer, Integer> stranded;

  /** The rounds that stand for only some of the corpus, with nothing to say which. */
  final BitSet partial;

  /** How many rows were kept out of the last round, and are in no other. */
  final int unseen;

  final BitSet outside;

  /** For a row of a stratified sample, what was drawn: it or its cluster. Otherwise -1. */
  final int[] unit;

  final int[] stratumOfUnit;

  /** For each stratum, (1 − π) / (n − 1): how far drawing one unit keeps out each other one. */
  final double[] repulsion;

  /**
   * For each stratum, (1 − π) / n: the part of its total that each unit's error is measured from.
   */
  final double[] centring;

  private SampledCorpus(Builder builder) {
    cluster = Arrays.copyOf(builder.cluster, builder.rows);
    outside = (BitSet) builder.outside.clone();
    draws = Map.copyOf(builder.draws);
    doubts = builder.doubts.stream().collect(Collectors.groupingBy(Doubt::row));
    rounds =
        1
            + Stream.concat(draws.values().stream(), builder.doubts.stream().map(Doubt::draw))
                .mapToInt(Draw::round)
                .reduce(0, Math::max);
    stranded = Map.copyOf(Maps.filterValues(builder.stranded, round -> round < rounds));
    partial = (BitSet) builder.partial.clone();
    unseen = builder.unseen;
    unit = new int[cluster.length];
    Arrays.fill(unit, -1);
    boolean stratified = draws.values().stream().map(Draw::stratum).distinct().limit(2).count() > 1;
    Map<String, Integer> strata = new HashMap<>();
    Map<String, Integer> firstRowOfUnit = new HashMap<>();
    stratumOfUnit = new int[builder.draws.size()];
    int[] drawn = new int[stratumOfUnit.length];
    double[] chances = new double[stratumOfUnit.length];
    int units = 0;
    for (Map.Entry<Integer, Draw> entry : builder.draws.entrySet()) {
      int row = entry.getKey();
      Draw draw = entry.getValue();
      labelled.set(row);
      Integer first = draw.unit() == null ? null : firstRowOfUnit.putIfAbsent(draw.unit(), row);
      if (first != null) {
        unit[row] = unit[first];
        // Rows that were drawn together are not independent, whatever their clusters.
        int a = root(row);
        int b = root(first);
        cluster[Math.max(a, b)] = Math.min(a, b);
      } else if (stratified && draw.stratum() != null) {
        int stratum = strata.computeIfAbsent(draw.stratum(), name -> strata.size());
        drawn[stratum]++;
        chances[stratum] += draw.inclusion();
        stratumOfUnit[units] = stratum;
        unit[row] = units++;
      }
    }
    // A row points to an earlier one, which by then points to its root.
    Arrays.setAll(cluster, row -> cluster[cluster[row]]);
    repulsion = new double[strata.size()];
    Arrays.setAll(repulsion, h -> drawn[h] < 2 ? 0 : (1 - chances[h] / drawn[h]) / (drawn[h] - 1));
    centring = new double[strata.size()];
    Arrays.setAll(centring, h -> repulsion[h] * (drawn[h] - 1) / drawn[h]);
  }

  Draw draw(int labelledRow) {
    return Objects.requireNonNull(draws.get(labelledRow));
  }

  private int root(int row) {
    int root = row;
    while (cluster[root] != root) {
      root = cluster[root];
    }
    return root;
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Returns the rows that pass a test, such as those of one group. */
  public Subset subset(IntPredicate rows) {
    return subset(IntStream.range(0, cluster.length).filter(rows).toArray());
  }

  /** Returns the rows with these numbers. The array is kept. */
  public Subset subset(int[] rows) {
    return new Subset(this, rows);
  }

  /** Numbers rows from 0 as they are added. */
  public static final class Builder {
    private final Map<String, Integer> firstRowOfCluster = new HashMap<>();
    private final Map<Integer, Draw> draws = new TreeMap<>();
    private final BitSet outside = new BitSet();
    private final List<Doubt> doubts = new ArrayList<>();
    private final Map<Integer, Integer> stranded = new HashMap<>();
    private final BitSet partial = new BitSet();
    private int unseen;
    private int[] cluster = new int[64];
    private int rows;

    private Builder() {}

    /** Adds a row of the corpus and returns its number. With no cluster it stands alone. */
    public int add(@Nullable String name) {
      if (rows == cluster.length) {
        cluster = Arrays.copyOf(cluster, 2 * rows);
      }
      cluster[rows] = name == null ? rows : firstRowOfCluster.computeIfAbsent(name, n -> rows);
      return rows++;
    }

    /** Adds a row that only measures the model's errors, as one of a sample drawn apart does. */
    public int addOutside(@Nullable String name) {
      outside.set(rows);
      return add(name);
    }

    /** Returns the first row of a row's cluster. */
    public int clusterOf(int row) {
      return cluster[row];
    }

    /** Marks a row as labelled. */
    public void label(int row, Draw draw) {
      draws.put(row, draw);
    }

    /**
     * Widens the intervals for a row that was skipped, or on which its coders are split.
     *
     * @param share how much of the weight of a row so drawn could go to any label
     */
    public void doubt(int row, Draw draw, double share) {
      doubts.add(new Doubt(row, draw, share));
    }

    void strand(int row, int round) {
      stranded.put(row, round);
    }

    void partial(int round) {
      partial.set(round);
    }

    void unseen(int count) {
      unseen = count;
    }

    public SampledCorpus build() {
      return new SampledCorpus(this);
    }
  }
}
