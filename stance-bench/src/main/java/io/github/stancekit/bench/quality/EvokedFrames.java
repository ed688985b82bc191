package io.github.stancekit.bench.quality;

import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.taxonomy.IndirectDetector;
import io.github.stancekit.taxonomy.Retrieval;
import io.github.stancekit.taxonomy.Taxonomy;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Shows what retrieval alone finds, through a detector whose model accepts every frame. */
final class EvokedFrames implements StanceModel {
  private EvokedFrames() {}

  /** Returns each text's evoking passages by frame, the most similar first. */
  static List<Map<String, EvidenceSpan>> of(
      Taxonomy taxonomy, Retrieval retrieval, List<String> texts) {
    return IndirectDetector.builder(taxonomy, new EvokedFrames())
        .retrieval(retrieval)
        .direct(false)
        .build()
        .infer(texts.stream().map(Document::of))
        .map(
            inference -> {
              Map<String, EvidenceSpan> passages = new LinkedHashMap<>();
              inference
                  .frames()
                  .forEach(
                      (id, stance) ->
                          passages.put(id, stance.paths().get(0).passage().orElseThrow()));
              return passages;
            })
        .toList();
  }

  @Override
  public LabelScheme scheme() {
    return LabelScheme.ACCEPT_REJECT;
  }

  @Override
  public List<Prediction> predict(List<Query> queries) {
    return Collections.nCopies(queries.size(), Prediction.of(Distribution.of(scheme(), 1, 0, 0)));
  }
}
