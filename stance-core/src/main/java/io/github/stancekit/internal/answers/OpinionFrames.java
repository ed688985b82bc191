package io.github.stancekit.internal.answers;

import io.github.stancekit.OpinionFrame;
import java.util.List;

/** The service by which the Spark columns find {@code stance-lexicon}, if it is there. */
public interface OpinionFrames {
  List<OpinionFrame> of(String text);
}
