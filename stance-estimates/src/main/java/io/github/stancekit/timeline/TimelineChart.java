package io.github.stancekit.timeline;

import io.github.stancekit.internal.charts.Axis;
import io.github.stancekit.internal.charts.Svg;
import io.github.stancekit.internal.files.HtmlPage;
import io.github.stancekit.internal.files.Palette;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Draws daily counts as stacked bars, after figures 2 and 9 of Conforti et al. (2020). */
final class TimelineChart {
  private static final int WIDTH = 920;
  private static final int LEFT = 64;
  private static final int RIGHT = 880;
  private static final int BOTTOM = 200;
  private static final int LEGEND_COLUMNS = 6;
  private static final int MOST_BARS = 400;
  private static final int DATE_TICKS = 6;

  private TimelineChart() {}

  static HtmlPage of(Timeline timeline) {
    HtmlPage page = new HtmlPage("Stance over time");
    timeline
        .targets()
        .forEach(
            target -> add(page.heading(target), "Texts", timeline.days(target), timeline.step));
    return page;
  }

  static void add(HtmlPage page, String name, List<Day> days, TimeStep step) {
    int unit = step == TimeStep.DAY ? 7 : 1;
    int span =
        days.size() <= MOST_BARS
            ? 1
            : unit * (int) Math.ceil((double) days.size() / (unit * MOST_BARS));
    String period = span == 1 ? step.toString() : span == unit ? "week" : span + " " + step + "s";
    page.figure(bars(days, span, Day::counts, false), name + " by " + period);
    if (days.get(0).counts().size() > 1) {
      page.figure(bars(days, span, Day::counts, true), name + " by " + period + ", as shares");
    }
    if (days.stream().anyMatch(day -> day.rated() > 0)) {
      page.figure(
          bars(days, span, TimelineChart::agreement, false),
          name + " on which annotators agreed and disagreed, by " + period);
    }
  }

  private static Map<String, Long> agreement(Day day) {
    return new TreeMap<>(
        Map.of("agreed", day.rated() - day.disputed(), "disagreed", day.disputed()));
  }

  private static Svg bars(
      List<Day> days, int span, Function<Day, Map<String, Long>> series, boolean shares) {
    List<String> names = List.copyOf(series.apply(days.get(0)).keySet());
    List<String> colours = Palette.of(names);
    long[][] sums = new long[(days.size() + span - 1) / span][names.size()];
    for (int d = 0; d < days.size(); d++) {
      int s = 0;
      for (long count : series.apply(days.get(d)).values()) {
        sums[d / span][s++] += count;
      }
    }
    long tallest = Arrays.stream(sums).mapToLong(bar -> Arrays.stream(bar).sum()).max().orElse(0);
    // At least six, so that the ticks are whole numbers.
    Axis y = new Axis(0, shares ? 100 : (double) Math.max(6, tallest), BOTTOM, 10);
    Svg svg =
        new Svg(WIDTH, BOTTOM + 56 + 18 * ((names.size() - 1) / LEGEND_COLUMNS))
            .yAxis(y, LEFT, RIGHT, shares ? "% of texts" : "texts");
    double width = (double) (RIGHT - LEFT) / sums.length;
    for (int bar = 0; bar < sums.length; bar++) {
      double x = LEFT + bar * width;
      String date = days.get(bar * span).date().toString();
      double scale = shares ? 100.0 / Math.max(1, Arrays.stream(sums[bar]).sum()) : 1;
      double below = 0;
      for (int s = 0; s < names.size(); s++) {
        double above = below + scale * sums[bar][s];
        if (above > below) {
          svg.rect(
              x,
              y.at(below),
              x + width * 0.9,
              y.at(above),
              colours.get(s),
              date + ": " + sums[bar][s] + " " + names.get(s));
        }
        below = above;
      }
      if (bar % ((sums.length + DATE_TICKS - 1) / DATE_TICKS) == 0) {
        svg.line(x + width * 0.45, BOTTOM, x + width * 0.45, BOTTOM + 5, Svg.INK, 1)
            .text(x + width * 0.45, BOTTOM + 15, "middle", date);
      }
    }
    for (int s = 0; s < names.size(); s++) {
      int x = LEFT + 136 * (s % LEGEND_COLUMNS);
      int top = BOTTOM + 36 + 18 * (s / LEGEND_COLUMNS);
      svg.rect(x, top, x + 12, top + 12, colours.get(s), names.get(s))
          .text(x + 17, top + 6, "start", names.get(s));
    }
    return svg;
  }
}
