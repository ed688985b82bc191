package io.github.stancekit.zeroshot;

import io.github.stancekit.StanceModel;
import io.github.stancekit.models.Models;

/** A short way to the default model, which needs no training. {@link Models} opens all the rest. */
public final class ZeroShot {
  private ZeroShot() {}

  /** Opens the default model, which the caller closes. */
  public static StanceModel load() {
    return builder().load();
  }

  /** Starts the default model's options. */
  public static Models.Builder builder() {
    return Models.builder();
  }
}
