package io.github.stancekit.bilstm;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.neural.Adam;
import io.github.stancekit.internal.neural.Parameter;
import io.github.stancekit.internal.neural.Vectors;
import io.github.stancekit.internal.training.Softmax;
import io.github.stancekit.internal.training.Temperature;
import java.util.Arrays;
import java.util.List;

/**
 * Keeps a running average of the weights after each epoch, which is steadier than any one epoch's,
 * and remembers the average that did best on the validation rows.
 */
final class Checkpoints {
  private static final float NEWEST_SHARE = 0.3f;
  private static final int PATIENCE = 4;

  private final BiLstmNetwork network;
  private final Adam adam;
  private final List<BiLstmNetwork.Row> validation;
  private final List<float[]> average;
  private List<float[]> best = List.of();
  private double bestLoss = Double.POSITIVE_INFINITY;
  private double bestTemperature = 1;
  private int bestEpoch;
  private int epoch;

  /** With no validation rows, the last average is the best. */
  Checkpoints(BiLstmNetwork network, Adam adam, List<BiLstmNetwork.Row> validation) {
    this.network = network;
    this.adam = adam;
    this.validation = validation;
    average = adam.snapshot();
  }

  /** Ends an epoch, and tells whether another is worth running. */
  boolean endEpoch() {
    epoch++;
    List<float[]> now = adam.snapshot();
    float share = Math.max(NEWEST_SHARE, 1f / epoch);
    for (int i = 0; i < now.size(); i++) {
      float[] mean = average.get(i);
      float[] weights = now.get(i);
      for (int j = 0; j < mean.length; j++) {
        mean[j] += share * (weights[j] - mean[j]);
        if (!Float.isFinite(mean[j])) {
          throw new BadInputException(
              "the loss became NaN in epoch " + epoch + "; lower the learning rate");
        }
      }
    }
    if (validation.isEmpty()) {
      bestEpoch = epoch;
    } else {
      adam.restore(average);
      validate();
      adam.restore(now);
    }
    return epoch < bestEpoch + PATIENCE;
  }

  /**
   * The loss is taken at the best temperature, so that growing overconfidence alone stops nothing.
   */
  private void validate() {
    double[][] logits =
        validation.stream().map(row -> network.logits(row.words())).toArray(double[][]::new);
    double[][] weights =
        validation.stream().map(BiLstmNetwork.Row::weights).toArray(double[][]::new);
    double temperature = Temperature.fit(logits, weights);
    double loss = 0;
    for (int i = 0; i < logits.length; i++) {
      loss +=
          Softmax.crossEntropy(
              Arrays.stream(logits[i]).map(z -> z / temperature).toArray(), weights[i]);
    }
    if (loss < bestLoss) {
      best = adam.snapshot();
      bestLoss = loss;
      bestTemperature = temperature;
      bestEpoch = epoch;
    }
  }

  /** Leaves the network with the best weights, at their temperature, and returns their epoch. */
  int restoreBest() {
    adam.restore(best.isEmpty() ? average : best);
    for (Parameter parameter : network.head().parameters()) {
      float[] scaled = new float[parameter.height() * parameter.width()];
      Vectors.add(scaled, (float) (1 / bestTemperature), parameter.toArray());
      parameter.set(scaled);
    }
    return bestEpoch;
  }
}
