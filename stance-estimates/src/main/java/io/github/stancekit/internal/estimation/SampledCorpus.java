package io.github.stancekit.internal.estimation;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which rows of a corpus belong together, and how the labelled ones were drawn. Immutable. */
public final class SampledCorpus {
  final int[] cluster;

  /** One over a labelled row's chance, and 0 for the others. */
  final double[] weight;

  final BitSet outside;

  /** For a row of a stratified sample, what was drawn: it or its cluster. Otherwise -1. */
  final int[] unit;

  final int[] stratumOfUnit;

  /** For each stratum, (1 − π) / (n − 1): how far drawing one unit keeps out each other one. */
  final double[] repulsion;

  private SampledCorpus(Builder builder) {
    cluster = Arrays.copyOf(builder.cluster, builder.rows);
    outside = (BitSet) builder.outside.clone();
    weight = new double[cluster.length];
    unit = new int[cluster.length];
    Arrays.fill(unit, -1);
    boolean stratified =
        builder.draws.values().stream().map(Draw::stratum).distinct().limit(2).count() > 1;
    Map<String, Integer> strata = new HashMap<>();
    Map<String, Integer> firstRowOfUnit = new HashMap<>();
    stratumOfUnit = new int[builder.draws.size()];
    int[] drawn = new int[stratumOfUnit.length];
    double[] chances = new double[stratumOfUnit.length];
    int units = 0;
    for (Map.Entry<Integer, Draw> entry : builder.draws.entrySet()) {
      int row = entry.getKey();
      Draw draw = entry.getValue();
      weight[row] = 1 / draw.inclusion();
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

    /** Marks a row as labelled. */
    public void label(int row, Draw draw) {
      draws.put(row, draw);
    }

    public SampledCorpus build() {
      return new SampledCorpus(this);
    }
  }
}
