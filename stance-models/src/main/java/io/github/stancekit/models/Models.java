package io.github.stancekit.models;

import io.github.stancekit.BadInputException;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.StanceException;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.adapter.ShippedAdapter;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.files.ClassPath;
import io.github.stancekit.internal.network.Classifier;
import io.github.stancekit.internal.network.Entailment;
import io.github.stancekit.internal.network.TargetInput;
import io.github.stancekit.internal.trained.ModelCard;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.serving.Serving;
import io.github.stancekit.zeroshot.ZeroShot;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Opens a model from whatever a user names, as the command line's {@code --model} does. */
public final class Models {

  private Models() {}

  /**
   * Opens {@code default}, {@code multilingual}, a {@code .stance} file, {@code
   * classpath:NAME.stance}, a folder or a Hub name. The caller closes the model.
   */
  public static StanceModel load(String model) {
    return load(model, Serving.defaults());
  }

  /** Opens a {@code .stance} file from a stream, which is read to its end and left open. */
  public static StanceModel load(InputStream file, Serving serving) {
    return ModelReader.read(file, "the model stream", ModelReader::model, serving);
  }

  /** Also says how to run a transformer, including one inside a {@code .stance} file. */
  public static StanceModel load(String model, Serving serving) {
    return load(model, serving, List.of());
  }

  /**
   * Opens a {@code .stance} file, or a transformer in a folder or on the Hub. An entailment model
   * is used for zero-shot stance. One whose labels are stances is used as it is, with the target as
   * its second input.
   *
   * @param modelLabels the transformer's labels in order, if its config does not name them
   */
  public static StanceModel load(String model, Serving serving, List<String> modelLabels) {
    if (ClassPath.names(model)) {
      return fromClassPath(model, serving);
    }
    if (ShippedAdapter.named(model).isPresent()) {
      return ZeroShot.builder().model(model).serving(serving).modelLabels(modelLabels).load();
    }
    if (isFile(model)) {
      return ModelReader.read(Path.of(model), ModelReader::model, serving);
    }
    Checkpoint checkpoint = Checkpoint.open(model, serving);
    List<String> names = outputs(checkpoint, modelLabels);
    if (Entailment.of(names).isPresent()) {
      return ZeroShot.builder().model(model).serving(serving).modelLabels(names).load();
    }
    return classifier(model, checkpoint, modelLabels, ModelInput.TEXT_TARGET, serving);
  }

  /**
   * Opens a stance classifier, in a folder or on the Hub, and gives it its input as it was trained
   * to read it. Its files do not say how that was, but its model card usually does. Saving the
   * model keeps the choice.
   *
   * @param modelLabels the classifier's labels in order; empty if its config names them
   * @throws BadInputException for any other kind of model, as those know their own input
   */
  public static StanceModel load(
      String model, Serving serving, List<String> modelLabels, ModelInput input) {
    if (!ClassPath.names(model) && ShippedAdapter.named(model).isEmpty() && !isFile(model)) {
      Checkpoint checkpoint = Checkpoint.open(model, serving);
      if (Entailment.of(outputs(checkpoint, modelLabels)).isEmpty()) {
        return classifier(model, checkpoint, modelLabels, input, serving);
      }
    }
    throw new BadInputException(
        "the model "
            + model
            + " sets its own input; name one (option modelInput) only for a stance classifier in a folder or on the Hub");
  }

  private static boolean isFile(String model) {
    Path path = Path.of(model);
    return !Files.isDirectory(path)
        && (Files.exists(path) || model.toLowerCase(Locale.ROOT).endsWith(".stance"));
  }

  private static List<String> outputs(Checkpoint checkpoint, List<String> modelLabels) {
    return modelLabels.isEmpty() ? checkpoint.config().labels() : modelLabels;
  }

  private static StanceModel classifier(
      String model,
      Checkpoint checkpoint,
      List<String> modelLabels,
      ModelInput input,
      Serving serving) {
    List<String> names = outputs(checkpoint, modelLabels);
    if (names.isEmpty()
        || (modelLabels.isEmpty()
            && !names.stream().allMatch(name -> Polarity.ofWord(name).isPresent()))) {
      throw new BadInputException(
          "the outputs of "
              + model
              + " are "
              + (names.isEmpty() ? "unnamed" : names.stream().limit(10).toList())
              + ", which are neither stances nor entailment; name them in order (option modelLabels favor,against,neutral), or train from it as a base");
    }
    return new Classifier(
        checkpoint,
        new ModelCard(
            LabelScheme.named(names), Optional.empty(), Map.of("base", checkpoint.name())),
        input == ModelInput.TEXT ? TargetInput.NONE : TargetInput.PLAIN,
        input == ModelInput.TARGET_TEXT,
        Integer.MAX_VALUE,
        serving);
  }

  private static StanceModel fromClassPath(String model, Serving serving) {
    try (InputStream in = ClassPath.open(model)) {
      return ModelReader.read(in, model, ModelReader::model, serving);
    } catch (IOException e) {
      throw new StanceException("cannot read " + model + ": " + e, e);
    }
  }
}
