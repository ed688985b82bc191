package io.github.stancekit.internal.torch;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.Shape;
import org.jspecify.annotations.Nullable;

/**
 * The dropout of one pass. On a processor, drawing a mask takes PyTorch fifty times as long as
 * applying it. So one long mask is drawn, and each use reads it from a later place, which keeps a
 * value's masks independent from layer to layer.
 */
final class DropoutMasks {
  /** A prime, so that a draw meets another token and another feature each time. */
  private static final int STRIDE = 1009;

  private static final int USES = 64;

  private final NDManager pass;
  private final float rate;
  private @Nullable NDArray mask;
  private long next;

  DropoutMasks(NDManager pass, float rate) {
    this.pass = pass;
    this.rate = rate;
  }

  NDArray apply(NDArray x) {
    if (rate == 0) {
      return x;
    }
    if (mask == null || next + x.size() > mask.size()) {
      NDArray ones = pass.ones(new Shape(x.size() + USES * STRIDE));
      mask = ones.getNDArrayInternal().dropout(ones, rate, true).head();
      next = 0;
    }
    NDArray window = TorchOps.slice(mask, 0, next, x.size()).reshape(x.getShape());
    next += STRIDE;
    return x.mul(window);
  }
}
