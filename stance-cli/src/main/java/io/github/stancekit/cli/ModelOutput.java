package io.github.stancekit.cli;

import io.github.stancekit.StanceModel;
import io.github.stancekit.calibration.CalibratedModel;
import io.github.stancekit.data.OutputGuard;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The flag that says where a new model goes. */
final class ModelOutput {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "MODEL",
      description = "The .stance file to write.")
  private Path file;

  /** Fails now, and not after an hour's work, if the model cannot be written. */
  void requireWritable() {
    OutputGuard.requireWritable(file);
  }

  /** Saves the model and prints what it is. */
  void save(StanceModel model) {
    model.save(file);
    Console.println(
        "Target: " + model.fixedTarget().map(target -> "only the " + target).orElse("any"));
    if (model instanceof CalibratedModel) {
      Console.println(
          "Calibrated on " + model.provenance().get("calibration_examples") + " rows: " + model);
    }
    Console.println("Saved " + file);
  }
}
