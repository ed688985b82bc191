package io.github.stancekit.internal.onnx;

/** The ways in which a graph computes its linear maps. Each rounds differently. */
enum Arithmetic {
  FLOAT,

  /** Eight bits with a rotation and a scale for each token, which outliers cannot ruin. */
  GUARDED,

  /**
   * The same, but an input that follows a layer norm has a fixed scale. That is too coarse where a
   * few features take up nearly all of a token, as in RoBERTa and mDeBERTa.
   */
  FIXED_SCALES,

  /** The same again, and the widest input, which follows the GELU, is not rotated. */
  LEAN
}
