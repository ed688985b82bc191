package io.github.stancekit.study;

import java.util.Comparator;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.Erfc;

/**
 * A term that occurs in {@code a} of {@code totalA} opinions of one kind and {@code d} of another.
 */
record Contingency(long a, long totalA, long d, long totalD) {
  boolean hasEmptyCell() {
    return a == 0 || d == 0 || a == totalA || d == totalD;
  }

  /**
   * B = log(a / (A − a)) − log(d / (D − d)) (Luo et al. 2020, appendix J). If a cell is empty, one
   * half is added to all four (Haldane 1956), which keeps the value finite.
   */
  double logOdds() {
    double half = hasEmptyCell() ? 0.5 : 0;
    return Math.log((a + half) / (totalA - a + half)) - Math.log((d + half) / (totalD - d + half));
  }

  /** Pearson's statistic with Yates's correction, as {@code scipy.stats.chi2_contingency}. */
  double chiSquared() {
    double n = (double) totalA + totalD;
    double margins = (double) totalA * totalD * (a + d) * (n - a - d);
    double cross = Math.abs((double) a * (totalD - d) - (double) d * (totalA - a));
    double corrected = Math.max(0, cross - n / 2);
    return margins == 0 ? 0 : n * corrected * corrected / margins;
  }

  double pValue() {
    return Erfc.value(Math.sqrt(chiSquared() / 2));
  }

  /** Adjusted p-values of Benjamini and Hochberg (1995): the least of m·p(j)/j over j ≥ rank. */
  static double[] benjaminiHochberg(double[] p) {
    int[] order =
        IntStream.range(0, p.length)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> p[i]))
            .mapToInt(Integer::intValue)
            .toArray();
    double[] adjusted = new double[p.length];
    double least = 1;
    for (int rank = p.length; rank >= 1; rank--) {
      least = Math.min(least, p[order[rank - 1]] * p.length / rank);
      adjusted[order[rank - 1]] = least;
    }
    return adjusted;
  }
}
