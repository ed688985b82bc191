package io.github.stancekit.internal.trained;

import io.github.stancekit.LabelWeights;
import io.github.stancekit.Progress;
import io.github.stancekit.internal.options.Settings;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * The settings that trainers share, with their defaults and limits. One that is empty leaves the
 * choice to the trainer.
 */
public class TrainerSettings implements Cloneable {
  public LabelWeights labelWeights = LabelWeights.soft();
  public long seed;
  public Progress progress = Progress.NONE;

  private OptionalInt epochs = OptionalInt.empty();
  private int batchSize = 16;
  private OptionalDouble learningRate = OptionalDouble.empty();
  private OptionalDouble dropout = OptionalDouble.empty();
  private OptionalDouble cost = OptionalDouble.empty();

  public OptionalInt epochs() {
    return epochs;
  }

  public void epochs(int count) {
    epochs = OptionalInt.of(Settings.between("the number of epochs", count, 1, 100_000));
  }

  public int batchSize() {
    return batchSize;
  }

  public void batchSize(int size) {
    batchSize = Settings.between("the batch size", size, 1, 1_000_000);
  }

  public OptionalDouble learningRate() {
    return learningRate;
  }

  public void learningRate(double rate) {
    learningRate = OptionalDouble.of(Settings.positive("the learning rate", rate));
  }

  public OptionalDouble dropout() {
    return dropout;
  }

  public void dropout(double share) {
    dropout = OptionalDouble.of(Settings.share("the dropout", share));
  }

  public OptionalDouble cost() {
    return cost;
  }

  public void cost(double value) {
    cost = OptionalDouble.of(Settings.positive("the cost", value));
  }

  /** Returns a copy that later calls to the builder leave alone. */
  public TrainerSettings copy() {
    try {
      return (TrainerSettings) clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
