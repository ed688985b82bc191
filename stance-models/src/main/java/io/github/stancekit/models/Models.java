package io.github.stancekit.models;

import io.github.stancekit.BadInputException;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Progress;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.evidence.PassageModel;
import io.github.stancekit.internal.entailment.Hypotheses;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.serving.Device;
import io.github.stancekit.serving.Precision;
import io.github.stancekit.serving.Serving;
import java.util.List;
import java.util.function.Consumer;

/**
 * Opens any model by its name. The first use of a transformer fetches it from the Hugging Face Hub
 * and converts it; later ones use no network.
 *
 * <pre>{@code
 * try (StanceModel model = Models.load("default")) {
 *   Prediction p = model.predict("Reactors are our safest way to cut emissions.", Topic.of("nuclear power"));
 * }
 * StanceModel reader = Models.builder("large").evidence(true).threads(4).load();
 * }</pre>
 */
public final class Models {
  private Models() {}

  /**
   * Opens {@code default}, {@code small}, {@code large}, {@code multilingual}, a {@code .stance}
   * file, {@code classpath:NAME.stance}, a folder, or {@code org/name} on the Hub with an optional
   * {@code @revision}. The caller closes the model.
   */
  public static StanceModel load(String name) {
    return builder(name).load();
  }

  /** Is short for {@code builder(name).serving(serving).load()}. */
  public static StanceModel load(String name, Serving serving) {
    return builder(name).serving(serving).load();
  }

  /** Starts the options for any name that {@link #load(String)} takes. */
  public static Builder builder(String name) {
    return builder().model(name);
  }

  /** Starts the options for the default model, even where a file is named {@code default}. */
  public static Builder builder() {
    return new Builder();
  }

  /** How to open a model. An option that its kind has no use for is refused, not ignored. */
  public static final class Builder {
    private final ModelRequest request = new ModelRequest();
    private Serving.Builder serving = Serving.builder();
    private boolean evidence;
    private Consumer<PassageModel.Builder> evidenceOptions = passages -> {};

    private Builder() {}

    /** Names the model, as {@link Models#load(String)} does. */
    public Builder model(String name) {
      request.name(name);
      return this;
    }

    /** Sets a transformer's arithmetic on the CPU. Default: int8. */
    public Builder precision(Precision precision) {
      serving.precision(precision);
      return this;
    }

    /** Sets where a transformer runs. Default: a GPU if there is one to use. */
    public Builder device(Device device) {
      serving.device(device);
      return this;
    }

    /** Sets how many cores a transformer may use. Default: all. */
    public Builder threads(int threads) {
      serving.threads(threads);
      return this;
    }

    /** Runs a repository's own ONNX export, such as {@code onnx/model.onnx}. */
    public Builder onnxFile(String path) {
      serving.onnxFile(path);
      return this;
    }

    /** Reports a download and a conversion. */
    public Builder progress(Progress progress) {
      serving.progress(progress);
      return this;
    }

    /** Sets the five options above at once, replacing any given before. */
    public Builder serving(Serving all) {
      serving = Serving.builder();
      all.onnxFile().ifPresent(this::onnxFile);
      return precision(all.precision())
          .device(all.device())
          .threads(all.threads())
          .progress(all.progress());
    }

    /**
     * Has a zero-shot model answer in these labels, matched by polarity. With no neutral label, it
     * must pick a side. In {@link LabelScheme#SUPPORT_REFUTE}, the shipped models tell a text that
     * discusses the target from an unrelated one.
     */
    public Builder scheme(LabelScheme scheme) {
      request.scheme = scheme;
      return this;
    }

    /** Adds to a zero-shot model's log odds of no stance. Above 0, more answers are neutral. */
    public Builder noStanceBias(double bias) {
      if (!Double.isFinite(bias)) {
        throw new BadInputException("the no-stance bias must be a finite number");
      }
      request.noStanceBias = bias;
      return this;
    }

    /**
     * Replaces the two hypotheses for a type of target. In each, {@code {}} stands for the target.
     * They are put to an entailment model: the one that is named, or else {@code
     * MoritzLaurer/deberta-v3-base-zeroshot-v2.0}.
     */
    public Builder wording(StanceObject.Type type, String favor, String against) {
      for (String template : List.of(favor, against)) {
        if (!template.contains(Hypotheses.SLOT)) {
          throw new BadInputException(
              "the wording %s has no place for the target; write a sentence, with %s where the target goes"
                  .formatted(Texts.quote(template), Hypotheses.SLOT));
        }
      }
      request.hypotheses.put(type, List.of(favor, against));
      return this;
    }

    /**
     * Names the outputs, in order, of a transformer whose config does not. They are stances, or
     * "entailment", "neutral", "contradiction" and "not_entailment".
     */
    public Builder modelLabels(List<String> names) {
      request.modelLabels = List.copyOf(names);
      return this;
    }

    /**
     * Says what a stance classifier, in a folder or on the Hub, was trained to read. Its files do
     * not tell, but its model card usually does. Default: the text, then the target.
     */
    public Builder modelInput(ModelInput input) {
      request.input = input;
      return this;
    }

    /**
     * Has each answer come with the passages that decide it, and in support, refute, comment and
     * unrelated unless {@link #scheme} names other labels. It never changes the side.
     */
    public Builder evidence(boolean wanted) {
      evidence = wanted;
      return this;
    }

    /**
     * Asks for evidence, and says how it is found, as in {@code e -> e.passages(6).wordsOnly()}.
     */
    public Builder evidence(Consumer<PassageModel.Builder> options) {
      evidenceOptions = options;
      return evidence(true);
    }

    /** Opens the model, which the caller closes. */
    public StanceModel load() {
      StanceModel model = request.open(serving.build());
      if (!evidence || model.givesEvidence()) {
        return model;
      }
      PassageModel.Builder passages = PassageModel.builder(model);
      try {
        evidenceOptions.accept(passages);
        return (request.scheme == null ? passages : passages.scheme(request.scheme)).build();
      } catch (RuntimeException e) {
        model.close();
        throw e;
      }
    }
  }
}
