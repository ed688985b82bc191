package io.github.stancekit.internal.charts;

import java.math.BigDecimal;
import java.math.MathContext;

/** A linear map from values to pixels, widened to round numbers. */
public final class Axis {
  private final double step;
  private final long first;
  private final long last;
  private final double from;
  private final double to;

  /** Covers {@code min} to {@code max}, which land near the pixels {@code from} and {@code to}. */
  public Axis(double min, double max, double from, double to) {
    double rough = (max > min ? max - min : 1) / 6;
    double power = Math.pow(10, Math.floor(Math.log10(rough)));
    step = power * (rough / power > 5 ? 10 : rough / power > 2 ? 5 : rough / power > 1 ? 2 : 1);
    first = (long) Math.floor(min / step);
    last = Math.max(first + 1, (long) Math.ceil(max / step));
    this.from = from;
    this.to = to;
  }

  public double at(double value) {
    return from + (to - from) * (value / step - (double) first) / (double) (last - first);
  }

  double middle() {
    return (from + to) / 2;
  }

  double[] ticks() {
    return java.util.stream.LongStream.rangeClosed(first, last)
        .mapToDouble(i -> i * step)
        .toArray();
  }

  static String label(double tick) {
    return BigDecimal.valueOf(tick).round(new MathContext(10)).stripTrailingZeros().toPlainString();
  }
}
