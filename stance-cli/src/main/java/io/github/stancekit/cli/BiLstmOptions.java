package io.github.stancekit.cli;

import io.github.stancekit.LabelWeights;
import io.github.stancekit.Progress;
import io.github.stancekit.Trainer;
import io.github.stancekit.bilstm.BiLstmTrainer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of the BiLSTM. */
final class BiLstmOptions {
  @Option(
      names = "--learn-vectors",
      description = "BiLSTM: let training change the file's vectors.")
  private boolean learnVectors;

  @Option(
      names = "--max-words",
      paramLabel = "N",
      description = "BiLSTM: words read of each text. Default: 256.")
  private @Nullable Integer maxWords;

  Trainer trainer(TrainingOptions common, LabelWeights weights, Progress progress) {
    BiLstmTrainer.Builder builder =
        BiLstmTrainer.builder()
            .learnVectors(learnVectors)
            .labelWeights(weights)
            .seed(common.seed)
            .progress(progress);
    Optional.ofNullable(common.vectors).ifPresent(builder::vectors);
    Optional.ofNullable(common.epochs).ifPresent(builder::epochs);
    Optional.ofNullable(common.learningRate).ifPresent(builder::learningRate);
    Optional.ofNullable(common.batchSize).ifPresent(builder::batchSize);
    Optional.ofNullable(common.hiddenUnits).ifPresent(builder::hiddenUnits);
    Optional.ofNullable(maxWords).ifPresent(builder::maxWords);
    return builder.build();
  }
}
