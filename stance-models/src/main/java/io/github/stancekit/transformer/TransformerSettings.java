package io.github.stancekit.transformer;

import io.github.stancekit.internal.hub.PinnedModels;
import io.github.stancekit.internal.trained.TrainerSettings;
import io.github.stancekit.serving.Device;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a builder of {@link TransformerTrainer} has been told. */
final class TransformerSettings extends TrainerSettings {
  String base = PinnedModels.MINI_LM.repository();
  double warmup = 0.1;
  double weightDecay = 0.01;
  double clipNorm = 1;
  int frozenLayers;
  int adapterRank;
  boolean bfloat16;
  int maxTokens = 256;
  double validationShare;
  int patience = 2;
  @Nullable Boolean targetAsInput;
  @Nullable Boolean meanPooling;
  List<String> unlabelled = List.of();
  int maskedEpochs;
  Device device = Device.AUTO;
  int threads;
  @Nullable Path checkpoints;

  @Override
  public TransformerSettings copy() {
    return (TransformerSettings) super.copy();
  }
}
