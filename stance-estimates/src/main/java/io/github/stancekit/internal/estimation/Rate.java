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
  private final ScoreInterval score;
  private final double freedom;

  /** How far labels that are not known could move the rate. */
  private final double slack;

  private Rate(
      ScoreInterval score, Influence error, double variance, double freedom, double slack) {
    value = score.value();
    this.score = score;
    this.error = error;
    this.variance = variance;
    this.freedom = Math.max(1, freedom);
    this.slack = slack;
  }

  static List<Rate> corrected(Subset rows, List<Measure> numerators, Measure denominator) {
    IntToDoubleFunction size =
        row ->
            Math.max(
                denominator.truth().applyAsDouble(row), denominator.predicted().applyAsDouble(row));
    Subset.Support support = rows.sampleSupport(size);
    if (rows.whyUncorrectable().isPresent() || support.clusters() < Subset.MIN_CLUSTERS) {
      return List.of();
    }
    double lambda = tune(rows, numerators, denominator);
    double whole = mean(rows, denominator, lambda);
    if (!(whole > 0)) {
      return List.of();
    }
    double oneRow = rows.oneRow(size) / whole;
    // The mean and λ each cost a degree of freedom.
    double factor = rows.smallSampleFactor(support, 2) / (whole * whole);
    // A large cluster pulls both toward itself, and so hides more of its own error.
    double uneven = 1 + 4 * (1 / support.effective() - 1.0 / support.clusters());
    List<Rate> rates = new ArrayList<>();
    for (Measure numerator : numerators) {
      double rate = mean(rows, numerator, lambda) / whole;
      Measure residual = numerator.minus(rate, denominator);
      Influence error = rows.sampleError(residual.truth()).plus(lambda, shift(rows, residual));
      double variance = factor * error.variance();
      double value = clip(rate);
      double binomial = value * (1 - value);
      double slack =
          rows.slack(
                  row ->
                      Math.max(
                          numerator.possible().applyAsDouble(row),
                          value * denominator.possible().applyAsDouble(row)))
              / whole;
      // λ is fitted to the sample's few errors, and the skipped share is only the sample's too.
      double padded =
          Math.hypot(uneven * variance, 2 * Math.pow(lambda * oneRow, 2))
              + Math.min(1, slack) * oneRow;
      double sampled = rows.sampleMean(numerator.truth()) / rows.sampleMean(denominator.truth());
      double limit = 1 / support.effective();
      double oneError = Math.max(oneRow, Math.min(limit, oneCluster(rows, numerator, denominator)));
      double perRow = binomial > 0 ? padded / binomial : limit;
      // The skew that a few errors show is noisy, so it is averaged with that of Wilson's interval.
      double skew = (error.skew() / whole + (1 - 2 * value) * Math.min(oneError, perRow)) / 2;
      ScoreInterval score =
          new ScoreInterval(
              value,
              padded,
              skew,
              Math.min(limit, perRow),
              oneError,
              sampled > 0 ? sampled : 0,
              support.effective());
      rates.add(new Rate(score, error, variance, support.effective() - 2, slack));
    }
    return rates;
  }

  /**
   * One over the size of a simple sample that is worth as much as the labels alone. Where a
   * cluster's rows share their labels, they are likely to share the model's errors too.
   */
  private static double oneCluster(Subset rows, Measure numerator, Measure denominator) {
    double whole = rows.sampleMean(denominator.truth());
    double rate = rows.sampleMean(numerator.truth()) / whole;
    double binomial = rate * (1 - rate) * whole * whole;
    return binomial > 1e-12
        ? rows.sampleError(numerator.minus(rate, denominator).truth()).variance() / binomial
        : 0;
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
    ScoreInterval score = ScoreInterval.wilson(clip(rate), variance, support.effective());
    return Optional.of(new Rate(score, error, variance, support.effective() - 1, 0));
  }

  public double value() {
    return value;
  }

  public double standardError() {
    return Math.sqrt(variance);
  }

  /** Returns how far each end of the interval was moved out for labels that are not known. */
  public double slack() {
    return slack;
  }

  /** A {@link ScoreInterval}, which stays valid for a rare event, widened by the slack. */
  public Interval interval(double confidence) {
    Interval sampled = sampled(confidence);
    return Interval.of(clip(sampled.lower() - slack), clip(sampled.upper() + slack));
  }

  private Interval sampled(double confidence) {
    return score.at(StudentT.critical(confidence, freedom));
  }

  /**
   * Takes off another rate of the same corpus, which may share clusters, strata or rows with this
   * one. The interval joins the two rates' own, with their correlation (Newcombe 1998).
   */
  public Gap minus(Rate other, double confidence) {
    double scale = Math.sqrt(error.variance() * other.error.variance());
    double r = scale > 0 ? Math.max(-1, Math.min(1, error.covariance(other.error) / scale)) : 0;
    Interval mine = sampled(confidence);
    Interval theirs = other.sampled(confidence);
    double gap = value - other.value;
    double down = spread(value - mine.lower(), theirs.upper() - other.value, r);
    double up = spread(mine.upper() - value, other.value - theirs.lower(), r);
    double unknown = slack + other.slack;
    return new Gap(
        gap,
        spread(standardError(), other.standardError(), r),
        Interval.of(Math.max(-1, gap - down - unknown), Math.min(1, gap + up + unknown)));
  }

  private static double spread(double a, double b, double correlation) {
    return Math.sqrt(Math.max(0, a * a + b * b - 2 * correlation * a * b));
  }

  private static double clip(double value) {
    return Math.max(0, Math.min(1, value));
  }
}
