package io.github.stancekit.framing;

import io.github.stancekit.OpinionFrame;
import io.github.stancekit.internal.answers.OpinionFrames;
import java.util.List;

/** Keeps out of the API a class that {@link java.util.ServiceLoader} needs to be public. */
final class OpinionFrameService {
  private OpinionFrameService() {}

  /** Serves the default extractor. */
  public static final class Provider implements OpinionFrames {
    private final OpinionFrameExtractor extractor = new OpinionFrameExtractor();

    @Override
    public List<OpinionFrame> of(String text) {
      return extractor.extract(text);
    }
  }
}
