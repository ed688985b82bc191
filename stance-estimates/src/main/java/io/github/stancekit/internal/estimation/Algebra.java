package io.github.stancekit.internal.estimation;

/** Sums over small vectors of one length. */
public final class Algebra {
  private Algebra() {}

  public static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  /** Adds the second vector to the first. */
  public static void add(double[] sum, double[] term) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += term[i];
    }
  }
}
