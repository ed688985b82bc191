package io.github.stancekit.linear;

import io.github.stancekit.internal.neural.StoredWeights;
import io.github.stancekit.internal.regression.Problem;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;

/** A weight for each feature and label, and then a bias for each label. */
final class LinearScorer implements NgramScorer {
  private final float[] weights;
  private final int classes;

  /** Takes over the array, and centres each feature's weights, which changes no probability. */
  static LinearScorer centred(float[] weights, int classes) {
    for (int at = 0; at < weights.length; at += classes) {
      float sum = 0;
      for (int k = 0; k < classes; k++) {
        sum += weights[at + k];
      }
      for (int k = 0; k < classes; k++) {
        weights[at + k] -= sum / classes;
      }
    }
    return new LinearScorer(weights, classes);
  }

  private LinearScorer(float[] weights, int classes) {
    this.weights = weights;
    this.classes = classes;
  }

  static LinearScorer read(ModelReader in, int features, int classes) {
    return new LinearScorer(StoredWeights.read(in, "weights", (features + 1L) * classes), classes);
  }

  @Override
  public void write(ModelWriter out) {
    out.floats("weights", weights);
  }

  @Override
  public double[] score(NgramFeatures row) {
    double[] logits = new double[classes];
    for (int k = 0; k < classes; k++) {
      float sum = weights[weights.length - classes + k];
      for (int i = 0; i < row.count; i++) {
        sum += row.values[i] * weights[row.ids[i] * classes + k];
      }
      logits[k] = sum;
    }
    int top = Problem.top(logits);
    for (int i = 0; i < row.count; i++) {
      row.support[i] = row.values[i] * weights[row.ids[i] * classes + top];
    }
    return logits;
  }
}
