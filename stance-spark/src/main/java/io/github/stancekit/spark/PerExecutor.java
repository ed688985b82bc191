package io.github.stancekit.spark;

import io.github.stancekit.StanceException;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.answers.OpinionFrames;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;

/** What is loaded once in a JVM and shared by all its tasks. */
final class PerExecutor {
  private static final Map<ByteBuffer, StanceModel> MODELS = new ConcurrentHashMap<>();
  private static @Nullable OpinionFrames extractor;

  private PerExecutor() {}

  /** Each task has its own copy of a source, so sources are compared as Spark sent them. */
  static StanceModel model(ModelSource source) {
    return MODELS.computeIfAbsent(ByteBuffer.wrap(Utils.serialize(source)), key -> source.open());
  }

  static synchronized OpinionFrames extractor() {
    if (extractor == null) {
      extractor =
          ServiceLoader.load(OpinionFrames.class)
              .findFirst()
              .orElseThrow(
                  () ->
                      new StanceException(
                          "opinion frames need an extractor; add the dependency io.github.stancekit:stance-lexicon"));
    }
    return extractor;
  }
}
