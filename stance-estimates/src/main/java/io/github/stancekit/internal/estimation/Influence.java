package io.github.stancekit.internal.estimation;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * What each cluster adds to an estimate's error, to first order. Clusters are independent, so the
 * variance is the sum of the squares, less what a stratified draw takes out: there, z of one unit
 * and z′ of another in the same stratum have the covariance −z z′ (1 − π) / (n − 1).
 *
 * <p>This is the error about the process that made the corpus, so it covers both which texts were
 * written and which were labelled.
 */
public final class Influence {
  private final Subset subset;
  private final double[] byCluster;
  private final double[] byUnit;

  Influence(Subset subset, double[] byCluster, double[] byUnit) {
    this.subset = subset;
    this.byCluster = byCluster;
    this.byUnit = byUnit;
  }

  /** Adds a multiple of another influence of the same subset. */
  public Influence plus(double times, Influence other) {
    double[] clusters = new double[byCluster.length];
    double[] units = new double[byUnit.length];
    Arrays.setAll(clusters, c -> byCluster[c] + times * other.byCluster[c]);
    Arrays.setAll(units, u -> byUnit[u] + times * other.byUnit[u]);
    return new Influence(subset, clusters, units);
  }

  public double variance() {
    return Math.max(0, covariance(this));
  }

  /**
   * Returns the third cumulant over the second, which is how fast the variance follows the mean.
   */
  double skew() {
    SampledCorpus corpus = subset.corpus;
    double[] centred = byCluster.clone();
    Map<Integer, Double> totals = totalsByStratum();
    for (int u = 0; u < byUnit.length; u++) {
      int stratum = corpus.stratumOfUnit[subset.units[u]];
      centred[subset.slotOfUnit[u]] -= corpus.centring[stratum] * totals.getOrDefault(stratum, 0.0);
    }
    double squares = 0;
    double cubes = 0;
    for (double part : centred) {
      squares += part * part;
      cubes += part * part * part;
    }
    return squares > 1e-18 ? cubes / squares : 0;
  }

  private Map<Integer, Double> totalsByStratum() {
    Map<Integer, Double> totals = new HashMap<>();
    for (int u = 0; u < byUnit.length; u++) {
      totals.merge(subset.corpus.stratumOfUnit[subset.units[u]], byUnit[u], Double::sum);
    }
    return totals;
  }

  /** The other may be of any subset of the same corpus. */
  public double covariance(Influence other) {
    double sum = 0;
    int[] mine = subset.clusters;
    int[] theirs = other.subset.clusters;
    for (int i = 0, j = 0; i < mine.length && j < theirs.length; ) {
      if (mine[i] == theirs[j]) {
        sum += byCluster[i++] * other.byCluster[j++];
      } else if (mine[i] < theirs[j]) {
        i++;
      } else {
        j++;
      }
    }
    SampledCorpus corpus = subset.corpus;
    Map<Integer, Double> totals = other.totalsByStratum();
    for (int u = 0; u < byUnit.length; u++) {
      int stratum = corpus.stratumOfUnit[subset.units[u]];
      int same = Arrays.binarySearch(other.subset.units, subset.units[u]);
      double rest = totals.getOrDefault(stratum, 0.0) - (same < 0 ? 0 : other.byUnit[same]);
      sum -= corpus.repulsion[stratum] * byUnit[u] * rest;
    }
    return sum;
  }
}
