package io.github.stancekit.internal.trained;

import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A model that answers questions about itself from a {@link ModelCard}. */
public abstract class TrainedModel implements StanceModel {
  private final ModelCard card;

  protected TrainedModel(ModelCard card) {
    this.card = card;
  }

  /** Answers queries whose targets have been checked. */
  protected abstract List<Prediction> answer(List<Query> queries);

  @Override
  public final List<Prediction> predict(List<Query> queries) {
    card.requireTargets(queries);
    return answer(queries);
  }

  @Override
  public final LabelScheme scheme() {
    return card.scheme();
  }

  @Override
  public final Optional<StanceObject> fixedTarget() {
    return card.fixedTarget();
  }

  @Override
  public final Map<String, String> provenance() {
    return card.provenance();
  }
}
