package io.github.stancekit.annotation.internal.fitting;

import io.github.stancekit.annotation.internal.votes.VoteIndex;
import io.github.stancekit.posterior.internal.Move;
import java.util.Arrays;

/**
 * Adds to each of a worker's w_jk and then to their v_j: K + 1 directions a worker, to be taken in
 * order. A worker's votes lie scattered among the items', so their odds are computed afresh into a
 * small array, which is faster than fetching them once the votes outgrow the processor's caches.
 *
 * <p>Where a worker's votes pin down the pull (1 − v_j) w_j of their bias, v_j can only move if w_j
 * makes up for it. Where they do not, it moves best with w_j left alone.
 */
final class VigilanceWorkerMove implements Move {
  /** v's range is that much narrower than w's. */
  private static final double VIGILANCE_STEP = 0.15;

  private final VigilanceState s;
  private final boolean keepPull;
  private final int[] item;
  private final int[] label;
  private final double[] zero;

  /** Of the worker in hand: their votes for each label, and the contrasts of their items' q. */
  private final int[] counts;

  private final double[][] contrasts;
  private final VoteOdds current;
  private final VoteOdds proposed;
  private int from;
  private int cast;
  private double factor;

  VigilanceWorkerMove(VigilanceState state, boolean keepPull) {
    s = state;
    this.keepPull = keepPull;
    item = VoteIndex.select(s.votes.item, s.votes.byWorker);
    label = VoteIndex.select(s.votes.label, s.votes.byWorker);
    int longest = VoteIndex.longest(s.votes.workerStart);
    zero = new double[s.labels];
    counts = new int[s.labels];
    contrasts = new double[s.labels][longest];
    current = new VoteOdds(s.labels, longest);
    proposed = new VoteOdds(s.labels, longest);
  }

  @Override
  public double propose(int direction, double step) {
    int j = direction / (s.labels + 1);
    int k = direction - j * (s.labels + 1);
    if (k == 0) {
      takeUp(j);
    }
    return k < s.labels ? proposeBias(j, k, step) : proposeVigilance(j, VIGILANCE_STEP * step);
  }

  private void takeUp(int j) {
    from = s.votes.workerStart[j];
    cast = s.votes.votesBy(j);
    Arrays.fill(counts, 0);
    for (int m = 0; m < cast; m++) {
      counts[label[from + m]]++;
    }
    for (int k = 1; k < s.labels; k++) {
      for (int m = 0; m < cast; m++) {
        contrasts[k][m] = s.contrast(s.q, item[from + m], k);
      }
    }
    compute(current, j, s.v[j], 1 - s.v[j]);
  }

  /** The odds where η is a q + b w. */
  private void compute(VoteOdds into, int j, double a, double b) {
    into.reset(cast);
    for (int k = 1; k < s.labels; k++) {
      double pull = b * s.contrast(s.w, j, k);
      double[] row = into.odds[k];
      for (int m = 0; m < cast; m++) {
        row[m] = FastExp.exp(a * contrasts[k][m] + pull);
        into.sum[m] += row[m];
      }
    }
  }

  private double proposeBias(int j, int k, double step) {
    double change = (1 - s.v[j]) * step;
    factor = FastExp.exp(change);
    LogProduct normaliser = new LogProduct();
    for (int m = 0; m < cast; m++) {
      normaliser.times(current.growth(m, k, factor));
    }
    return counts[k] * change - normaliser.log() + s.priorChange(s.w, j, k, zero, s.sigmaW, step);
  }

  private double proposeVigilance(int j, double step) {
    double v = s.v[j] + step;
    if (v <= 0 || v >= 1) {
      return Double.NEGATIVE_INFINITY;
    }
    factor = keepPull ? (1 - s.v[j]) / (1 - v) : 1;
    compute(proposed, j, v, (1 - v) * factor);
    LogProduct ratio = new LogProduct();
    for (int m = 0; m < cast; m++) {
      ratio.times(
          proposed.probability(m, label[from + m]) / current.probability(m, label[from + m]));
    }
    double squares = s.squares(s.w, j * s.labels, (j + 1) * s.labels, zero);
    return ratio.log()
        - (factor * factor - 1) * squares / (2 * s.sigmaW * s.sigmaW)
        + (s.labels - 1) * Math.log(factor);
  }

  @Override
  public void accept(int direction, double step) {
    int j = direction / (s.labels + 1);
    int k = direction - j * (s.labels + 1);
    s.cached = false;
    if (k < s.labels) {
      s.w[j * s.labels + k] += step;
      for (int m = 0; m < cast; m++) {
        current.multiply(m, k, factor);
      }
    } else {
      s.v[j] += VIGILANCE_STEP * step;
      for (int other = 0; other < s.labels; other++) {
        s.w[j * s.labels + other] *= factor;
      }
    }
  }
}
