package io.github.stancekit.evidence;

import io.github.stancekit.Encoder;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.evidence.internal.article.RankedArticle;
import io.github.stancekit.evidence.internal.joint.Ensemble;
import io.github.stancekit.internal.limits.Batches;
import io.github.stancekit.internal.trained.ModelCard;
import io.github.stancekit.modelfile.ModelWriter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The joint model of stance and evidence of Conforti et al. (2020), made by an {@link
 * EvidenceTrainer}. Each prediction holds the passages whose evidence score passes a threshold.
 * Unless it was trained without a reader, its answer is blended with a stance model's reading.
 */
final class EvidenceModel implements StanceModel {
  private final ModelCard card;
  private final Inputs inputs;
  private final @Nullable Encoder encoder;
  private final Ensemble ensemble;
  private final @Nullable SecondReading second;
  private final Owned owned;

  EvidenceModel(
      ModelCard card,
      Inputs inputs,
      @Nullable Encoder encoder,
      Ensemble ensemble,
      @Nullable SecondReading second,
      Owned owned) {

    this.card = card;
    this.inputs = inputs;
    this.encoder = encoder;
    this.ensemble = ensemble;
    this.second = second;
    this.owned = owned;
  }

  /** Returns the same model reading other candidates. Closing either closes both. */
  EvidenceModel withCandidates(Candidates candidates) {
    return new EvidenceModel(card, inputs.with(candidates), encoder, ensemble, second, owned);
  }

  @Override
  public LabelScheme scheme() {
    return card.scheme();
  }

  @Override
  public Optional<StanceObject> fixedTarget() {
    return card.fixedTarget();
  }

  @Override
  public boolean givesEvidence() {
    return true;
  }

  @Override
  public Map<String, String> provenance() {
    return card.provenance();
  }

  @Override
  public List<Prediction> predict(List<Query> queries) {
    card.requireTargets(queries);
    return Batches.map(queries.stream(), RankedArticle.BATCH, this::answer).toList();
  }

  private List<Prediction> answer(List<Query> queries) {
    List<Prediction> joint =
        inputs.of(queries).stream()
            .map(candidates -> ensemble.score(candidates, scheme()))
            .toList();
    List<Prediction> answers = new ArrayList<>(joint.stream().map(ensemble::select).toList());
    if (second != null) {
      List<Integer> rows =
          IntStream.range(0, joint.size())
              .filter(i -> SecondReading.worthReading(joint.get(i)))
              .boxed()
              .toList();
      Iterator<Prediction> blended =
          second
              .predict(
                  rows.stream().map(queries::get).toList(),
                  rows.stream().map(joint::get).toList(),
                  inputs.wordings())
              .iterator();
      rows.forEach(i -> answers.set(i, blended.next()));
    }
    return answers;
  }

  @Override
  public void writeTo(ModelWriter out) {
    EvidenceFile.write(out, inputs, encoder, ensemble, second);
  }

  @Override
  public void close() {
    owned.close();
  }
}
