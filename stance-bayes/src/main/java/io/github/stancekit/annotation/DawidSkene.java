package io.github.stancekit.annotation;

import io.github.stancekit.annotation.internal.votes.VoteIndex;
import java.util.Arrays;
import smile.math.MathEx;

/**
 * Dawid and Skene (1979): an item's true label is t with probability p_t, and worker j then answers
 * k with probability π_jtk. A worker's reliability is their expected accuracy, Σ_t p_t π_jtt.
 */
final class DawidSkene implements TrueLabels.Workers {
  /** Keeps a confusion that a worker never showed from being impossible. */
  private static final double PSEUDO_VOTES = 0.01;

  private final VoteIndex votes;
  private final double[] logP;

  /**
   * log π_jtk at [j][k][t]. A worker's answers that never occur have no row, which keeps the memory
   * in proportion to the votes when there are many labels.
   */
  private final double[][][] logPi;

  DawidSkene(VoteIndex votes) {
    this.votes = votes;
    logP = new double[votes.labels];
    logPi = new double[votes.workers][votes.labels][];
    double[] none = {};
    Arrays.stream(logPi).forEach(answers -> Arrays.fill(answers, none));
    for (int n = 0; n < votes.size(); n++) {
      if (logPi[votes.worker[n]][votes.label[n]].length == 0) {
        logPi[votes.worker[n]][votes.label[n]] = new double[votes.labels];
      }
    }
  }

  @Override
  public void refit(double[][] truth) {
    double[] p = MathEx.colSums(truth);
    Arrays.setAll(
        logP, t -> Math.log((p[t] + PSEUDO_VOTES) / (truth.length + p.length * PSEUDO_VOTES)));
    for (int j = 0; j < votes.workers; j++) {
      double[] seen = new double[votes.labels];
      Arrays.fill(seen, votes.labels * PSEUDO_VOTES);
      for (double[] counts : logPi[j]) {
        Arrays.fill(counts, PSEUDO_VOTES);
      }
      for (int m = votes.workerStart[j]; m < votes.workerStart[j + 1]; m++) {
        int n = votes.byWorker[m];
        MathEx.add(logPi[j][votes.label[n]], truth[votes.item[n]]);
        MathEx.add(seen, truth[votes.item[n]]);
      }
      for (double[] counts : logPi[j]) {
        Arrays.setAll(counts, t -> Math.log(counts[t] / seen[t]));
      }
    }
  }

  @Override
  public void score(int worker, int vote, double[] scores) {
    MathEx.add(scores, logPi[worker][vote]);
  }

  @Override
  public double[] logPrior() {
    return logP.clone();
  }

  /** The bias is how the worker would answer if all true labels were equally common. */
  @Override
  public WorkerProfile.Traits traits(int j) {
    double accuracy = 0;
    double[] bias = new double[votes.labels];
    for (int k = 0; k < votes.labels; k++) {
      bias[k] = Arrays.stream(logPi[j][k]).map(Math::exp).sum();
      accuracy += logPi[j][k].length == 0 ? 0 : Math.exp(logP[k] + logPi[j][k][k]);
    }
    MathEx.unitize1(bias);
    return new WorkerProfile.Traits(accuracy, Double.NaN, bias);
  }
}
