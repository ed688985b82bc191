package io.github.stancekit.cli;

import io.github.stancekit.Trainer;
import io.github.stancekit.data.Table;
import io.github.stancekit.serving.Device;
import io.github.stancekit.transformer.TransformerTrainer;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of transformer training. */
final class TransformerOptions {
  @Mixin private Shared shared;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Transformer: threads to train on. Default: one for each core.")
  private @Nullable Integer threads;

  Trainer trainer(TrainingOptions common, Device device) {
    return shared.trainer(common, device, threads);
  }

  /** The flags that {@code distill} has too. It takes its threads with its teacher's flags. */
  static final class Shared {
    @Option(
        names = "--frozen-layers",
        paramLabel = "N",
        description = "Transformer: leave the lowest layers as they are.")
    private int frozenLayers;

    @Option(
        names = "--adapter-rank",
        paramLabel = "N",
        description = "Transformer: train only a low-rank adapter, such as 16, for a small file.")
    private @Nullable Integer adapterRank;

    @Option(
        names = "--bfloat16",
        description = "Transformer: train in 16 bits; faster only where the processor has them.")
    private boolean bfloat16;

    @Option(
        names = "--max-tokens",
        paramLabel = "N",
        description = "Transformer: tokens read of each row. Default: 256.")
    private @Nullable Integer maxTokens;

    @Option(
        names = "--target-as-input",
        arity = "1",
        paramLabel = "true|false",
        description = "Transformer: read the target too. Default: if targets vary.")
    private @Nullable Boolean targetAsInput;

    @Option(
        names = "--validation",
        paramLabel = "SHARE",
        description = "Transformer: rows held out for early stopping, such as 0.1.")
    private @Nullable Double validation;

    @Option(
        names = "--unlabelled",
        paramLabel = "FILE",
        description =
            "Transformer: first train as a masked language model on this file's text column.")
    private @Nullable Path unlabelled;

    @Option(
        names = "--checkpoints",
        paramLabel = "FOLDER",
        description =
            "Transformer: keep state here, so that the same command resumes after a kill.")
    private @Nullable Path checkpoints;

    Trainer trainer(TrainingOptions common, Device device, @Nullable Integer threads) {
      TransformerTrainer.Builder builder = TransformerTrainer.builder();
      builder
          .seed(common.seed)
          .frozenLayers(frozenLayers)
          .bfloat16(bfloat16)
          .device(device)
          .progress(Console.progress());
      Optional.ofNullable(common.base).ifPresent(builder::base);
      Optional.ofNullable(common.epochs).ifPresent(builder::epochs);
      Optional.ofNullable(common.learningRate).ifPresent(builder::learningRate);
      Optional.ofNullable(common.batchSize).ifPresent(builder::batchSize);
      Optional.ofNullable(adapterRank).ifPresent(builder::adapter);
      Optional.ofNullable(threads).ifPresent(builder::threads);
      Optional.ofNullable(maxTokens).ifPresent(builder::maxTokens);
      Optional.ofNullable(targetAsInput).ifPresent(builder::targetAsInput);
      Optional.ofNullable(checkpoints).ifPresent(builder::checkpoints);
      Optional.ofNullable(validation).ifPresent(share -> builder.earlyStopping(share, 2));
      common.labelWeights().ifPresent(builder::labelWeights);
      if (unlabelled != null) {
        try (Table table = Table.open(unlabelled, "text")) {
          table.require("text");
          builder.unlabelledTexts(table.rows().map(row -> row.text("text")).toList(), 1);
        }
      }
      return builder.build();
    }
  }
}
