package io.github.stancekit.transformer;

import io.github.stancekit.Encoder;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.hub.PinnedModels;
import io.github.stancekit.internal.network.PooledEncoder;
import io.github.stancekit.internal.network.SentencePooling;
import io.github.stancekit.serving.Serving;

/**
 * Loads a frozen sentence-transformer. Its vector for a text is the mean of the token vectors, or
 * the first token's if the model's files say so, scaled to length one. A text past the model's
 * length is read in pieces. Inside a saved model, one from the Hub is stored by its name and
 * commit, and one from a folder whole.
 */
public final class SentenceEncoder {
  private SentenceEncoder() {}

  /** Loads {@code sentence-transformers/all-MiniLM-L6-v2}, fetching it the first time. */
  public static Encoder load() {
    return load(Serving.defaults());
  }

  /** Loads the default model, and says how to run it. */
  public static Encoder load(Serving serving) {
    return load(PinnedModels.MINI_LM.repository(), serving);
  }

  /** Loads a model from a folder or by its Hub name. */
  public static Encoder load(String model) {
    return load(model, Serving.defaults());
  }

  /** Also says how to run it. */
  public static Encoder load(String model, Serving serving) {
    Checkpoint checkpoint = Checkpoint.open(model, serving);
    return new PooledEncoder(checkpoint, SentencePooling.of(checkpoint), serving);
  }
}
