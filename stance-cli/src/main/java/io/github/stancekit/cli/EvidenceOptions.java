package io.github.stancekit.cli;

import io.github.stancekit.StanceModel;
import io.github.stancekit.evidence.PassageModel;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags that ask for the passages behind an answer. */
final class EvidenceOptions {
  @Option(
      names = "--evidence",
      description =
          "Also return the deciding passages, and answer support, refute, comment or unrelated.")
  boolean wanted;

  @Option(
      names = "--passages",
      paramLabel = "N",
      description =
          "With --evidence: the sentences that the model reads to rank the evidence. Default: 4 to 9.")
  private @Nullable Integer passages;

  @Option(
      names = "--whole-sentences",
      description = "With --evidence: do not narrow the best span to its deciding clause.")
  private boolean wholeSentences;

  @Option(
      names = "--words-only",
      description = "With --evidence: rank sentences by shared words, with no sentence encoder.")
  private boolean wordsOnly;

  @Option(
      names = "--sentence-model",
      paramLabel = "FILE",
      description =
          "With --evidence: split sentences with this .bin model of OpenNLP. Default: built-in rules for any language.")
  private @Nullable String sentenceModel;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  /** Returns the model to use. Closing it closes the one given. */
  StanceModel wrap(StanceModel model) {
    // A language model reads the whole text and quotes for itself.
    boolean chat = command.commandLine().getParseResult().hasMatchedOption("--llm");
    if (!wanted || chat || model.givesEvidence()) {
      if (sentenceModel != null) {
        Console.warn(
            "--sentence-model is not used: it needs --evidence, and a model that gives no evidence of its own");
      }
      return model;
    }
    PassageModel.Builder builder = PassageModel.builder(model).narrow(!wholeSentences);
    if (command.commandLine().getParseResult().hasMatchedOption("--scheme")) {
      builder.scheme(model.scheme());
    }
    Optional.ofNullable(sentenceModel).ifPresent(builder::sentenceModel);
    Optional.ofNullable(passages).ifPresent(builder::passages);
    return (wordsOnly ? builder.wordsOnly() : builder).build();
  }
}
