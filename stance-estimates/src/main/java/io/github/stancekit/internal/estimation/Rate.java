package io.github.stancekit.internal.estimation;

import io.github.stancekit.evaluation.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/**
 * A ratio of two means, from 0 to 1, with errors clustered. Each mean is corrected by
 * prediction-powered inference with power tuning (PPI++; Angelopoulos, Duchi and Zrnic 2023). With
 * Y the true and f the predicted value,
 *
 * <pre>θ = mean over the sample of Y + λ (mean over the corpus of f − mean over the sample of f)
 * </pre>
 *
 * <p>is consistent however wrong f is. Its error is a + λb, and λ minimises the variance of that: 0
 * ignores a model that is of no help, and 1 takes it at its word.
 */
public final class Rate {
  /** One rate less another. */
  public record Gap(double value, double standardError, Interval interval) {}

  private final double value;
  private final Influence error;
  private final double variance;
  private final double effectiveSize;
  private final double freedom;

  /**
   * Takes a rate and its error.
   *
   * @param unseen the interval's least variance, which fades as the measured variance outgrows it
   */
  private Rate(
      double value, Influence error, double variance, double unseen, double size, int fitted) {
    this.value = clip(value);
    this.error = error;
    this.variance = variance;
    double binomial = this.value * (1 - this.value);
    double padded = Math.hypot(variance, unseen);
    // Near 0 or 1 the ratio is mostly noise. A cluster is never worth much less than one row.
    effectiveSize =
        binomial > 1e-9 && padded > 1e-18 ? Math.max(size / 2, binomial / padded) : size;
    freedom = Math.max(1, size - fitted);
  }

  static List<Rate> corrected(Subset rows, List<Measure> numerators, Measure denominator) {
    IntToDoubleFunction size =
        row ->
            Math.max(
                denominator.truth().applyAsDouble(row), denominator.predicted().applyAsDouble(row));
    Subset.Support support = rows.sampleSupport(size);
    if (rows.rows() == 0 || support.clusters() < Subset.MIN_CLUSTERS) {
      return List.of();
    }
    double lambda = tune(rows, numerators, denominator);
    double whole = mean(rows, denominator, lambda);
    if (!(whole > 0)) {
      return List.of();
    }
    // A sample in which the model happens to make no error does not prove that it makes none, so
    // the interval allows for one miss and one false alarm.
    double oneError = lambda * rows.sampleMean(rows::sampleWeight) / whole;
    // The mean and λ each cost a degree of freedom.
    double factor = rows.smallSampleFactor(support, 2) / (whole * whole);
    List<Rate> rates = new ArrayList<>();
    for (Measure numerator : numerators) {
      double rate = mean(rows, numerator, lambda) / whole;
      Measure residual = numerator.minus(rate, denominator);
      Influence error = rows.sampleError(residual.truth()).plus(lambda, shift(rows, residual));
      rates.add(
          new Rate(
              rate,
              error,
              factor * error.variance(),
              2 * oneError * oneError,
              support.effective(),
              2));
    }
    return rates;
  }

  /** One λ serves all the numerators, so that shares still sum to one. */
  private static double tune(Subset rows, List<Measure> numerators, Measure denominator) {
    double pilot = mean(rows, denominator, 1) > 0 ? 1 : 0;
    double whole = mean(rows, denominator, pilot);
    double ab = 0;
    double bb = 0;
    for (Measure numerator : numerators) {
      Measure residual = numerator.minus(clip(mean(rows, numerator, pilot) / whole), denominator);
      Influence b = shift(rows, residual);
      ab += rows.sampleError(residual.truth()).covariance(b);
      bb += b.variance();
    }
    return bb > 1e-15 ? clip(-ab / bb) : 0;
  }

  private static double mean(Subset rows, Measure measure, double lambda) {
    return rows.sampleMean(measure.truth())
        + lambda * (rows.corpusMean(measure.predicted()) - rows.sampleMean(measure.predicted()));
  }

  private static Influence shift(Subset rows, Measure measure) {
    return rows.corpusError(measure.predicted()).plus(-1, rows.sampleError(measure.predicted()));
  }

  static Optional<Rate> uncorrected(
      Subset rows, IntToDoubleFunction numerator, IntToDoubleFunction denominator) {
    Subset.Support support = rows.corpusSupport(denominator);
    if (support.clusters() < 2) {
      return Optional.empty();
    }
    double whole = rows.corpusMean(denominator);
    double rate = rows.corpusMean(numerator) / whole;
    Influence error =
        rows.corpusError(
            row -> (numerator.applyAsDouble(row) - rate * denominator.applyAsDouble(row)) / whole);
    double variance = error.variance() * support.clusters() / (support.clusters() - 1);
    return Optional.of(new Rate(rate, error, variance, 0, support.effective(), 1));
  }

  public double value() {
    return value;
  }

  public double standardError() {
    return Math.sqrt(variance);
  }

  /** Wilson's interval at the effective sample size, which stays valid for a rare event. */
  public Interval interval(double confidence) {
    double t = StudentT.critical(confidence, freedom);
    double n = effectiveSize;
    double shrink = 1 + t * t / n;
    double centre = (value + t * t / (2 * n)) / shrink;
    double half = t * Math.sqrt(value * (1 - value) / n + t * t / (4 * n * n)) / shrink;
    return Interval.of(Math.min(value, clip(centre - half)), Math.max(value, clip(centre + half)));
  }

  /**
   * Takes off another rate of the same corpus, which may share clusters, strata or rows with this
   * one. The interval joins the two rates' own, with their correlation (Newcombe 1998).
   */
  public Gap minus(Rate other, double confidence) {
    double scale = Math.sqrt(error.variance() * other.error.variance());
    double r = scale > 0 ? Math.max(-1, Math.min(1, error.covariance(other.error) / scale)) : 0;
    Interval mine = interval(confidence);
    Interval theirs = other.interval(confidence);
    double gap = value - other.value;
    return new Gap(
        gap,
        spread(standardError(), other.standardError(), r),
        Interval.of(
            gap - spread(value - mine.lower(), theirs.upper() - other.value, r),
            gap + spread(mine.upper() - value, other.value - theirs.lower(), r)));
  }

  private static double spread(double a, double b, double correlation) {
    return Math.sqrt(Math.max(0, a * a + b * b - 2 * correlation * a * b));
  }

  private static double clip(double value) {
    return Math.max(0, Math.min(1, value));
  }
}
