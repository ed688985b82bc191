package io.github.stancekit.internal.estimation;

import io.github.stancekit.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * How a labelled row came to be in the sample.
 *
 * @param inclusion its chance of being drawn and labelled
 * @param stratum the part of the corpus from which a fixed number was drawn, if there are parts
 * @param unit the cluster with which it was drawn, if clusters were drawn whole
 * @param round the number of earlier draws whose rows were kept out of this one
 * @param drawnPerLabel how many rows of its stratum were drawn for each that got a label
 */
public record Draw(
    double inclusion,
    @Nullable String stratum,
    @Nullable String unit,
    int round,
    double drawnPerLabel) {
  /** A row of a sample in which all had the same chance. Only the ratios of such chances count. */
  public static final Draw SIMPLE = new Draw(1, null, null);

  /** A row that was not drawn at random, or was trained on. It stands for itself alone. */
  public static final Draw GIVEN = new Draw(1, null, null, -1, 1);

  /** A row of the first round. */
  public Draw(double inclusion, @Nullable String stratum, @Nullable String unit) {
    this(inclusion, stratum, unit, 0, 1);
  }

  public boolean isGiven() {
    return round < 0;
  }

  public Draw {
    if (!(inclusion > 0 && inclusion <= 1)) {
      throw new BadInputException(
          "the inclusion is "
              + inclusion
              + ", but a chance is above 0 and at most 1; restore the value that was drawn");
    }
  }
}
