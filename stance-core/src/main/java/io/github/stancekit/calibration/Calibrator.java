package io.github.stancekit.calibration;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Example;
import io.github.stancekit.LabelWeights;
import io.github.stancekit.Prediction;
import io.github.stancekit.Progress;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Trainer;
import io.github.stancekit.internal.answers.Unanswered;
import io.github.stancekit.internal.training.Temperature;
import io.github.stancekit.internal.training.Training;
import io.github.stancekit.selection.Split;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Fits a temperature (Guo et al., 2017) and, given an error rate, split-conformal label sets
 * (Sadinle et al., 2019), on labelled rows that the model was not trained on.
 */
public final class Calibrator {
  private static final int LEAST_ROWS = 5;

  private final OptionalDouble errorRate;
  private final Progress progress;

  private Calibrator(Builder builder) {
    errorRate = builder.errorRate;
    progress = builder.progress;
  }

  /** Starts a calibrator that fits a temperature and no label sets. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Asks the model about each row once, and wraps it. Closing the result closes the model. An
   * earlier calibration of the model is replaced.
   */
  public CalibratedModel calibrate(StanceModel model, Dataset heldOut) {
    StanceModel base = model instanceof CalibratedModel calibrated ? calibrated.base() : model;
    Dataset asked =
        Dataset.of(base.scheme(), heldOut.filter(example -> example.weight() > 0).examples());
    requireRows(asked.size());
    Unanswered skipped = new Unanswered();
    List<Optional<Prediction>> given =
        skipped.predict(base, asked.queries(), "calibrating", progress);
    List<Example> answered = new ArrayList<>();
    List<Distribution> answers = new ArrayList<>();
    for (int i = 0; i < asked.size(); i++) {
      if (given.get(i).isPresent()) {
        answered.add(asked.examples().get(i));
        answers.add(given.get(i).get().distribution());
      }
    }
    skipped.report(answers.size());
    requireRows(answers.size());
    Dataset gold = Dataset.of(base.scheme(), answered);
    double temperature =
        Temperature.fit(
            answers.stream().map(CalibratedModel::logits).toArray(double[][]::new),
            LabelWeights.hard().weigh(gold));
    double threshold = 0;
    if (errorRate.isPresent()) {
      double[] ofGold = new double[gold.size()];
      for (int i = 0; i < ofGold.length; i++) {
        Distribution scaled = CalibratedModel.scale(answers.get(i), temperature);
        ofGold[i] = scaled.probability(answered.get(i).label());
      }
      Arrays.sort(ofGold);
      threshold = ofGold[rank(gold.size()) - 1];
    }
    Map<String, String> provenance = new LinkedHashMap<>(base.provenance());
    Training.provenance(gold)
        .forEach((name, value) -> provenance.put("calibration_" + name, value));
    return new CalibratedModel(base, temperature, errorRate, threshold, provenance);
  }

  /** Returns a trainer that holds out a stratified share of its data, and calibrates on that. */
  public Trainer after(Trainer trainer, double heldOutShare, long seed) {
    return data -> {
      Training.requireTrainable(data);
      Split split =
          Split.stratified(data.filter(example -> example.weight() > 0), heldOutShare, seed);
      requireRows(split.test().size());
      StanceModel model = trainer.train(split.train());
      try {
        return calibrate(model, split.test());
      } catch (RuntimeException e) {
        model.close();
        throw e;
      }
    };
  }

  /** A new row's gold probability falls below the k-th smallest of n with chance k / (n + 1). */
  private int rank(int rows) {
    return Math.min(rows, (int) Math.floor(errorRate.orElseThrow() * (rows + 1) + 1e-9));
  }

  private void requireRows(int rows) {
    if (errorRate.isPresent() && rank(rows) < 1) {
      throw new BadInputException(
          "an error rate of "
              + errorRate.getAsDouble()
              + " needs "
              + (long) Math.ceil(1 / errorRate.getAsDouble() - 1 - 1e-9)
              + " rows to calibrate on, but there are "
              + rows
              + "; give more, or allow more errors");
    }
    if (rows < LEAST_ROWS) {
      throw new BadInputException(
          "calibration needs " + LEAST_ROWS + " rows, but there are " + rows + "; give more");
    }
  }

  /** Options of a {@link Calibrator}. */
  public static final class Builder {
    private OptionalDouble errorRate = OptionalDouble.empty();
    private Progress progress = Progress.NONE;

    private Builder() {}

    /**
     * Gives each prediction a {@link Prediction#labelSet} that misses the right label in at most
     * this share of rows, on average. Default: no label sets.
     */
    public Builder errorRate(double rate) {
      if (!(rate > 0 && rate < 1)) {
        throw new BadInputException(
            "the error rate must be between 0 and 1, such as 0.1, but is " + rate);
      }
      errorRate = OptionalDouble.of(rate);
      return this;
    }

    /** Reports how many of the rows the model has answered. */
    public Builder progress(Progress progress) {
      this.progress = progress;
      return this;
    }

    /** Makes the calibrator, which can calibrate any number of models. */
    public Calibrator build() {
      return new Calibrator(this);
    }
  }
}
