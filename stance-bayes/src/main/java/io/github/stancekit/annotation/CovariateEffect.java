package io.github.stancekit.annotation;

import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.posterior.Estimate;
import java.util.List;
import java.util.function.IntFunction;

/** How one covariate, or one level of a category, shifts a worker's votes. */
public final class CovariateEffect {
  private final Estimate coefficient;
  private final String contrast;
  private final List<String> labels;
  private final IntFunction<double[][]> ratios;

  CovariateEffect(
      Estimate coefficient, String contrast, List<String> labels, IntFunction<double[][]> ratios) {
    this.coefficient = coefficient;
    this.contrast = contrast;
    this.labels = labels;
    this.ratios = ratios;
  }

  /** Returns the covariate's name, or {@code name=level} for a level of a category. */
  public String name() {
    return coefficient.name();
  }

  /** Returns β: the shift toward higher labels, in log odds, for one unit of the covariate. */
  public Estimate coefficient() {
    return coefficient;
  }

  /** Says what a {@link #propensityRatio} compares, such as "yes vs no" or "one SD (11.2) more". */
  public String contrast() {
    return contrast;
  }

  /**
   * Returns how many times as likely the {@link #contrast} makes a vote for this label on a typical
   * item: P(label | η = m + β) / P(label | η = m) by the paper's equation 1, where m is the mean
   * item position plus the mean worker bias.
   */
  public Estimate propensityRatio(String label) {
    return Estimate.of(name(), ratios.apply(Cells.indexOf("the label ", label, labels)));
  }

  @Override
  public String toString() {
    return coefficient.toString();
  }
}
