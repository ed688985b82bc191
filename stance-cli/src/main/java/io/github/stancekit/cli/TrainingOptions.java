package io.github.stancekit.cli;

import io.github.stancekit.LabelWeights;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that several trainers share. An absent one leaves the trainer's own default. */
final class TrainingOptions {
  @Option(
      names = "--base",
      paramLabel = "NAME",
      description =
          "The model to start from: a Hub name or a folder; or, to go on from an adapter, a shipped model's name or its file.")
  @Nullable String base;

  @Option(names = "--epochs", paramLabel = "N", description = "The most passes over the data.")
  @Nullable Integer epochs;

  @Option(
      names = "--learning-rate",
      paramLabel = "RATE",
      description = "The optimizer's step size.")
  @Nullable Double learningRate;

  @Option(names = "--batch-size", paramLabel = "N", description = "Examples in each step.")
  @Nullable Integer batchSize;

  @Option(
      names = "--balance-classes",
      description = "Weigh each class as if all were equally common.")
  private boolean balanceClasses;

  @Option(names = "--hard-labels", description = "Learn from each row's most probable label alone.")
  private boolean hardLabels;

  @Option(
      names = "--class-weight",
      paramLabel = "LABEL=WEIGHT",
      split = ",",
      description = "Count a label more or less: against=2.")
  private Map<String, Double> classWeights = new LinkedHashMap<>();

  @Option(
      names = "--hidden-units",
      paramLabel = "N",
      description = "BiLSTM, evidence model: the width of a layer. Default: 64.")
  @Nullable Integer hiddenUnits;

  @Option(
      names = "--vectors",
      paramLabel = "FILE",
      description = "GloVe or word2vec vectors in text form, for a BiLSTM.")
  @Nullable Path vectors;

  @Option(names = "--seed", paramLabel = "N", description = "Default: 0.")
  long seed;

  /** Returns the weights that the flags ask for, if any does. */
  Optional<LabelWeights> labelWeights() {
    if (!hardLabels && !balanceClasses && classWeights.isEmpty()) {
      return Optional.empty();
    }
    LabelWeights weights = hardLabels ? LabelWeights.hard() : LabelWeights.soft();
    for (Map.Entry<String, Double> entry : classWeights.entrySet()) {
      weights = weights.withClassWeight(entry.getKey(), entry.getValue());
    }
    return Optional.of(balanceClasses ? weights.balanced() : weights);
  }
}
