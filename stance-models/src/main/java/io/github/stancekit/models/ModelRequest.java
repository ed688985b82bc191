package io.github.stancekit.models;

import io.github.stancekit.BadInputException;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.StanceException;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.internal.adapter.ShippedAdapter;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.entailment.EntailmentModel;
import io.github.stancekit.internal.entailment.Hypotheses;
import io.github.stancekit.internal.entailment.TargetForm;
import io.github.stancekit.internal.files.ClassPath;
import io.github.stancekit.internal.network.Classifier;
import io.github.stancekit.internal.network.Entailment;
import io.github.stancekit.internal.network.TargetInput;
import io.github.stancekit.internal.reader.WholeTextModel;
import io.github.stancekit.internal.shipped.ShippedModel;
import io.github.stancekit.internal.trained.ModelCard;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.serving.Serving;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A name with its options. It finds what kind of model the name stands for, and opens that. */
final class ModelRequest {
  private static final String ZERO_SHOT_OPTIONS =
      "(option scheme, option noStanceBias, option wording)";

  private String name = "default";
  private Optional<ShippedAdapter> shipped = Optional.of(ShippedAdapter.DEFAULT);
  final Map<StanceObject.Type, List<String>> hypotheses = new EnumMap<>(StanceObject.Type.class);
  @Nullable LabelScheme scheme;
  double noStanceBias;
  List<String> modelLabels = List.of();
  @Nullable ModelInput input;

  void name(String model) {
    name = model;
    shipped = ShippedAdapter.named(model);
  }

  StanceModel open(Serving serving) {
    if (shipped.isPresent()) {
      refuseInput();
      return hypotheses.isEmpty() && modelLabels.isEmpty() && serving.onnxFile().isEmpty()
          ? ShippedModel.open(
              shipped.get(),
              shipped.get() == ShippedAdapter.DEFAULT,
              scheme(),
              noStanceBias,
              serving)
          : entailment(Checkpoint.open(shipped.get().entailmentModel(), serving), serving);
    }
    if (ClassPath.names(name) || isFile()) {
      refuseInput();
      refuseZeroShotOptions();
      return saved(serving);
    }
    Checkpoint checkpoint = Checkpoint.open(name, serving);
    List<String> outputs = modelLabels.isEmpty() ? checkpoint.config().labels() : modelLabels;
    if (Entailment.of(outputs).isPresent() || tunesZeroShot()) {
      refuseInput();
      return entailment(checkpoint, serving);
    }
    return classifier(checkpoint, outputs, serving);
  }

  private LabelScheme scheme() {
    return Objects.requireNonNullElse(scheme, LabelScheme.FAVOR_AGAINST);
  }

  private boolean isFile() {
    Path path = Path.of(name);
    return !Files.isDirectory(path)
        && (Files.exists(path) || name.toLowerCase(Locale.ROOT).endsWith(".stance"));
  }

  private boolean tunesZeroShot() {
    return scheme != null || noStanceBias != 0 || !hypotheses.isEmpty();
  }

  private void refuseZeroShotOptions() {
    if (tunesZeroShot()) {
      throw new BadInputException(
          name + " keeps its own labels and wording; give no others " + ZERO_SHOT_OPTIONS);
    }
  }

  private void refuseInput() {
    if (input != null) {
      throw new BadInputException(
          "the model "
              + name
              + " sets its own input; name one (option modelInput) only for a stance classifier in a folder or on the Hub");
    }
  }

  private StanceModel saved(Serving serving) {
    if (!ClassPath.names(name)) {
      return ModelReader.read(Path.of(name), ModelReader::model, serving);
    }
    try (InputStream in = ClassPath.open(name)) {
      return ModelReader.read(in, name, ModelReader::model, serving);
    } catch (IOException e) {
      throw new StanceException("cannot read " + name + ": " + e, e);
    }
  }

  private StanceModel entailment(Checkpoint checkpoint, Serving serving) {
    return WholeTextModel.of(
        new EntailmentModel(
            checkpoint,
            modelLabels,
            this::wordingOf,
            scheme(),
            Map.of("base", checkpoint.name()),
            serving));
  }

  private Hypotheses wordingOf(TargetForm form, boolean hasContradiction) {
    Hypotheses wording = Hypotheses.standard(form, hasContradiction).withNoStanceBias(noStanceBias);
    List<String> own = hypotheses.get(form.type());
    return own == null ? wording : wording.withHypotheses(own.get(0), own.get(1));
  }

  private StanceModel classifier(Checkpoint checkpoint, List<String> outputs, Serving serving) {
    if (outputs.isEmpty()
        || (modelLabels.isEmpty()
            && !outputs.stream().allMatch(output -> Polarity.ofWord(output).isPresent()))) {
      throw new BadInputException(
          "the outputs of "
              + name
              + " are "
              + (outputs.isEmpty() ? "unnamed" : outputs.stream().limit(10).toList())
              + ", which are neither stances nor entailment; name them in order (option modelLabels favor,against,neutral), or train from it as a base");
    }
    return WholeTextModel.of(
        new Classifier(
            checkpoint,
            new ModelCard(
                LabelScheme.named(outputs), Optional.empty(), Map.of("base", checkpoint.name())),
            input == ModelInput.TEXT ? TargetInput.NONE : TargetInput.PLAIN,
            input == ModelInput.TARGET_TEXT,
            Integer.MAX_VALUE,
            serving));
  }
}
