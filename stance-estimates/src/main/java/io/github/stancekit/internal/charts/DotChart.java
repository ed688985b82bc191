package io.github.stancekit.internal.charts;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * Estimates as points with their intervals: a row for each name, and panels side by side on one
 * scale.
 */
public final class DotChart {
  private static final int MOST_ROWS = 500;
  private static final int NAMES = 240;
  private static final int ROW = 32;
  private static final int SECTION = 26;
  private static final int GUTTER = 34;
  private static final String GAP = "too few labels";

  /**
   * One row of a panel.
   *
   * @param section the heading that it comes under, or ""
   * @param estimate none for a gap
   */
  public record Line(String section, String name, Optional<Mark> estimate) {}

  /** The panels of a chart have the same rows. */
  public record Panel(String title, String colour, List<Line> lines) {}

  private final List<Panel> panels;
  private final List<Line> rows;
  private final double left;
  private final double panelWidth;
  private final double top;

  /** The middle of each row, and then the bottom of the last. */
  private final double[] y;

  private DotChart(List<Panel> panels) {
    this.panels = panels;
    rows = panels.get(0).lines;
    Svg.requireDrawable(rows.size(), MOST_ROWS, "rows");
    left =
        28
            + rows.stream()
                .flatMap(row -> name(row).stream())
                .mapToDouble(Captions::width)
                .max()
                .orElse(0);
    panelWidth = Math.max(170, (560.0 + GUTTER) / panels.size() - GUTTER);
    top = 14 + Captions.LINE * panels.stream().mapToInt(p -> title(p).size()).max().orElse(1);
    y = new double[rows.size() + 1];
    double bottom = top + 4;
    for (int r = 0; r < rows.size(); r++) {
      double height = Math.max(ROW, 10 + Captions.LINE * name(rows.get(r)).size());
      bottom += (startsSection(r) ? SECTION : 0) + height;
      y[r] = bottom - height / 2 + 3;
    }
    y[rows.size()] = bottom + 4;
  }

  /** With {@code effects}, a line marks zero. */
  public static Svg of(List<Panel> panels, String axisTitle, boolean effects) {
    return new DotChart(panels).draw(axisTitle, effects);
  }

  private static List<String> name(Line row) {
    return Captions.wrap(row.name, NAMES, 4);
  }

  private List<String> title(Panel panel) {
    return Captions.wrap(panel.title, 0.85 * panelWidth, 2);
  }

  private boolean startsSection(int row) {
    return !rows.get(row).section.equals(row == 0 ? "" : rows.get(row - 1).section);
  }

  private Svg draw(String axisTitle, boolean effects) {
    DoubleSummaryStatistics range =
        panels.stream()
            .flatMap(panel -> panel.lines.stream())
            .flatMap(line -> line.estimate.stream())
            .flatMapToDouble(e -> DoubleStream.of(0, e.lower(), e.upper()))
            .summaryStatistics();
    double right = left + panels.size() * (panelWidth + GUTTER) - GUTTER;
    double bottom = y[rows.size()];
    Svg svg = new Svg((int) right + 24, (int) bottom + 46);
    for (int p = 0; p < panels.size(); p++) {
      Panel panel = panels.get(p);
      double from = left + p * (panelWidth + GUTTER);
      Axis axis =
          range.getCount() == 0
              ? new Axis(0, 100, from, from + panelWidth)
              : new Axis(range.getMin(), range.getMax(), from, from + panelWidth);
      svg.xAxis(axis, top, bottom, "").line(from, top, from + panelWidth, top, panel.colour, 3);
      if (effects) {
        svg.line(axis.at(0), top, axis.at(0), bottom, Svg.INK, 1);
      }
      List<String> title = title(panel);
      for (int i = 0; i < title.size(); i++) {
        svg.heading(from, top - 12 - Captions.LINE * (title.size() - 1.0 - i), title.get(i));
      }
      for (int r = 0; r < rows.size(); r++) {
        point(svg, axis, y[r], panel, panel.lines.get(r));
      }
    }
    for (int r = 0; r < rows.size(); r++) {
      List<String> name = name(rows.get(r));
      double first = y[r] - Captions.LINE * (name.size() - 1) / 2.0;
      for (int i = 0; i < name.size(); i++) {
        svg.text(left - 16, first + Captions.LINE * i, "end", name.get(i));
      }
      if (startsSection(r)) {
        double middle = first - SECTION - 2;
        svg.rect(4, middle - 10, right + 4, middle + 10, "#f1f3f6", rows.get(r).section)
            .heading(8, middle, Captions.wrap(rows.get(r).section, 0.85 * right, 1).get(0));
      }
    }
    return svg.text((left + right) / 2, bottom + 32, "middle", axisTitle);
  }

  /** Keeps the grid from running through a text. */
  private static Svg clear(Svg svg, double x, double y, String text) {
    double half = Captions.width(text) / 2 + 1;
    return svg.rect(x - half, y - 6, x + half, y + 6, "#fff", text);
  }

  private static void point(Svg svg, Axis axis, double y, Panel panel, Line line) {
    Mark e = line.estimate.orElse(null);
    if (e == null) {
      clear(svg, axis.middle(), y, GAP).note(axis.middle(), y, "middle", GAP);
      return;
    }
    clear(svg, axis.at(e.value()), y - 12, e.label())
        .line(axis.at(e.lower()), y, axis.at(e.upper()), y, panel.colour, 2.5)
        .marker(
            axis.at(e.value()), y, 4, 0, panel.colour, line.name + ", " + panel.title + ": " + e)
        .text(axis.at(e.value()), y - 12, "middle", e.label());
  }
}
