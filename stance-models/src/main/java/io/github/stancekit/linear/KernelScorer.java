package io.github.stancekit.linear;

import io.github.stancekit.internal.neural.StoredWeights;
import io.github.stancekit.internal.regression.Problem;
import io.github.stancekit.internal.regression.SparseRow;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;

/** The decision values {@code Σ β (k(x, z) + 1)}, summed over the support vectors z. */
final class KernelScorer implements NgramScorer, Problem.Scores {
  private final Kernel kernel;
  private final double gamma;
  private final Postings vectors;
  private final float[] beta;
  private final int classes;

  KernelScorer(Kernel kernel, double gamma, Postings vectors, float[] beta, int classes) {
    this.kernel = kernel;
    this.gamma = gamma;
    this.vectors = vectors;
    this.beta = beta;
    this.classes = classes;
  }

  static KernelScorer read(ModelReader in, int features, int classes) {
    int size = Integer.parseInt(in.setting("support_vectors"));
    float[] beta = StoredWeights.read(in, "beta", (long) size * classes);
    double gamma = Double.parseDouble(in.setting("gamma"));
    if (!(gamma > 0 && Double.isFinite(gamma))) {
      throw in.corrupt("its gamma is " + gamma);
    }
    return new KernelScorer(
        Kernel.valueOf(in.setting("kernel")),
        gamma,
        Postings.read(in, features, size),
        beta,
        classes);
  }

  @Override
  public void write(ModelWriter out) {
    out.setting("kernel", kernel.name())
        .setting("gamma", gamma)
        .setting("support_vectors", beta.length / classes)
        .floats("beta", beta);
    vectors.write(out);
  }

  @Override
  public double[] of(SparseRow row) {
    return decide(row, vectors.dots(row));
  }

  /** Returns the decision values, and replaces each dot product with the kernel's slope there. */
  private double[] decide(SparseRow row, double[] dots) {
    double square = row.squaredNorm();
    double[] logits = new double[classes];
    for (int z = 0; z < dots.length; z++) {
      double value = kernel.value(gamma, dots[z], square + vectors.squaredNorms[z]);
      for (int k = 0; k < classes; k++) {
        logits[k] += beta[z * classes + k] * (value + 1);
      }
      dots[z] = kernel.slope(gamma, dots[z], value);
    }
    return logits;
  }

  /** A feature's support is the first-order effect of its matches with the support vectors. */
  @Override
  public double[] score(NgramFeatures features) {
    SparseRow row = features.toRow();
    double[] slopes = vectors.dots(row);
    double[] logits = decide(row, slopes);
    int top = Problem.top(logits);
    for (int j = 0; j < row.ids.length; j++) {
      double sum = 0;
      for (int at = vectors.starts[row.ids[j]]; at < vectors.starts[row.ids[j] + 1]; at++) {
        int z = vectors.rows[at];
        sum += beta[z * classes + top] * slopes[z] * vectors.values[at];
      }
      features.support[j] = (float) (sum * row.values[j]);
    }
    return logits;
  }
}
