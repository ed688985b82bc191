package io.github.stancekit.examples;

import io.github.stancekit.Encoder;
import io.github.stancekit.StanceModel;
import io.github.stancekit.models.Models;
import io.github.stancekit.taxonomy.IndirectDetector;
import io.github.stancekit.taxonomy.Inference;
import io.github.stancekit.taxonomy.Retrieval;
import io.github.stancekit.taxonomy.Taxonomy;
import io.github.stancekit.transformer.SentenceEncoder;
import java.util.List;

/** Finds the frames that texts evoke, and carries their stances to claims and the topic. */
public final class MapDebate {
  private MapDebate() {}

  public static void main(String[] args) {
    Taxonomy debate = Taxonomy.read(Samples.path("nuclear-taxonomy.json"));
    List<String> texts =
        List.of(
            "Nobody has found a safe place to keep spent nuclear fuel for ten thousand years.",
            "A reactor gives us electricity day and night and emits no carbon.",
            "The bakery on the corner opens at six.");

    try (StanceModel model = Models.load("default");
        Encoder encoder = SentenceEncoder.load()) {
      IndirectDetector detector =
          IndirectDetector.builder(debate, model)
              .retrieval(Retrieval.byEncoder(encoder).withTop(2))
              .build();
      for (String text : texts) {
        Inference inference = detector.infer(text);
        System.out.println(text);
        System.out.println(
            inference.relevant()
                ? "  " + inference.topic().label() + ": " + inference.topic().paths().get(0)
                : "  evokes no frame");
      }
    }
  }
}
