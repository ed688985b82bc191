package io.github.stancekit.prevalence;

import io.github.stancekit.evaluation.Interval;
import java.util.Locale;

/** The estimated share of one label in one group. */
public final class Share {
  private final String group;
  private final String label;
  private final double estimate;
  private final Interval interval;
  private final double standardError;

  Share(String group, String label, double estimate, Interval interval, double standardError) {
    this.group = group;
    this.label = label;
    this.estimate = estimate;
    this.interval = interval;
    this.standardError = standardError;
  }

  /** Returns the group's name, as in {@link Prevalence#groups}. */
  public String group() {
    return group;
  }

  /** Returns the label's name. */
  public String label() {
    return label;
  }

  /** Returns the share, corrected for the model's errors. */
  public double estimate() {
    return estimate;
  }

  /** Returns the confidence interval, at the level of {@link Prevalence#confidence}. */
  public Interval interval() {
    return interval;
  }

  /** Returns the standard error of the {@link #estimate}. */
  public double standardError() {
    return standardError;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%s: %.0f%% %s (%.0f%% to %.0f%%)",
        group,
        100 * estimate,
        label,
        100 * interval.lower(),
        100 * interval.upper());
  }
}
