package io.github.stancekit.formats.internal;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A line of a PDF. Lengths are in points.
 *
 * @param y how far below the top of its page it stands
 * @param size its font's size
 * @param turn the direction in which it runs, in degrees
 */
record PdfLine(
    String text,
    int page,
    double left,
    double right,
    double y,
    double pageHeight,
    double size,
    int turn) {
  private static final Pattern SENTENCE_END =
      Pattern.compile("[.!?:\u3002\uFF01\uFF1F][\"'\u2019\u201D\u00BB)\\]]*$");

  double width() {
    return Math.abs(right - left);
  }

  /** Returns the share of the page's height between it and the nearer edge. */
  double fromEdge() {
    return Math.min(y, pageHeight - y) / pageHeight;
  }

  boolean endsSentence() {
    return SENTENCE_END.matcher(text).find();
  }

  /** Returns the value that this share of the characters lie at or below. */
  static double quantile(List<PdfLine> lines, ToDoubleFunction<PdfLine> measure, double share) {
    double left = share * lines.stream().mapToLong(line -> line.text.length()).sum();
    for (PdfLine line : lines.stream().sorted(Comparator.comparingDouble(measure)).toList()) {
      left -= line.text.length();
      if (left <= 0) {
        return measure.applyAsDouble(line);
      }
    }
    return 0;
  }

  /** Returns the usual step from a line to the next in its paragraph, in font sizes. */
  static double leading(List<PdfLine> lines) {
    double wide = 0.8 * quantile(lines, PdfLine::width, 0.5);
    double[] steps =
        IntStream.range(1, lines.size())
            .filter(i -> lines.get(i - 1).width() >= wide && !lines.get(i - 1).endsSentence())
            .mapToDouble(i -> (lines.get(i).y - lines.get(i - 1).y) / lines.get(i).size)
            .filter(step -> step > 0.8 && step < 3)
            .sorted()
            .toArray();
    return steps.length == 0 ? 1.2 : steps[(steps.length - 1) / 2];
  }
}
