package io.github.stancekit.internal.trained;

import io.github.stancekit.Dataset;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Query;
import io.github.stancekit.StanceObject;
import io.github.stancekit.internal.answers.TrainedTexts;
import io.github.stancekit.internal.training.Training;
import io.github.stancekit.modelfile.ModelReader;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What every trained model says about itself, apart from its weights. */
public record ModelCard(
    LabelScheme scheme, Optional<StanceObject> fixedTarget, Map<String, String> provenance) {
  /** The Maven coordinates of this module, for the error shown to a user who lacks it. */
  public static final String ARTIFACT = "io.github.stancekit:stance-models";

  /** Checks that the data can be trained on, and records it with the trainer's settings. */
  public static ModelCard of(Dataset data, Map<String, ?> settings) {
    Training.requireTrainable(data);
    Map<String, String> provenance = new TreeMap<>(Training.provenance(data));
    provenance.putAll(TrainedTexts.record(data));
    settings.forEach((name, value) -> provenance.put(name, String.valueOf(value)));
    return new ModelCard(
        data.scheme(), Training.fixedTarget(data), Collections.unmodifiableMap(provenance));
  }

  public static ModelCard read(ModelReader in) {
    return new ModelCard(in.scheme(), in.fixedTarget(), in.provenance());
  }

  public ModelCard with(String setting, Object value) {
    Map<String, String> more = new TreeMap<>(provenance);
    more.put(setting, value.toString());
    return new ModelCard(scheme, fixedTarget, Collections.unmodifiableMap(more));
  }

  /** Refuses a query that is not about the fixed target, if there is one. */
  public void requireTargets(List<Query> queries) {
    StanceObject fixed = fixedTarget.orElse(null);
    for (Query query : queries) {
      Training.requireTarget(fixed, query);
    }
  }
}
