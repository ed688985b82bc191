package io.github.stancekit.bench.quality;

import io.github.stancekit.evaluation.Interval;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Counts how often each figure's intervals hold the truth, and how wide they are. */
final class Coverage {
  private record Sum(int intervals, int covered, double width) {
    Sum plus(Sum other) {
      return new Sum(intervals + other.intervals, covered + other.covered, width + other.width);
    }
  }

  private final Map<String, Sum> sums = new LinkedHashMap<>();

  void count(String figure, Interval interval, double truth) {
    int covered = interval.lower() <= truth && truth <= interval.upper() ? 1 : 0;
    sums.merge(figure, new Sum(1, covered, interval.upper() - interval.lower()), Sum::plus);
  }

  /** Lists each figure's coverage, with its mean width in brackets. */
  @Override
  public String toString() {
    return sums.entrySet().stream()
        .map(
            entry -> {
              Sum sum = entry.getValue();
              return String.format(
                  Locale.ROOT,
                  " %s %.3f (%.4f);",
                  entry.getKey(),
                  (double) sum.covered / sum.intervals,
                  sum.width / sum.intervals);
            })
        .collect(Collectors.joining());
  }
}
