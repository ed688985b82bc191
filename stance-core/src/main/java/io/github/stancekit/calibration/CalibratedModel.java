package io.github.stancekit.calibration;

import io.github.stancekit.Distribution;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.modelfile.ModelWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** A model whose probabilities a {@link Calibrator} has scaled. Its top labels are unchanged. */
public final class CalibratedModel implements StanceModel {
  static final String KIND = "calibrated";

  /** Stands in for a probability of zero, whose logit would be infinite. */
  private static final double SMALLEST = 1e-30;

  private final StanceModel base;
  private final double temperature;
  private final OptionalDouble errorRate;
  private final double threshold;
  private final Map<String, String> provenance;

  CalibratedModel(
      StanceModel base,
      double temperature,
      OptionalDouble errorRate,
      double threshold,
      Map<String, String> provenance) {
    this.base = base;
    this.temperature = temperature;
    this.errorRate = errorRate;
    this.threshold = threshold;
    this.provenance = Collections.unmodifiableMap(provenance);
  }

  static double[] logits(Distribution distribution) {
    return Arrays.stream(distribution.toArray())
        .map(p -> Math.log(Math.max(p, SMALLEST)))
        .toArray();
  }

  static Distribution scale(Distribution distribution, double temperature) {
    double[] logits = logits(distribution);
    Arrays.setAll(logits, k -> logits[k] / temperature);
    return Distribution.softmax(distribution.scheme(), logits);
  }

  /** Returns the model as it was before calibration. */
  public StanceModel base() {
    return base;
  }

  /** Returns what the logits are divided by. Above 1, the model was too sure of itself. */
  public double temperature() {
    return temperature;
  }

  /** Returns the error rate of the label sets, if there are any. */
  public OptionalDouble errorRate() {
    return errorRate;
  }

  @Override
  public List<Prediction> predict(List<Query> queries) {
    return base.predict(queries).stream().map(this::calibrated).toList();
  }

  private Prediction calibrated(Prediction raw) {
    Distribution scaled = scale(raw.distribution(), temperature);
    Prediction prediction = raw.withDistribution(scaled);
    if (errorRate.isEmpty()) {
      return prediction;
    }
    return prediction.withLabelSet(
        scheme().labels().stream()
            .filter(label -> scaled.probability(label) >= threshold)
            .sorted(Comparator.<Label>comparingDouble(scaled::probability).reversed())
            .toList());
  }

  @Override
  public LabelScheme scheme() {
    return base.scheme();
  }

  @Override
  public Optional<StanceObject> fixedTarget() {
    return base.fixedTarget();
  }

  @Override
  public boolean givesEvidence() {
    return base.givesEvidence();
  }

  @Override
  public Map<String, String> provenance() {
    return provenance;
  }

  @Override
  public void writeTo(ModelWriter out) {
    out.kind(KIND, "io.github.stancekit:stance-core").setting("temperature", temperature);
    errorRate.ifPresent(rate -> out.setting("error_rate", rate).setting("threshold", threshold));
    out.part("base").model(base);
  }

  @Override
  public void close() {
    base.close();
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "temperature %.3f", temperature)
        + (errorRate.isEmpty()
            ? ""
            : String.format(
                Locale.ROOT,
                "; for an error rate of %s, label sets hold each label with a probability of %.3f or more",
                errorRate.getAsDouble(),
                threshold));
  }
}
