package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.models.ModelInput;
import io.github.stancekit.models.Models;
import io.github.stancekit.serving.Precision;
import io.github.stancekit.serving.Serving;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that choose a model and say how to run it. */
final class ModelOptions {
  private static final int BATCH = 64;
  private static final int ROWS_PER_REQUEST_SLOT = 16;
  private static final Map<String, LabelScheme> SCHEMES =
      Map.of(
          "favor-against", LabelScheme.FAVOR_AGAINST,
          "agree-disagree", LabelScheme.AGREE_DISAGREE,
          "accept-reject", LabelScheme.ACCEPT_REJECT,
          "support-refute", LabelScheme.SUPPORT_REFUTE);
  private static final String ZERO_SHOT_FLAGS = "--scheme, --no-stance-bias and the wording flags";

  @Option(
      names = "--model",
      paramLabel = "MODEL",
      description =
          "small, large, multilingual, a .stance file, a folder or a Hub name. Default: the built-in English model.")
  private @Nullable String name;

  @Option(
      names = "--precision",
      paramLabel = "int8|fp32",
      description = "A transformer's arithmetic. Default: int8.")
  private Precision precision = Precision.INT8;

  @Mixin DeviceOption device;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Cores for a transformer. Default: all.")
  private @Nullable Integer threads;

  @Option(
      names = "--onnx-file",
      paramLabel = "PATH",
      description = "Run this export of the repository, such as onnx/model.onnx.")
  private @Nullable String onnxFile;

  @Option(
      names = "--model-labels",
      paramLabel = "NAME",
      split = ",",
      description = "Name the outputs of a model that calls them LABEL_0 and so on.")
  private List<String> outputs = new ArrayList<>();

  @Option(
      names = "--model-input",
      paramLabel = "text-target|target-text|text",
      description =
          "What a stance classifier from the Hub was trained to read. Default: text-target.")
  private @Nullable ModelInput input;

  @Option(
      names = "--favor-wording",
      paramLabel = "TEMPLATE",
      description = "Zero-shot: the hypothesis for favor, with {} for the target.")
  private @Nullable String favor;

  @Option(
      names = "--against-wording",
      paramLabel = "TEMPLATE",
      description = "Zero-shot: the hypothesis for against.")
  private @Nullable String against;

  @Option(
      names = "--no-stance-bias",
      paramLabel = "X",
      description =
          "Zero-shot: added to the log odds of no stance; above 0 gives more neutral answers.")
  private double noStanceBias;

  @Option(
      names = "--scheme",
      paramLabel = "NAME|LABEL",
      split = ",",
      description =
          "Zero-shot: answer in favor-against, agree-disagree, accept-reject, support-refute or a list of labels."
              + " support-refute tells a comment from an unrelated text.")
  private List<String> scheme = new ArrayList<>();

  @Mixin private LlmOptions llm;

  /** Tells whether no model file or folder is named, so that there is no target but the user's. */
  boolean isDefault() {
    return name == null || name.matches("default|small|large|multilingual");
  }

  /** Returns how many queries to ask at once. A batch waits for its slowest request. */
  int batchRows() {
    return llm.wanted() ? Math.max(BATCH, ROWS_PER_REQUEST_SLOT * llm.concurrency) : BATCH;
  }

  /** Tells whether the command should call {@link #estimate} and do nothing else. */
  boolean estimates() {
    return llm.wanted() && llm.estimate;
  }

  /** Prints what the language model would be sent, given the command's queries for a model. */
  void estimate(Function<StanceModel, Stream<Query>> input) {
    new LlmChoice(llm, name, serving(), this::local).estimate(input);
  }

  StanceModel open() {
    if (llm.wanted() && llm.below == null && tunesZeroShot()) {
      throw new BadInputException(
          "a language model takes its labels and wording from --codebook; drop " + ZERO_SHOT_FLAGS);
    }
    return llm.wanted() ? new LlmChoice(llm, name, serving(), this::local).open() : local();
  }

  private boolean tunesZeroShot() {
    return favor != null || noStanceBias != 0 || !scheme.isEmpty();
  }

  private LabelScheme scheme() {
    if (scheme.size() > 1) {
      return LabelScheme.named(scheme);
    }
    LabelScheme builtIn = SCHEMES.get(scheme.get(0).toLowerCase(Locale.ROOT).replace('_', '-'));
    if (builtIn == null) {
      throw new BadInputException(
          "--scheme takes a list of labels, or one of "
              + String.join(", ", new TreeSet<>(SCHEMES.keySet())));
    }
    return builtIn;
  }

  private Serving serving() {
    Serving.Builder serving =
        Serving.builder().precision(precision).device(device.get()).progress(Console.progress());
    Optional.ofNullable(threads).ifPresent(serving::threads);
    Optional.ofNullable(onnxFile).ifPresent(serving::onnxFile);
    return serving.build();
  }

  private StanceModel local() {
    if ((favor == null) != (against == null)) {
      throw new BadInputException("give both --favor-wording and --against-wording");
    }
    Models.Builder model =
        Models.builder().serving(serving()).noStanceBias(noStanceBias).modelLabels(outputs);
    Optional.ofNullable(name).ifPresent(model::model);
    Optional.ofNullable(input).ifPresent(model::modelInput);
    if (!scheme.isEmpty()) {
      model.scheme(scheme());
    }
    for (StanceObject.Type type : StanceObject.Type.values()) {
      if (favor != null && against != null) {
        model.wording(type, favor, against);
      }
    }
    return model.load();
  }
}
