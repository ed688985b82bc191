package io.github.stancekit.internal.regression;

import io.github.stancekit.BadInputException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Rows of features, with how much each label of each row counts. */
public final class Problem {
  /** Gives a score to each label of a row. */
  @FunctionalInterface
  public interface Scores {
    double[] of(SparseRow row);
  }

  public final List<SparseRow> rows;
  public final double[][] weights;
  public final int features;
  public final int classes;

  public Problem(List<SparseRow> rows, double[][] weights, int features) {
    this.rows = rows;
    this.weights = weights;
    this.features = features;
    classes = weights[0].length;
  }

  /** Scores each row with a model that was fitted on the other folds. */
  public double[][] heldOutScores(int folds, Function<Problem, Scores> fit) {
    // Dealing the rows out label by label makes the folds stratified.
    int[] order =
        IntStream.range(0, rows.size())
            .boxed()
            .sorted(Comparator.comparingInt(row -> top(weights[row])))
            .mapToInt(Integer::intValue)
            .toArray();
    double[][] scores = new double[order.length][];
    for (int fold = 0; fold < Math.min(folds, order.length); fold++) {
      int held = fold;
      int[] kept =
          IntStream.range(0, order.length)
              .filter(i -> i % folds != held)
              .map(i -> order[i])
              .toArray();
      Scores model = fit.apply(subset(kept));
      for (int i = fold; i < order.length; i += folds) {
        scores[order[i]] = model.of(rows.get(order[i]));
      }
    }
    return scores;
  }

  public Problem subset(int[] kept) {
    return new Problem(
        Arrays.stream(kept).mapToObj(rows::get).toList(),
        Arrays.stream(kept).mapToObj(i -> weights[i]).toArray(double[][]::new),
        features);
  }

  /** Returns the first label with the highest value. */
  public static int top(double[] values) {
    int best = 0;
    for (int k = 1; k < values.length; k++) {
      best = values[k] > values[best] ? k : best;
    }
    return best;
  }

  /** Narrows fitted weights for storage, and refuses any that are not finite. */
  public static float[] toFloats(double[] values) {
    float[] floats = new float[values.length];
    for (int j = 0; j < values.length; j++) {
      floats[j] = (float) values[j];
      if (!Float.isFinite(floats[j])) {
        throw new BadInputException("the loss became NaN; lower C or the weights");
      }
    }
    return floats;
  }
}
