package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.models.Models;
import io.github.stancekit.serving.Precision;
import io.github.stancekit.serving.Serving;
import io.github.stancekit.zeroshot.ZeroShot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that choose a model and say how to run it. */
final class ModelOptions {
  @Option(
      names = "--model",
      paramLabel = "MODEL",
      description = "A .stance file, a folder or a Hub name. Default: the zero-shot model.")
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

  /** Tells whether the zero-shot default is meant, which has no target of its own. */
  boolean isDefault() {
    return name == null;
  }

  StanceModel open() {
    Serving.Builder serving =
        Serving.builder().precision(precision).device(device.get()).progress(Console.progress());
    Optional.ofNullable(threads).ifPresent(serving::threads);
    Optional.ofNullable(onnxFile).ifPresent(serving::onnxFile);
    if ((favor == null) != (against == null)) {
      throw new BadInputException("give both --favor-wording and --against-wording");
    }
    if (name != null && favor == null && noStanceBias == 0) {
      return Models.load(name, serving.build(), outputs);
    }
    ZeroShot.Builder zeroShot =
        ZeroShot.builder().serving(serving.build()).noStanceBias(noStanceBias).modelLabels(outputs);
    Optional.ofNullable(name).ifPresent(zeroShot::model);
    for (StanceObject.Type type : StanceObject.Type.values()) {
      if (favor != null && against != null) {
        zeroShot.wording(type, favor, against);
      }
    }
    return zeroShot.load();
  }
}
