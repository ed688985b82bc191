package io.github.stancekit.annotation.report;

import io.github.stancekit.annotation.WorkerProfile;
import io.github.stancekit.evaluation.Interval;
import io.github.stancekit.internal.charts.Axis;
import io.github.stancekit.internal.charts.Svg;
import java.util.List;
import java.util.Locale;

/** The report's plots. */
final class Charts {
  private static final int WIDTH = 860;
  private static final int NAME_CHARS = 34;
  private static final int MAX_DOTS = 1000;
  private static final String STRONG = Svg.COLOURS.get(0);
  private static final String FAINT = Svg.COLOURS.get(2);

  /** One row of an interval plot. */
  record Range(String name, double value, Interval interval) {}

  private Charts() {}

  /** A row for each range, in colour if it excludes the value that means no effect. */
  static Svg intervals(List<Range> ranges, double noEffect, String title) {
    int bottom = 10 + 28 * ranges.size();
    Axis x =
        new Axis(
            ranges.stream().mapToDouble(r -> r.interval.lower()).reduce(noEffect, Math::min),
            ranges.stream().mapToDouble(r -> r.interval.upper()).reduce(noEffect, Math::max),
            250,
            WIDTH - 30);
    Svg svg = new Svg(WIDTH, bottom + 45).xAxis(x, 5, bottom, title);
    svg.line(x.at(noEffect), 5, x.at(noEffect), bottom, Svg.INK, 1);
    int y = 22;
    for (Range range : ranges) {
      Interval interval = range.interval;
      String colour = interval.lower() > noEffect || interval.upper() < noEffect ? STRONG : FAINT;
      String hover = String.format(Locale.ROOT, "%s: %.3f (%s)", range.name, range.value, interval);
      String name =
          range.name.length() > NAME_CHARS ? range.name.substring(0, NAME_CHARS) + "…" : range.name;
      svg.text(238, y, "end", name)
          .line(x.at(interval.lower()), y, x.at(interval.upper()), y, colour, 2.5)
          .circle(x.at(range.value), y, 5, colour, hover);
      y += 28;
    }
    return svg;
  }

  /** Workers in rising order of reliability; of a very large crowd, evenly spaced ones. */
  static Svg reliability(List<WorkerProfile> sorted) {
    Axis x = new Axis(0, Math.max(sorted.size() + (sorted.size() < 20 ? 1 : 0), 6), 70, WIDTH - 30);
    Axis y = new Axis(0, 1, 290, 10);
    Svg svg =
        new Svg(WIDTH, 335)
            .yAxis(y, 70, WIDTH - 30, "reliability")
            .xAxis(x, 10, 290, "workers, least reliable first");
    for (int rank = 0; rank < sorted.size(); rank += 1 + (sorted.size() - 1) / MAX_DOTS) {
      WorkerProfile worker = sorted.get(rank);
      double at = x.at(rank + 1);
      double value = worker.reliability();
      worker
          .reliabilitySd()
          .ifPresent(
              sd ->
                  svg.line(
                      at,
                      y.at(Math.max(0, value - sd)),
                      at,
                      y.at(Math.min(1, value + sd)),
                      "#b9cfe0",
                      1));
      svg.circle(at, y.at(value), sorted.size() < 100 ? 4 : 2, STRONG, worker.toString());
    }
    return svg;
  }
}
