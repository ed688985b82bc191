package io.github.stancekit.internal.charts;

import io.github.stancekit.evaluation.Interval;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** A value with its interval, in the units of a chart's axis. */
public record Mark(double value, double lower, double upper) {
  public static Mark percent(double share, Interval interval) {
    return new Mark(100 * share, 100 * interval.lower(), 100 * interval.upper());
  }

  /** Names a level, as in "95% intervals". */
  public static String level(double confidence) {
    return Axis.label(100 * confidence) + "% intervals";
  }

  /** Writes the value with no more digits than its interval warrants. */
  String label() {
    return text(value);
  }

  private String text(double number) {
    BigDecimal width = new BigDecimal(Math.max(1e-9, upper - lower), new MathContext(1));
    int places = Math.max(0, width.scale() + (width.unscaledValue().intValue() < 5 ? 1 : 0));
    return String.format(Locale.ROOT, "%." + places + "f", number)
        .replaceFirst("^-(?=[0.]*$)", "")
        .replace('-', '−');
  }

  @Override
  public String toString() {
    return label() + " (" + text(lower) + " to " + text(upper) + ")";
  }
}
