package io.github.stancekit.internal.onnx;

import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.serving.Precision;

/** The ways in which a graph computes its linear maps. Each rounds differently. */
enum Arithmetic {
  FLOAT,

  /**
   * The eight-bit graph of the first release. The models that were saved or named with it keep it.
   * It alone takes one sequence at a time.
   */
  FIRST_RELEASE,

  /** Eight bits with a rotation and a scale for each token, which outliers cannot ruin. */
  GUARDED,

  /** The same, but the widest input, which follows the GELU, is not rotated. */
  LEAN;

  /** Never gives {@link #LEAN}, which only a measurement can choose. */
  static Arithmetic of(Checkpoint checkpoint, Precision precision) {
    return precision != Precision.INT8 ? FLOAT : checkpoint.hasNewInt8() ? GUARDED : FIRST_RELEASE;
  }
}
