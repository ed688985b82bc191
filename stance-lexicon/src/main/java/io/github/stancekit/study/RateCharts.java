package io.github.stancekit.study;

import io.github.stancekit.internal.charts.Axis;
import io.github.stancekit.internal.charts.Svg;
import java.util.ArrayList;
import java.util.List;

/** Rates and their differences, each as a point with its interval, under its rate's heading. */
final class RateCharts {
  /** A chart shows the differences among this many groups, the largest. */
  static final int MAX_COMPARED = 3;

  private static final int WIDTH = 860;
  private static final int LEFT = 290;
  private static final int RIGHT = 620;
  private static final int ROW = 22;
  private static final int BELOW = 46;

  private record Line(
      FramingRate rate, String label, RateEstimate estimate, String text, String colour) {}

  private RateCharts() {}

  static Svg differences(StudyResult result) {
    List<Line> lines = new ArrayList<>();
    for (Comparison c : result.comparisons(MAX_COMPARED)) {
      String label =
          StudyCharts.label(c.group().name()) + " − " + StudyCharts.label(c.versus().name());
      String text = c.gap().asDifference().replace(" points", "") + result.mark(c.gap());
      lines.add(new Line(c.rate(), label, c.gap(), text, Svg.INK));
    }
    return draw(lines, "Difference in percentage points, with 95% interval" + basis(result));
  }

  static Svg rates(StudyResult result) {
    List<Line> lines = new ArrayList<>();
    for (FramingRate rate : result.rates()) {
      for (int g = 0; g < Math.min(StudyCharts.MAX_GROUPS, result.groups().size()); g++) {
        GroupResult group = result.groups().get(g);
        String colour = StudyCharts.GROUP_COLOURS.get(g);
        String label = StudyCharts.label(group.name());
        group
            .rate(rate)
            .ifPresent(
                e -> lines.add(new Line(rate, label, e, e.asRate() + result.mark(e), colour)));
      }
    }
    return draw(lines, "%, with 95% interval" + basis(result));
  }

  /** A saved chart leaves its caption behind, so the axis says this. */
  private static String basis(StudyResult result) {
    return result.findings().sample() == null ? " (uncorrected)" : " (corrected)";
  }

  private static Svg draw(List<Line> lines, String title) {
    double least = lines.stream().mapToDouble(l -> l.estimate.interval().lower()).min().orElse(0);
    double most = lines.stream().mapToDouble(l -> l.estimate.interval().upper()).max().orElse(0);
    Axis axis = new Axis(100 * Math.min(0, least), 100 * Math.max(0, most), LEFT, RIGHT);
    int bottom = ROW * (lines.size() + (int) lines.stream().map(Line::rate).distinct().count()) + 6;
    Svg svg = new Svg(WIDTH, bottom + BELOW).xAxis(axis, ROW, bottom, title);
    double y = ROW / 2.0;
    for (int i = 0; i < lines.size(); i++, y += ROW) {
      Line line = lines.get(i);
      if (i == 0 || lines.get(i - 1).rate != line.rate) {
        svg.heading(4, y, "Share of " + line.rate.meaning());
        y += ROW;
      }
      RateEstimate e = line.estimate;
      // The line at zero is drawn row by row, so that it crosses no heading.
      svg.line(axis.at(0), y - ROW / 2.0, axis.at(0), y + ROW / 2.0, Svg.INK, 1)
          .text(LEFT - 12, y, "end", line.label)
          .line(
              axis.at(100 * e.interval().lower()),
              y,
              axis.at(100 * e.interval().upper()),
              y,
              line.colour,
              2)
          .circle(axis.at(100 * e.value()), y, 4.5, line.colour, line.text)
          .text(RIGHT + 14, y, "start", line.text);
    }
    return svg;
  }
}
