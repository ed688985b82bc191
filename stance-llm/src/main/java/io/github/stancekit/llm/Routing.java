package io.github.stancekit.llm;

import io.github.stancekit.Answer;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.calibration.CalibratedModel;
import io.github.stancekit.calibration.Cascade;
import io.github.stancekit.internal.limits.Batches;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Follows queries through calibrated models and cascades to the language model inside. */
final class Routing {
  private static final int BATCH = 128;

  private Routing() {}

  /** A model that holds others lists their provenance in its own. */
  static boolean namesLlm(Map<String, String> provenance) {
    return provenance.keySet().stream().anyMatch(key -> key.endsWith("llm_model"));
  }

  static LlmUsage estimate(StanceModel model, Stream<Query> queries) {
    if (model instanceof LlmModel asked) {
      return asked.estimate(queries);
    }
    if (model instanceof CalibratedModel fitted) {
      return estimate(fitted.base(), queries);
    }
    if (model instanceof Cascade cascade && !namesLlm(cascade.small().provenance())) {
      return estimate(cascade.large(), Batches.map(queries, BATCH, rows -> unsure(cascade, rows)));
    }
    throw new BadInputException(
        "this model's cost cannot be estimated without asking it; give a language model, a calibrated one, or a cascade with a local model in front");
  }

  private static List<Query> unsure(Cascade cascade, List<Query> queries) {
    return cascade.small().predictEach(queries).stream()
        .filter(
            answer ->
                answer.prediction().filter(p -> p.confidence() < cascade.threshold()).isPresent())
        .map(Answer::query)
        .toList();
  }
}
