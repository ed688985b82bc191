package io.github.stancekit.internal.estimation;

/** The factor L of a small positive definite matrix LLᵀ. Smile's own needs native libraries. */
public final class Cholesky {
  private final double[][] lower;

  /** Factors the leading {@code size} rows and columns of a matrix. */
  public Cholesky(double[][] matrix, int size) {
    lower = new double[size][size];
    for (int r = 0; r < size; r++) {
      for (int c = 0; c <= r; c++) {
        double rest = matrix[r][c];
        for (int k = 0; k < c; k++) {
          rest -= lower[r][k] * lower[c][k];
        }
        lower[r][c] = r == c ? Math.sqrt(rest) : rest / lower[c][c];
      }
    }
  }

  /** L⁻¹b. */
  public double[] forward(double[] b) {
    double[] x = new double[lower.length];
    for (int r = 0; r < x.length; r++) {
      double rest = b[r];
      for (int c = 0; c < r; c++) {
        rest -= lower[r][c] * x[c];
      }
      x[r] = rest / lower[r][r];
    }
    return x;
  }

  /** L⁻ᵀb. */
  public double[] backward(double[] b) {
    double[] x = new double[lower.length];
    for (int r = x.length - 1; r >= 0; r--) {
      double rest = b[r];
      for (int c = r + 1; c < x.length; c++) {
        rest -= lower[c][r] * x[c];
      }
      x[r] = rest / lower[r][r];
    }
    return x;
  }
}
