package io.github.stancekit.evidence;

import io.github.stancekit.Encoder;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.trained.TrainerSettings;
import io.github.stancekit.transformer.SentenceEncoder;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a builder of {@link EvidenceTrainer} has been told. */
final class EvidenceSettings extends TrainerSettings {
  Function<Owned, @Nullable Encoder> encoder = owned -> owned.add(SentenceEncoder.load());
  @Nullable Path vectors;
  @Nullable StanceModel reader;
  boolean choosesReader = true;
  int adaptingArticles;
  @Nullable Candidates candidates;
  Supervision supervision = Supervision.JOINT;
  boolean weighsLabels;
  int width = 64;

  EvidenceSettings() {
    batchSize(32);
  }

  @Override
  public EvidenceSettings copy() {
    return (EvidenceSettings) super.copy();
  }
}
