package io.github.stancekit.evaluation;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.training.Ranks;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.RegularizedBeta;

/** How closely two series move together. Every figure is NaN if either series is constant. */
public final class Correlation {
  private final double coefficient;
  private final int pairs;

  private Correlation(double coefficient, int pairs) {
    this.coefficient = coefficient;
    this.pairs = pairs;
  }

  /** Takes Pearson's correlation of the values. */
  public static Correlation pearson(double[] x, double[] y) {
    requirePairs(x, y);
    double[] a = centred(x);
    double[] b = centred(y);
    double r = dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
    return new Correlation(Math.max(-1, Math.min(1, r)), x.length);
  }

  /** Takes Pearson's correlation of the ranks, giving tied values their mean rank. */
  public static Correlation spearman(double[] x, double[] y) {
    requirePairs(x, y);
    return pearson(Ranks.of(x), Ranks.of(y));
  }

  private static void requirePairs(double[] x, double[] y) {
    if (x.length != y.length) {
      throw new BadInputException(
          "the series have " + x.length + " and " + y.length + " values; give the same number");
    }
    if (DoubleStream.concat(Arrays.stream(x), Arrays.stream(y)).anyMatch(Double::isNaN)) {
      throw new BadInputException("a series holds a value that is not a number; remove it");
    }
  }

  /** Taking the first value off first leaves a constant series at exactly zero. */
  private static double[] centred(double[] values) {
    double mean = Arrays.stream(values).map(value -> value - values[0]).average().orElse(0);
    return Arrays.stream(values).map(value -> value - values[0] - mean).toArray();
  }

  private static double dot(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }

  /** Returns r, from -1 to 1. */
  public double coefficient() {
    return coefficient;
  }

  /** Returns n, the length of each series. */
  public int pairs() {
    return pairs;
  }

  /** Returns (1 − r²) / √(n − 2) (Conforti et al., 2020, equation 3), or NaN if n is below 3. */
  public double standardError() {
    return pairs < 3 ? Double.NaN : (1 - coefficient * coefficient) / Math.sqrt(pairs - 2);
  }

  /**
   * Returns the two-sided p-value by the t distribution, or NaN if n is below 3. It overstates the
   * evidence if the pairs are not independent.
   */
  public double pValue() {
    return pairs < 3 || Double.isNaN(coefficient)
        ? Double.NaN
        : RegularizedBeta.value(1 - coefficient * coefficient, (pairs - 2) / 2.0, 0.5);
  }

  @Override
  public String toString() {
    return Double.isNaN(coefficient)
        ? "undefined, as a series is constant"
        : String.format(
            Locale.ROOT,
            "r = %.3f over %d pairs, standard error %.3f, p = %.2g",
            coefficient,
            pairs,
            standardError(),
            pValue());
  }
}
