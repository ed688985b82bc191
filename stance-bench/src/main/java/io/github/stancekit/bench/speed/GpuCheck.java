package io.github.stancekit.bench.speed;

import io.github.stancekit.Dataset;
import io.github.stancekit.Prediction;
import io.github.stancekit.StanceModel;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.internal.adapter.ShippedAdapter;
import io.github.stancekit.models.Models;
import io.github.stancekit.serving.Device;
import io.github.stancekit.serving.Precision;
import io.github.stancekit.serving.Serving;
import io.github.stancekit.transformer.TransformerTrainer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Checks prediction and training on a device against the CPU, and times both. It exits with 1 if
 * their probabilities differ by more than rounding explains. Arguments: the device, {@code gpu} by
 * default, and the models to predict with, by default all that are shipped.
 */
public final class GpuCheck {
  private static final double PREDICTION_LIMIT = 0.01;
  private static final double TRAINING_LIMIT = 0.05;
  private static final Dataset ROWS =
      Dataset.read(BenchData.root().resolve("examples/samples/bike-lanes.csv"));

  private GpuCheck() {}

  public static void main(String[] args) throws IOException {
    Device device = Device.parse(args.length == 0 ? "gpu" : args[0]);
    Path file = Files.createTempFile("gpu-check", ".stance");
    file.toFile().deleteOnExit();
    List<String> models = args.length > 1 ? List.of(args).subList(1, args.length) : shipped();
    boolean agrees = true;
    for (String model : models) {
      agrees &= check(model, device, PREDICTION_LIMIT, on -> predict(model, on));
    }
    agrees &= check("training", device, TRAINING_LIMIT, on -> train(trainer(on), file));
    agrees &= check("adapter", device, TRAINING_LIMIT, on -> train(trainer(on).adapter(8), file));
    System.exit(agrees ? 0 : 1);
  }

  private static List<String> shipped() {
    return Stream.of(ShippedAdapter.values())
        .map(model -> model.name().toLowerCase(Locale.ROOT))
        .toList();
  }

  /** Without dropout, both devices take the same steps. */
  private static TransformerTrainer.Builder trainer(Device device) {
    return TransformerTrainer.builder().device(device).dropout(0).epochs(2);
  }

  private static List<Prediction> train(TransformerTrainer.Builder trainer, Path file) {
    try (StanceModel model = trainer.build().train(ROWS)) {
      model.save(file);
    }
    return predict(file.toString(), Device.CPU);
  }

  private static List<Prediction> predict(String name, Device device) {
    try (StanceModel model =
        Models.load(name, Serving.builder().device(device).precision(Precision.FP32).build())) {
      return model.predict(ROWS.queries());
    }
  }

  private static boolean check(
      String job, Device device, double limit, Function<Device, List<Prediction>> run) {
    long start = System.nanoTime();
    List<Prediction> there = run.apply(device);
    long middle = System.nanoTime();
    List<Prediction> here = run.apply(Device.CPU);
    long end = System.nanoTime();
    double largest = 0;
    for (int row = 0; row < here.size(); row++) {
      double[] ours = here.get(row).distribution().toArray();
      double[] theirs = there.get(row).distribution().toArray();
      for (int label = 0; label < ours.length; label++) {
        largest = Math.max(largest, Math.abs(ours[label] - theirs[label]));
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%s: largest difference %.4f (limit %.2f); with loading, %.1f s on %s and %.1f s on the CPU%n",
        job,
        largest,
        limit,
        (middle - start) / 1e9,
        device,
        (end - middle) / 1e9);
    return largest <= limit;
  }
}
