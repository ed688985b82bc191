package io.github.stancekit.cli;

import io.github.stancekit.Progress;
import io.github.stancekit.Trainer;
import io.github.stancekit.evidence.Candidates;
import io.github.stancekit.evidence.EvidenceTrainer;
import io.github.stancekit.evidence.Supervision;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of the evidence model's training. */
final class EvidenceTrainOptions {
  @Option(
      names = "--candidates",
      paramLabel = "lead|sentences|relevant[:N]",
      description =
          "Evidence model: the passages that may be evidence. Default: relevant:6, or 12 with gold evidence.")
  private @Nullable String candidates;

  @Option(
      names = "--supervision",
      paramLabel = "joint|stance_only|gold_evidence",
      description = "Evidence model: what to learn from. Default: joint.")
  private Supervision supervision = Supervision.JOINT;

  @Option(
      names = "--no-reader",
      description =
          "Evidence model: the paper's network alone, with no stance model's reading. Much faster.")
  private boolean noReader;

  @Option(
      names = "--adapt-reader",
      paramLabel = "N",
      description =
          "Evidence model: train the reader further on up to N articles, at about a CPU second each.")
  private @Nullable Integer adaptReader;

  Trainer trainer(TrainingOptions common, Progress progress) {
    EvidenceTrainer.Builder builder =
        EvidenceTrainer.builder().supervision(supervision).seed(common.seed).progress(progress);
    if (common.vectors != null) {
      builder.biLstm(common.vectors);
    } else if ("bilstm".equalsIgnoreCase(common.base)) {
      builder.biLstm();
    } else if (common.base != null) {
      builder.base(common.base);
    }
    if (noReader) {
      builder.withoutReader();
    }
    Optional.ofNullable(adaptReader).ifPresent(builder::adaptReader);
    common.labelWeights().ifPresent(builder::labelWeights);
    Optional.ofNullable(candidates).map(Candidates::parse).ifPresent(builder::candidates);
    Optional.ofNullable(common.hiddenUnits).ifPresent(builder::hiddenUnits);
    Optional.ofNullable(common.epochs).ifPresent(builder::epochs);
    Optional.ofNullable(common.batchSize).ifPresent(builder::batchSize);
    Optional.ofNullable(common.learningRate).ifPresent(builder::learningRate);
    return builder.build();
  }
}
