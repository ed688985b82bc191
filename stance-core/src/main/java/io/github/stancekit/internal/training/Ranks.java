package io.github.stancekit.internal.training;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The ranks by which series and scores are compared. */
public final class Ranks {
  private Ranks() {}

  /** Returns each value's rank from 1, giving tied values their mean rank. */
  public static double[] of(double[] values) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    Map<Double, Double> ranks = new HashMap<>();
    for (int i = 0; i < sorted.length; i++) {
      // Each further tie moves the mean up by a half.
      ranks.merge(sorted[i], i + 1.0, (mean, next) -> mean + 0.5);
    }
    return Arrays.stream(values).map(value -> ranks.getOrDefault(value, Double.NaN)).toArray();
  }
}
