package io.github.stancekit.internal.charts;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.files.AtomicFile;
import io.github.stancekit.internal.files.HtmlPage;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** A chart drawn in pixels, with the origin at the top left. */
public final class Svg implements HtmlPage.Figure {
  /** Series colours that stay apart for colour-blind readers (Okabe and Ito). */
  public static final List<String> COLOURS =
      List.of("#0072b2", "#d55e00", "#8a8f98", "#009e73", "#cc79a7", "#e69f00", "#56b4e9");

  public static final String INK = "#1c2330";
  public static final String GRID = "#e4e8ee";

  private final int width;
  private final int height;
  private final StringBuilder shapes = new StringBuilder();

  public Svg(int width, int height) {
    this.width = width;
    this.height = height;
  }

  public Svg line(double x1, double y1, double x2, double y2, String colour, double thickness) {
    return add(
        "<line x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\" stroke=\"%s\" stroke-width=\"%.1f\"/>",
        x1, y1, x2, y2, colour, thickness);
  }

  /** Draws a box between two corners, with a text shown on hover. */
  public Svg rect(double x1, double y1, double x2, double y2, String colour, String hover) {
    return add(
        "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\"><title>%s</title></rect>",
        Math.min(x1, x2),
        Math.min(y1, y2),
        Math.abs(x2 - x1),
        Math.abs(y2 - y1),
        colour,
        HtmlPage.escape(hover));
  }

  public Svg circle(double x, double y, double radius, String colour, String hover) {
    return add(
        "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\" fill=\"%s\" fill-opacity=\".8\"><title>%s</title></circle>",
        x, y, radius, colour, HtmlPage.escape(hover));
  }

  /**
   * Draws a circle, a square, a triangle or a diamond, by its number, so that colour is not needed.
   */
  Svg marker(double x, double y, double r, int shape, String colour, String hover) {
    String path =
        switch (shape % 4) {
          case 0 -> "m-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0";
          case 1 -> "m-.9-.9h1.8v1.8h-1.8";
          case 2 -> "m0-1.25l1.2 2.1h-2.4";
          default -> "m0-1.3l1.3 1.3l-1.3 1.3l-1.3-1.3";
        };
    return add(
        "<path transform=\"translate(%.1f %.1f) scale(%.1f)\" d=\"M0 0%sz\" fill=\"%s\" stroke=\"%s\" stroke-width=\".15\"><title>%s</title></path>",
        x, y, r, path, colour, INK, HtmlPage.escape(hover));
  }

  /** Sets a remark that is no datum. */
  Svg note(double x, double y, String anchor, String text) {
    return add("<g font-style=\"italic\" opacity=\".7\">").text(x, y, anchor, text).add("</g>");
  }

  /** Sets text with its vertical middle at {@code y}; the anchor is start, middle or end. */
  public Svg text(double x, double y, String anchor, String text) {
    return text.isEmpty()
        ? this
        : add(
            "<text x=\"%.1f\" y=\"%.1f\" dy=\".35em\" text-anchor=\"%s\" fill=\"%s\">%s</text>",
            x, y, anchor, INK, HtmlPage.escape(text));
  }

  /** Sets bold text that starts at {@code x}. */
  public Svg heading(double x, double y, String text) {
    return add("<g font-weight=\"bold\" class=\"heading\">").text(x, y, "start", text).add("</g>");
  }

  /**
   * Draws a horizontal axis's grid lines from {@code top} to {@code bottom}, with numbers below.
   */
  public Svg xAxis(Axis axis, double top, double bottom, String title) {
    for (double tick : axis.ticks()) {
      line(axis.at(tick), top, axis.at(tick), bottom, GRID, 1)
          .text(axis.at(tick), bottom + 12, "middle", Axis.label(tick));
    }
    return text(axis.middle(), bottom + 30, "middle", title);
  }

  /**
   * Draws a vertical axis's grid lines from {@code left} to {@code right}, with numbers at the
   * left.
   */
  public Svg yAxis(Axis axis, double left, double right, String title) {
    for (double tick : axis.ticks()) {
      line(left, axis.at(tick), right, axis.at(tick), GRID, 1)
          .text(left - 6, axis.at(tick), "end", Axis.label(tick));
    }
    return add("<g transform=\"translate(%.1f %.1f) rotate(-90)\">", left - 46, axis.middle())
        .text(0, 0, "middle", title)
        .add("</g>");
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
  private Svg add(String form, Object... values) {
    shapes.append(String.format(Locale.ROOT, form, values)).append('\n');
    return this;
  }

  static void requireDrawable(int count, int limit, String parts) {
    if (count > limit) {
      throw new BadInputException(
          "the chart would have %s %s, more than the limit of %s; use fewer, larger groups"
              .formatted(count, parts, limit));
    }
  }

  /** Writes the chart on white, so that it shows on any page. */
  public void write(Path file, String description) {
    if (!AtomicFile.isPipe(file) && !file.toString().toLowerCase(Locale.ROOT).endsWith(".svg")) {
      throw new BadInputException("a chart is an SVG file, so end the name " + file + " with .svg");
    }
    Svg page =
        new Svg(width, height)
            .add("<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>", width, height);
    page.shapes.append(shapes);
    AtomicFile.writeOutput(
        file, out -> out.write(page.document(description).getBytes(StandardCharsets.UTF_8)));
  }

  /** The chart as a file of its own. XML allows no control character, even escaped. */
  @Override
  public String document(String description) {
    String attributes =
        "<svg xmlns=\"http://www.w3.org/2000/svg\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\"";
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        + attributes
        + markup(description)
            .substring("<svg".length())
            .replaceAll("[\\p{Cc}\\uFFFE\\uFFFF&&[^\\n]]", " ")
        + "\n";
  }

  @Override
  public String markup(String description) {
    return String.format(
        Locale.ROOT,
        "<svg role=\"img\" aria-label=\"%s\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">%s</svg>",
        HtmlPage.escape(description),
        width,
        height,
        width,
        height,
        shapes);
  }
}
