package io.github.stancekit.cli;

import io.github.stancekit.Dataset;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.StanceModel;
import io.github.stancekit.calibration.Calibrator;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "calibrate",
    description = "Fits a model's probabilities and label sets to labelled rows.",
    footer = {
      "",
      "Example:",
      "  stance calibrate labelled.csv --model mine.stance --out calibrated.stance"
    })
final class CalibrateCommand implements Runnable {
  @Parameters(paramLabel = "FILE", description = "Labelled rows that the model was not trained on.")
  private Path file;

  @Mixin private ModelOptions models;
  @Mixin private EvidenceOptions evidence;
  @Mixin private ModelOutput out;
  @Mixin private CalibrationOptions calibration;
  @Mixin private QueryOptions queries;
  @Mixin private LabelOptions labels;

  @Override
  public void run() {
    if (models.estimates()) {
      models.estimate(model -> queries.reader(model).defaultSplit("dev").build().queries(file));
      return;
    }
    Calibrator calibrator = calibration.calibrator();
    out.requireWritable();
    try (StanceModel model = evidence.wrap(models.open())) {
      LabelScheme scheme = labels.scheme().orElse(model.scheme());
      Dataset rows =
          labels.apply(queries.reader(model)).scheme(scheme).defaultSplit("dev").build().read(file);
      out.save(calibrator.calibrate(model, rows));
    }
  }
}
