package io.github.stancekit.internal.shipped;

import io.github.stancekit.Encoder;
import io.github.stancekit.serving.Serving;
import io.github.stancekit.transformer.SentenceEncoder;
import java.util.List;

/** The default sentence encoder, opened at its first use. */
public final class LazyEncoder implements Encoder {
  private final Lazy<Encoder> encoder;

  public LazyEncoder(Serving serving) {
    encoder =
        new Lazy<>(
            "the sentence encoder finds this text's passages, and must be fetched by one run with a network",
            () -> SentenceEncoder.load(serving),
            Encoder::close);
  }

  @Override
  public int dimension() {
    return encoder.get().dimension();
  }

  @Override
  public List<float[]> encode(List<String> texts) {
    return encoder.get().encode(texts);
  }

  @Override
  public void close() {
    encoder.close();
  }
}
