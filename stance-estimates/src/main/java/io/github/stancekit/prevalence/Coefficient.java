package io.github.stancekit.prevalence;

import io.github.stancekit.evaluation.Interval;
import io.github.stancekit.internal.estimation.StudentT;

/** One term of a {@link RegressionFit}, corrected for the model's errors. */
final class Coefficient {
  /**
   * What an estimate's error is made of.
   *
   * @param oneError how far one more error in the sample would move it. A sample with few or none,
   *     as of a rare label, has next to no spread, which does not make the estimate sure
   * @param size the number of equal clusters that it rests on
   * @param slack how far labels that are not known could move it
   */
  record Spread(double standardError, double oneError, double size, double slack) {
    double freedom() {
      return Math.max(1, size - 1);
    }

    double reach(double t) {
      return slack + Math.max(t * standardError, t * t * oneError / (1 + t * t / size));
    }

    /** The inverse of {@link #reach}, so that a p-value agrees with its interval. */
    double critical(double distance) {
      double rest = Math.max(0, distance - slack);
      double room = oneError - rest / size;
      double unseen = room > 0 ? Math.sqrt(rest / room) : Double.POSITIVE_INFINITY;
      return standardError > 0 ? Math.min(rest / standardError, unseen) : unseen;
    }
  }

  private final String term;
  private final double estimate;
  private final Spread spread;
  private final double confidence;
  final double predicted;
  final String contrast;

  Coefficient(
      Predictors.Term term, double estimate, Spread spread, double confidence, double predicted) {
    this.term = term.name();
    this.estimate = estimate;
    this.spread = spread;
    this.confidence = confidence;
    this.predicted = predicted;
    contrast = term.contrast();
  }

  /** Returns {@code intercept}, a number's name, or a category's {@code name=level}. */
  String term() {
    return term;
  }

  /**
   * Returns the change in the share, or in a logistic fit its log odds, for one unit of the term.
   */
  double estimate() {
    return estimate;
  }

  /** Returns the sandwich standard error, which allows for clusters and the sample's design. */
  double standardError() {
    return spread.standardError;
  }

  /**
   * Returns the confidence interval, by the t distribution. It allows for errors that the sample
   * missed.
   */
  Interval interval() {
    double half = spread.reach(StudentT.critical(confidence, spread.freedom()));
    return Interval.of(estimate - half, estimate + half);
  }

  /** Returns the two-sided p-value for a coefficient of zero. */
  double pValue() {
    return StudentT.pValue(spread.critical(Math.abs(estimate)), spread.freedom());
  }
}
