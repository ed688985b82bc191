package io.github.stancekit.evidence;

import io.github.stancekit.Encoder;
import io.github.stancekit.LabelWeights;
import io.github.stancekit.Progress;
import io.github.stancekit.StanceModel;
import io.github.stancekit.transformer.SentenceEncoder;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a builder of {@link EvidenceTrainer} has been told. */
final class EvidenceSettings implements Cloneable {
  Function<Owned, @Nullable Encoder> encoder = owned -> owned.add(SentenceEncoder.load());
  @Nullable Path vectors;
  @Nullable StanceModel reader;
  boolean choosesReader = true;
  int adaptingArticles;
  @Nullable Candidates candidates;
  Supervision supervision = Supervision.JOINT;
  @Nullable LabelWeights labelWeights;
  int width = 64;
  int epochs = 40;
  int batchSize = 32;
  double learningRate = 0.002;
  long seed;
  Progress progress = Progress.NONE;

  /** Returns a copy that later calls to the builder leave alone. */
  EvidenceSettings copy() {
    try {
      return (EvidenceSettings) clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
