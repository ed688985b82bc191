package io.github.stancekit.internal.estimation;

import org.apache.commons.numbers.gamma.RegularizedBeta;

/** The two tails of Student's t distribution, whose degrees of freedom need not be whole. */
public final class StudentT {
  /** Degrees of freedom at which the distribution is the normal, to six digits. */
  public static final double NORMAL = 1e7;

  private StudentT() {}

  /** Returns the chance of a value further from zero than t. */
  public static double pValue(double t, double freedom) {
    return RegularizedBeta.value(freedom / (freedom + t * t), freedom / 2, 0.5);
  }

  /** Returns the t that this share of the values is closer to zero than. */
  public static double critical(double confidence, double freedom) {
    double low = 0;
    double high = 4;
    while (pValue(high, freedom) > 1 - confidence) {
      high *= 2;
    }
    while (high - low > 1e-9 * high) {
      double middle = (low + high) / 2;
      if (pValue(middle, freedom) > 1 - confidence) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return high;
  }
}
