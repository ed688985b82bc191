package io.github.stancekit.timeline;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds the few dates at either end of a timeline that a long silence parts from the rest. */
final class LoneDates {
  private static final int MOST = 3;
  private static final int MIN_GAP_DAYS = 60;
  private static final int TIMES_THE_USUAL_GAP = 20;

  private LoneDates() {}

  /** The dates are distinct and ascending. */
  static List<LocalDate> among(List<LocalDate> dates) {
    int n = dates.size();
    if (n < 3) {
      return List.of();
    }
    long[] gaps = new long[n - 1];
    Arrays.setAll(gaps, i -> dates.get(i + 1).toEpochDay() - dates.get(i).toEpochDay());
    long median = Arrays.stream(gaps).sorted().toArray()[(gaps.length - 1) / 2];
    int ends = Math.min(MOST, (n - 1) / 2);
    long innerSpan = dates.get(n - 1 - ends).toEpochDay() - dates.get(ends).toEpochDay();
    long silence = Math.max(Math.max(MIN_GAP_DAYS, TIMES_THE_USUAL_GAP * median), innerSpan / 4);
    int early = 0;
    int late = 0;
    for (int i = 1; i <= ends; i++) {
      early = gaps[i - 1] > silence ? i : early;
      late = gaps[gaps.length - i] > silence ? i : late;
    }
    List<LocalDate> lone = new ArrayList<>(dates.subList(0, early));
    lone.addAll(dates.subList(n - late, n));
    return List.copyOf(lone);
  }
}
