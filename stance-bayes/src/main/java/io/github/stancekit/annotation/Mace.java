package io.github.stancekit.annotation;

import static smile.math.special.Gamma.digamma;

import io.github.stancekit.annotation.internal.votes.VoteIndex;
import java.util.Arrays;
import smile.math.MathEx;

/**
 * MACE (Hovy, Berg-Kirkpatrick, Vaswani and Hovy 2013), by variational Bayes: worker j gives the
 * true label with probability θ_j, their competence, and otherwise guesses k with probability ξ_jk.
 * The priors are θ ~ Beta(0.5, 0.5) and ξ ~ Dirichlet(10).
 */
final class Mace implements TrueLabels.Workers {
  private static final double COMPETENCE_PRIOR = 0.5;
  private static final double GUESS_PRIOR = 10;

  private final VoteIndex votes;
  private final double[] theta;
  private final double[][] xi;

  /** The log odds θ_j / ((1 − θ_j) ξ_jk) that a correct vote for k was known and not guessed. */
  private final double[][] logOdds;

  /** How much likelier a vote for k is if k is true, as a logarithm. */
  private final double[][] evidence;

  Mace(VoteIndex votes) {
    this.votes = votes;
    theta = new double[votes.workers];
    xi = new double[votes.workers][votes.labels];
    logOdds = new double[votes.workers][votes.labels];
    evidence = new double[votes.workers][votes.labels];
    Arrays.stream(logOdds).forEach(odds -> Arrays.fill(odds, Math.log(votes.labels)));
  }

  @Override
  public void refit(double[][] truth) {
    for (int j = 0; j < votes.workers; j++) {
      double[] knewIfRight = Arrays.stream(logOdds[j]).map(MathEx::logistic).toArray();
      double known = 0;
      double[] guesses = xi[j];
      Arrays.fill(guesses, GUESS_PRIOR);
      for (int m = votes.workerStart[j]; m < votes.workerStart[j + 1]; m++) {
        int n = votes.byWorker[m];
        int k = votes.label[n];
        double knew = truth[votes.item[n]][k] * knewIfRight[k];
        known += knew;
        guesses[k] += 1 - knew;
      }
      double guessed = votes.votesBy(j) - known;
      double shared =
          digamma(known + COMPETENCE_PRIOR)
              - digamma(guessed + COMPETENCE_PRIOR)
              + digamma(MathEx.sum(guesses));
      for (int k = 0; k < votes.labels; k++) {
        logOdds[j][k] = shared - digamma(guesses[k]);
        evidence[j][k] = Math.log1p(Math.exp(logOdds[j][k]));
      }
      theta[j] = (known + COMPETENCE_PRIOR) / (known + guessed + 2 * COMPETENCE_PRIOR);
      MathEx.unitize1(guesses);
    }
  }

  @Override
  public void score(int worker, int vote, double[] scores) {
    scores[vote] += evidence[worker][vote];
  }

  @Override
  public double[] logPrior() {
    return new double[votes.labels];
  }

  @Override
  public WorkerProfile.Traits traits(int j) {
    return new WorkerProfile.Traits(theta[j], Double.NaN, xi[j]);
  }
}
