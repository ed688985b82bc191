package io.github.stancekit.internal.estimation;

import io.github.stancekit.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * How a labelled row came to be in the sample.
 *
 * @param inclusion its chance of being drawn and labelled
 * @param stratum the part of the corpus from which a fixed number was drawn, if there are parts
 * @param unit the cluster with which it was drawn, if clusters were drawn whole
 */
public record Draw(double inclusion, @Nullable String stratum, @Nullable String unit) {
  /** A row of a sample in which all had the same chance. Only the ratios of such chances count. */
  public static final Draw SIMPLE = new Draw(1, null, null);

  public Draw {
    if (!(inclusion > 0 && inclusion <= 1)) {
      throw new BadInputException(
          "the inclusion is "
              + inclusion
              + ", but a chance is above 0 and at most 1; restore the value that was drawn");
    }
  }
}
