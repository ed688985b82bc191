package io.github.stancekit.internal.charts;

import io.github.stancekit.internal.files.Palette;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.IntStream;

/**
 * Shares over time: a panel for each group, all on one scale, with a line for each label that is
 * named at its end. A period with no estimate breaks the lines.
 */
public final class TrendChart {
  private static final int MOST_PANELS = 200;
  private static final int LEFT = 62;
  private static final int GUTTER = 34;
  private static final int BELOW = 34;
  private static final int NAMES = 100;

  /** One group's estimates, by the number of the period and then by label. */
  public record Panel(String title, SortedMap<Integer, List<Mark>> periods) {}

  private final List<String> periods;
  private final List<String> labels;
  private final List<String> colours;
  private final int columns;
  private final double width;
  private final double height;
  private final double names;

  private TrendChart(int panels, List<String> periods, List<String> labels) {
    this.periods = periods;
    this.labels = labels;
    colours = Palette.of(labels);
    columns = panels == 4 ? 2 : Math.min(3, panels);
    names = 26 + labels.stream().map(TrendChart::name).mapToDouble(Captions::width).max().orElse(0);
    width = new int[] {520, 280, 190}[columns - 1];
    height = Math.max(new int[] {260, 210, 140}[columns - 1], Captions.LINE * labels.size());
  }

  private static String name(String label) {
    return Captions.wrap(label, NAMES, 1).get(0);
  }

  /** The periods are named in order, with none left out. */
  public static Svg of(
      List<Panel> panels, List<String> periods, List<String> labels, String caption) {
    Svg.requireDrawable(panels.size(), MOST_PANELS, "panels");
    return new TrendChart(panels.size(), periods, labels).draw(panels, caption);
  }

  private List<String> title(Panel panel) {
    return Captions.wrap(panel.title, 0.9 * (width + names), 3);
  }

  private Svg draw(List<Panel> panels, String caption) {
    double most =
        panels.stream()
            .flatMap(panel -> panel.periods.values().stream())
            .flatMap(List::stream)
            .mapToDouble(Mark::upper)
            .max()
            .orElse(100);
    double above =
        18 + Captions.LINE * panels.stream().mapToInt(p -> title(p).size()).max().orElse(1);
    double pitch = above + height + BELOW;
    int rows = (panels.size() + columns - 1) / columns;
    Svg svg =
        new Svg(
            (int) (LEFT + columns * (width + names + GUTTER) - GUTTER + 6),
            (int) (rows * pitch + 22));
    for (int p = 0; p < panels.size(); p++) {
      int row = p / columns;
      double left = LEFT + (p % columns) * (width + names + GUTTER);
      double top = row * pitch + above;
      List<String> title = title(panels.get(p));
      for (int i = 0; i < title.size(); i++) {
        svg.heading(left, top - 16 - Captions.LINE * (title.size() - 1.0 - i), title.get(i));
      }
      Axis y = new Axis(0, most, top + height, top);
      svg.yAxis(y, left, left + width, p % columns == 0 ? "Share (%)" : "");
      ticks(svg, left, top + height);
      if (panels.get(p).periods.isEmpty()) {
        svg.note(left + width / 2, top + height / 2, "middle", "too few labels");
      } else {
        for (int k = labels.size() - 1; k >= 0; k--) {
          series(svg, panels.get(p), k, left, y);
        }
        name(svg, panels.get(p), left + width, y, top + height);
      }
    }
    boolean gaps = panels.stream().anyMatch(panel -> panel.periods.size() < periods.size());
    return svg.note(
        LEFT, rows * pitch + 8, "start", caption + (gaps ? " A gap has too few labels." : ""));
  }

  private double x(double left, int period) {
    return left + width * (period + 0.5) / periods.size();
  }

  private void ticks(Svg svg, double left, double bottom) {
    double room = 12 + Captions.width(periods.get(0));
    int every = (int) Math.ceil(room * periods.size() / width);
    svg.line(left, bottom, left + width, bottom, Svg.INK, 1);
    for (int t = 0; t < periods.size(); t += every) {
      svg.line(x(left, t), bottom, x(left, t), bottom + 4, Svg.INK, 1)
          .text(x(left, t), bottom + 14, "middle", periods.get(t));
    }
  }

  /**
   * The labels stand a little apart within a period, so that their intervals do not hide each
   * other.
   */
  private void series(Svg svg, Panel panel, int k, double left, Axis y) {
    double slot = width / periods.size();
    double from = left + Math.min(7, 0.6 * slot / labels.size()) * (k - (labels.size() - 1) / 2.0);
    String colour = colours.get(k);
    for (Map.Entry<Integer, List<Mark>> entry : panel.periods.entrySet()) {
      int t = entry.getKey();
      Mark e = entry.getValue().get(k);
      List<Mark> next = panel.periods.get(t + 1);
      if (next != null) {
        svg.line(
            x(from, t), y.at(e.value()), x(from, t + 1), y.at(next.get(k).value()), colour, 1.8);
      }
      svg.line(
              x(from, t),
              y.at(e.lower()),
              x(from, t),
              y.at(e.upper()),
              colour,
              slot < 12 ? 0.5 : 1.1)
          .marker(
              x(from, t),
              y.at(e.value()),
              slot < 12 ? 1.6 : 3.4,
              k,
              colour,
              periods.get(t) + ", " + labels.get(k) + ": " + e);
    }
  }

  /** Names each line beside its last point, moving the names apart where they would touch. */
  private void name(Svg svg, Panel panel, double right, Axis y, double bottom) {
    List<Mark> last = panel.periods.getOrDefault(panel.periods.lastKey(), List.of());
    List<Integer> order =
        IntStream.range(0, labels.size())
            .boxed()
            .sorted(Comparator.comparingDouble(k -> -last.get(k).value()))
            .toList();
    double above = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < order.size(); i++) {
      int k = order.get(i);
      double lowest = bottom - 4 - Captions.LINE * (order.size() - 1.0 - i);
      above = Math.min(lowest, Math.max(y.at(last.get(k).value()), above + Captions.LINE));
      svg.marker(right + 9, above, 3.4, k, colours.get(k), labels.get(k))
          .text(right + 17, above, "start", name(labels.get(k)));
    }
  }
}
