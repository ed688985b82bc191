package io.github.stancekit.prevalence;

import io.github.stancekit.evaluation.Interval;
import io.github.stancekit.internal.estimation.Rate;
import java.util.Locale;

/** One group's share of a label less another group's, corrected for the model's errors in each. */
public final class ShareDifference {
  private final String group;
  private final String versus;
  private final String label;
  private final Rate.Gap gap;

  ShareDifference(String group, String versus, String label, Rate.Gap gap) {
    this.group = group;
    this.versus = versus;
    this.label = label;
    this.gap = gap;
  }

  /**
   * Returns the difference, from -1 to 1. It is positive if the first group has the larger share.
   */
  public double estimate() {
    return gap.value();
  }

  /** Returns the confidence interval, which holds for this one comparison. */
  public Interval interval() {
    return gap.interval();
  }

  /** Returns the standard error, which allows for clusters and strata that the groups share. */
  public double standardError() {
    return gap.standardError();
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%s versus %s: %+.1f points %s (%+.1f to %+.1f)",
        group,
        versus,
        100 * estimate(),
        label,
        100 * interval().lower(),
        100 * interval().upper());
  }
}
