package io.github.stancekit.internal.onnx;

/** The ways in which a graph computes its linear maps. Each rounds differently. */
enum Arithmetic {
  FLOAT,

  /** Eight bits with a rotation and a scale for each token, which outliers cannot ruin. */
  GUARDED,

  /** The same, but the widest input, which follows the GELU, is not rotated. */
  LEAN
}
