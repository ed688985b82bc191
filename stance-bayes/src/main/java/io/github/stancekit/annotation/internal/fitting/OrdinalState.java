package io.github.stancekit.annotation.internal.fitting;

import io.github.stancekit.annotation.internal.votes.VoteIndex;
import io.github.stancekit.posterior.internal.JointMoves;
import smile.math.MathEx;

/**
 * The parameters and density of the hierarchical ordinal model (Luo et al. 2020, equations 1 to 4),
 * with g the logistic function:
 *
 * <pre>
 * P(Y_ij = k) = g(η_ij − c_{k−1}) − g(η_ij − c_k)      η_ij = q_i + w_j
 * q_i ~ N(0, σ_q²)    w_j ~ N(βᵀX_j, σ_w²)    β ~ N(0, 1)    c ~ N(0, 5²), increasing
 * σ_q, σ_w ~ half-normal(1)
 * </pre>
 *
 * <p>With u = exp(η) and a_k = exp(−c_k), a middle label's probability is u (a_{k−1} − a_k) / ((1 +
 * u a_{k−1})(1 + u a_k)), and the end labels' lack some of those factors. As u is exp(q_i)
 * exp(w_j), a vote costs a few multiplications, and no exponential, logarithm or division.
 */
final class OrdinalState implements JointMoves.State<OrdinalState> {
  static final double THRESHOLD_PRIOR_SD = 5;

  final VoteIndex votes;

  /** The covariates, a row a worker. */
  final double[][] x;

  final double[] q;
  final double[] w;
  final double[] c;
  final double[] beta;
  double sigmaQ;
  double sigmaW;

  /** exp(q) and exp(w), as of the last {@link #refresh()} or single move. */
  final double[] expQ;

  final double[] expW;

  /** Label k's denominator is 1 + linear[k] u + quadratic[k] u². */
  private final double[] linear;

  private final double[] quadratic;
  private final int[] totals;

  OrdinalState(VoteIndex votes, double[][] x) {
    this.votes = votes;
    this.x = x;
    q = new double[votes.items];
    w = new double[votes.workers];
    c = new double[votes.labels - 1];
    beta = new double[x[0].length];
    expQ = new double[q.length];
    expW = new double[w.length];
    linear = new double[votes.labels];
    quadratic = new double[votes.labels];
    totals = votes.totals();
  }

  @Override
  public double logDensity() {
    for (int k = 1; k < c.length; k++) {
      if (c[k] <= c[k - 1]) {
        return Double.NEGATIVE_INFINITY;
      }
    }
    return logLikelihood()
        + NormalScale.logDensity(sigmaQ, q.length, MathEx.dot(q, q))
        + NormalScale.logDensity(sigmaW, w.length, workerSquares())
        - MathEx.dot(beta, beta) / 2
        - MathEx.dot(c, c) / (2 * THRESHOLD_PRIOR_SD * THRESHOLD_PRIOR_SD);
  }

  private double logLikelihood() {
    refresh();
    double numerators = 0;
    for (int k = 1; k < votes.labels; k++) {
      numerators += totals[k] * Math.log(a(k - 1) - a(k));
    }
    LogProduct denominators = new LogProduct();
    for (int n = 0; n < votes.size(); n++) {
      int i = votes.item[n];
      int j = votes.worker[n];
      int k = votes.label[n];
      numerators += aboveLowest(k) * (q[i] + w[j]);
      denominators.times(denominator(k, expQ[i] * expW[j]));
    }
    return numerators - denominators.log();
  }

  /** Recomputes what is derived from the parameters. */
  void refresh() {
    for (int i = 0; i < q.length; i++) {
      expQ[i] = FastExp.exp(q[i]);
    }
    for (int j = 0; j < w.length; j++) {
      expW[j] = FastExp.exp(w[j]);
    }
    for (int k = 0; k < linear.length; k++) {
      linear[k] = a(k - 1) + a(k);
      quadratic[k] = a(k - 1) * a(k);
    }
  }

  double denominator(int label, double u) {
    return 1 + u * (linear[label] + u * quadratic[label]);
  }

  /** 1 for the labels whose numerator holds u, and 0 for the lowest. */
  static int aboveLowest(int label) {
    return -label >>> 31;
  }

  private double a(int k) {
    return k < 0 || k == c.length ? 0 : Math.exp(-c[k]);
  }

  double expectedBias(int j) {
    return MathEx.dot(beta, x[j]);
  }

  double workerSquares() {
    double squares = 0;
    for (int j = 0; j < w.length; j++) {
      double deviation = w[j] - expectedBias(j);
      squares += deviation * deviation;
    }
    return squares;
  }

  @Override
  public void copyFrom(OrdinalState other) {
    System.arraycopy(other.q, 0, q, 0, q.length);
    System.arraycopy(other.w, 0, w, 0, w.length);
    System.arraycopy(other.c, 0, c, 0, c.length);
    System.arraycopy(other.beta, 0, beta, 0, beta.length);
    sigmaQ = other.sigmaQ;
    sigmaW = other.sigmaW;
  }
}
