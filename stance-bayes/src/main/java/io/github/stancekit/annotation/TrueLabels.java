package io.github.stancekit.annotation;

import io.github.stancekit.annotation.internal.votes.VoteIndex;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import smile.math.MathEx;

/** Expectation-maximisation over the items' unknown true labels, starting from the vote shares. */
record TrueLabels(String method, Function<VoteIndex, Workers> model) implements Aggregator {
  /** A model of how workers answer, given the true label. */
  interface Workers {
    /** The M step. */
    void refit(double[][] truth);

    /** Adds the log probability of a worker's vote under each true label to {@code scores}. */
    void score(int worker, int vote, double[] scores);

    /** Returns the true labels' log prior in a new array. */
    double[] logPrior();

    WorkerProfile.Traits traits(int worker);
  }

  private static final int MAX_ITERATIONS = 2000;
  private static final double TOLERANCE = 1e-5;

  /**
   * Probabilities are kept to whole steps of 1 / GRID. Where the votes are symmetric, the last bit
   * of a sum would otherwise pick a side, and each iteration make it surer.
   */
  private static final double GRID = 0x1p36;

  @Override
  public Aggregation aggregate(Votes given) {
    Votes votes = given.sorted();
    Workers workers = model.apply(votes.index());
    double[][] probabilities = votes.index().shares();
    Optional<String> warning = fit(votes.index(), workers, probabilities);
    return new Aggregation(
        method, given, votes, probabilities, workers::traits, List.of(), warning, i -> false);
  }

  /** Improves the probabilities in place, and returns a warning if they do not settle. */
  private static Optional<String> fit(VoteIndex votes, Workers workers, double[][] probabilities) {
    double change = 1;
    for (int t = 0; t < MAX_ITERATIONS && change > TOLERANCE; t++) {
      workers.refit(probabilities);
      change = 0;
      for (int i = 0; i < votes.items; i++) {
        double[] scores = workers.logPrior();
        for (int n = votes.itemStart[i]; n < votes.itemStart[i + 1]; n++) {
          workers.score(votes.worker[n], votes.label[n], scores);
        }
        MathEx.softmax(scores);
        for (int k = 0; k < scores.length; k++) {
          scores[k] = Math.rint(scores[k] * GRID) / GRID;
          change = Math.max(change, Math.abs(scores[k] - probabilities[i][k]));
        }
        probabilities[i] = scores;
      }
    }
    return change <= TOLERANCE
        ? Optional.empty()
        : Optional.of(
            "the fit has not converged. Probabilities still moved after "
                + MAX_ITERATIONS
                + " iterations: the votes say too little about the workers; collect more votes"
                + " per item, or use the vigilance model");
  }
}
