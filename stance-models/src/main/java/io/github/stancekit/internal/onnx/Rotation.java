package io.github.stancekit.internal.onnx;

import java.util.SplittableRandom;

/**
 * A mixing of each block of neighbouring features: a Hadamard matrix with fixed random signs.
 * Applied to both a layer's input and its weights it changes no product, but it spreads a few huge
 * activations over the block, so that eight bits can hold them.
 */
final class Rotation {
  static final int BLOCK = 32;

  /**
   * {@link Int8Weights} must bound the sum of each two neighbours, and after the mixing that sum is
   * made of the even features alone. So their weights shrink by this and their inputs grow by it,
   * and the odd ones do the opposite, which leaves finer steps for all.
   */
  private static final double TILT = 1.15;

  private Rotation() {}

  private static float factor(int feature, double tilt) {
    int sign = new SplittableRandom(feature).nextBoolean() ? 1 : -1;
    return (float) (sign * (feature % 2 == 0 ? tilt : 1 / tilt) / Math.sqrt(BLOCK));
  }

  /** Returns the matrix that a block of inputs is multiplied by. */
  static float[] matrix() {
    float[] matrix = new float[BLOCK * BLOCK];
    for (int row = 0; row < BLOCK; row++) {
      for (int column = 0; column < BLOCK; column++) {
        matrix[row * BLOCK + column] =
            factor(row, TILT) * (Integer.bitCount(row & column) % 2 == 0 ? 1 : -1);
      }
    }
    return matrix;
  }

  /** Makes weights that have a row for each input fit rotated inputs, in place. */
  static void expectInInputs(Matrix weights) {
    transform(weights, 1 / TILT);
  }

  /** Makes weights that have a row for each output give rotated outputs, in place. */
  static void applyToOutputs(Matrix weights) {
    transform(weights, TILT);
  }

  /** The fast Hadamard transform of each block of rows. */
  private static void transform(Matrix weights, double tilt) {
    float[] values = weights.values;
    int columns = weights.columns;
    for (int row = 0; row < weights.rows; row++) {
      weights.scaleRow(row, factor(row % BLOCK, tilt));
    }
    for (int half = columns; half < BLOCK * columns; half *= 2) {
      for (int start = 0; start < values.length; start += 2 * half) {
        for (int i = start; i < start + half; i++) {
          float difference = values[i] - values[i + half];
          values[i] += values[i + half];
          values[i + half] = difference;
        }
      }
    }
  }
}
