package io.github.stancekit.prevalence;

import io.github.stancekit.evaluation.Interval;
import io.github.stancekit.internal.estimation.StudentT;
import java.util.Locale;

/** One term of a {@link RegressionFit}, corrected for the model's errors. */
public final class Coefficient {
  private final String term;
  private final double estimate;
  private final double standardError;
  private final double freedom;
  private final double confidence;
  final double predicted;
  final String contrast;

  Coefficient(
      Predictors.Term term,
      double estimate,
      double standardError,
      double freedom,
      double confidence,
      double predicted) {
    this.term = term.name();
    this.estimate = estimate;
    this.standardError = standardError;
    this.freedom = freedom;
    this.confidence = confidence;
    this.predicted = predicted;
    contrast = term.contrast();
  }

  /** Returns {@code intercept}, a number's name, or a category's {@code name=level}. */
  public String term() {
    return term;
  }

  /**
   * Returns the change in the share, or in a logistic fit its log odds, for one unit of the term.
   */
  public double estimate() {
    return estimate;
  }

  /** Returns the sandwich standard error, which allows for clusters and the sample's design. */
  public double standardError() {
    return standardError;
  }

  /** Returns the confidence interval, by the t distribution. */
  public Interval interval() {
    double half = StudentT.critical(confidence, freedom) * standardError;
    return Interval.of(estimate - half, estimate + half);
  }

  /** Returns the two-sided p-value for a coefficient of zero, or NaN if the fit has no spread. */
  public double pValue() {
    return standardError > 0 ? StudentT.pValue(estimate / standardError, freedom) : Double.NaN;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%s: %.3g (%.3g to %.3g)",
        term,
        estimate,
        interval().lower(),
        interval().upper());
  }
}
