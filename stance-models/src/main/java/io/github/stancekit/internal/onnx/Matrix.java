package io.github.stancekit.internal.onnx;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.checkpoint.SafeTensors;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A row-major matrix, with the arithmetic that is done once, as a graph is written. */
final class Matrix {
  final int rows;
  final int columns;
  final float[] values;

  Matrix(int rows, int columns, float[] values) {
    this.rows = rows;
    this.columns = columns;
    this.values = values;
  }

  static Matrix read(SafeTensors weights, String name) {
    int[] shape = weights.matrixShape(name);
    return new Matrix(shape[0], shape[1], weights.floats(name));
  }

  Matrix transposed() {
    float[] out = new float[values.length];
    // Bands of rows keep both sides of the copy in the cache.
    for (int band = 0; band < rows; band += 32) {
      for (int column = 0; column < columns; column++) {
        for (int row = band; row < Math.min(rows, band + 32); row++) {
          out[column * rows + row] = values[row * columns + column];
        }
      }
    }
    return new Matrix(columns, rows, out);
  }

  void scaleRow(int row, float factor) {
    for (int i = row * columns; i < (row + 1) * columns; i++) {
      values[i] *= factor;
    }
  }

  /** Returns this times {@code right}, plus {@code bias} on each row. */
  Matrix times(Matrix right, float[] bias) {
    if (right.rows != columns || bias.length != right.columns) {
      throw new BadInputException("the model's weights do not fit each other; fetch them again");
    }
    // Whole arrays with one index are what the JIT vectorises.
    float[][] others =
        IntStream.range(0, right.rows)
            .mapToObj(
                k -> Arrays.copyOfRange(right.values, k * right.columns, (k + 1) * right.columns))
            .toArray(float[][]::new);
    float[] out = new float[rows * right.columns];
    IntStream.range(0, rows)
        .parallel()
        .forEach(
            row -> {
              float[] sum = bias.clone();
              for (int k = 0; k < columns; k++) {
                addScaled(sum, values[row * columns + k], others[k]);
              }
              System.arraycopy(sum, 0, out, row * sum.length, sum.length);
            });
    return new Matrix(rows, right.columns, out);
  }

  private static void addScaled(float[] sum, float factor, float[] row) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += factor * row[i];
    }
  }

  Matrix layerNorm(float[] gain, float[] bias, float epsilon) {
    float[] out = new float[values.length];
    for (int start = 0; start < values.length; start += columns) {
      double[] row = IntStream.range(start, start + columns).mapToDouble(i -> values[i]).toArray();
      double mean = Arrays.stream(row).sum() / columns;
      double deviation =
          Math.sqrt(Arrays.stream(row).map(x -> (x - mean) * (x - mean)).sum() / columns + epsilon);
      for (int i = 0; i < columns; i++) {
        out[start + i] = (float) ((row[i] - mean) / deviation * gain[i] + bias[i]);
      }
    }
    return new Matrix(rows, columns, out);
  }
}
