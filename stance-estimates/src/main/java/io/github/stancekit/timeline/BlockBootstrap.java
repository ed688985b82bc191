package io.github.stancekit.timeline;

import io.github.stancekit.evaluation.Correlation;
import io.github.stancekit.evaluation.Interval;
import io.github.stancekit.internal.estimation.StudentT;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import org.apache.commons.statistics.ranking.NaturalRanking;

/**
 * An interval for Spearman's correlation of two series that come in bursts. It resamples runs of
 * neighbouring periods, wrapping round at the end (the circular block bootstrap of Politis and
 * Romano 1992), and takes the spread of Fisher's z over the resamples.
 */
final class BlockBootstrap {
  private static final int RESAMPLES = 1000;
  private static final int MIN_PERIODS = 8;
  private static final int MIN_BLOCKS = 4;
  private static final long SEED = 1;

  private BlockBootstrap() {}

  static Optional<Interval> spearman(double[] x, double[] y, double confidence) {
    int n = x.length;
    double r = Correlation.spearman(x, y).coefficient();
    if (n < MIN_PERIODS || Double.isNaN(r)) {
      return Optional.empty();
    }
    double[] xRanks = new NaturalRanking().apply(x);
    double[] yRanks = new NaturalRanking().apply(y);
    int block = blockLength(xRanks, yRanks);
    SplittableRandom random = new SplittableRandom(SEED);
    double[] z = new double[RESAMPLES];
    int[] copies = new int[n];
    for (int s = 0; s < RESAMPLES; s++) {
      Arrays.fill(copies, 0);
      for (int taken = 0; taken < n; taken += block) {
        int start = random.nextInt(n);
        for (int i = 0; i < Math.min(block, n - taken); i++) {
          copies[(start + i) % n]++;
        }
      }
      z[s] = fisher(correlation(reranked(xRanks, copies), reranked(yRanks, copies), copies));
    }
    // A resample that misses every text of one signal has no correlation.
    double[] defined = Arrays.stream(z).filter(Double::isFinite).toArray();
    double mean = Arrays.stream(defined).average().orElse(0);
    double variance = Arrays.stream(defined).map(v -> (v - mean) * (v - mean)).average().orElse(0);
    // Few blocks give a variance that is too small and itself uncertain, as few rows would.
    double blocks = (double) n / block;
    double half =
        StudentT.critical(confidence, blocks - 1) * Math.sqrt(variance * blocks / (blocks - 1));
    return Optional.of(
        Interval.of(
            Math.min(r, Math.tanh(fisher(r) - half)), Math.max(r, Math.tanh(fisher(r) + half))));
  }

  /**
   * The usual length for a first-order autoregression (Carlstein 1986), taken at the more
   * persistent series, since a block that is too short makes the interval too narrow.
   */
  private static int blockLength(double[] x, double[] y) {
    double rho = Math.min(0.99, Math.max(persistence(x), persistence(y)));
    double length = Math.pow(2 * rho / (1 - rho * rho), 2.0 / 3) * Math.cbrt(1.5 * x.length);
    return Math.max(1, Math.min(x.length / MIN_BLOCKS, (int) Math.ceil(length)));
  }

  private static double persistence(double[] series) {
    double rho =
        Correlation.pearson(
                Arrays.copyOf(series, series.length - 1),
                Arrays.copyOfRange(series, 1, series.length))
            .coefficient();
    return rho > 0 ? rho : 0;
  }

  /** Ranks a resample, less the mean rank, by counting: a tied rank is a multiple of a half. */
  private static double[] reranked(double[] ranks, int[] copies) {
    int[] below = new int[2 * ranks.length + 2];
    for (int i = 0; i < ranks.length; i++) {
      below[(int) (2 * ranks[i]) + 1] += copies[i];
    }
    for (int v = 1; v < below.length; v++) {
      below[v] += below[v - 1];
    }
    double[] centred = new double[ranks.length];
    for (int i = 0; i < ranks.length; i++) {
      int v = (int) (2 * ranks[i]);
      centred[i] = (below[v] + below[v + 1] - ranks.length) / 2.0;
    }
    return centred;
  }

  private static double correlation(double[] a, double[] b, int[] copies) {
    double ab = 0;
    double aa = 0;
    double bb = 0;
    for (int i = 0; i < a.length; i++) {
      ab += copies[i] * a[i] * b[i];
      aa += copies[i] * a[i] * a[i];
      bb += copies[i] * b[i] * b[i];
    }
    return ab / Math.sqrt(aa * bb);
  }

  private static double fisher(double r) {
    double inside = Math.max(-0.999, Math.min(0.999, r));
    return Math.log((1 + inside) / (1 - inside)) / 2;
  }
}
