package io.github.stancekit.internal.estimation;

import java.util.function.IntToDoubleFunction;

/**
 * A quantity of each row, by the row's number in its {@link SampledCorpus}.
 *
 * @param predicted what the model makes of it
 * @param truth what the true label makes of it; asked only of labelled rows
 * @param possible the most that it can be, in a row whose true label is in doubt
 */
public record Measure(
    IntToDoubleFunction predicted, IntToDoubleFunction truth, IntToDoubleFunction possible) {
  /** The denominator that makes a rate a plain share of the rows. */
  public static final Measure ONE = known(row -> 1);

  /** A quantity that any row may have. */
  public Measure(IntToDoubleFunction predicted, IntToDoubleFunction truth) {
    this(predicted, truth, row -> 1);
  }

  /** A quantity that does not depend on the model. */
  public static Measure known(IntToDoubleFunction value) {
    return new Measure(value, value);
  }

  Measure minus(double times, Measure other) {
    return new Measure(
        row -> predicted.applyAsDouble(row) - times * other.predicted.applyAsDouble(row),
        row -> truth.applyAsDouble(row) - times * other.truth.applyAsDouble(row));
  }
}
