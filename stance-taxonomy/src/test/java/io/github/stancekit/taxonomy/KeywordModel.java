package io.github.stancekit.taxonomy;

import io.github.stancekit.Distribution;
import io.github.stancekit.Encoder;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.english.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** Takes a text's side from one word for each side, and notes what it was asked. */
final class KeywordModel implements StanceModel {
  /** Hashes each stem to one coordinate. */
  static final Encoder ENCODER =
      new Encoder() {
        @Override
        public int dimension() {
          return 509;
        }

        @Override
        public List<float[]> encode(List<String> texts) {
          return texts.stream().map(this::vector).toList();
        }

        private float[] vector(String text) {
          float[] vector = new float[dimension()];
          Terms.stems(text).forEach(stem -> vector[Math.floorMod(stem.hashCode(), dimension())]++);
          return vector;
        }
      };

  final List<Query> asked;
  private final ToIntFunction<Query> label;

  KeywordModel(String favor, String against) {
    this(
        new ArrayList<>(),
        query -> {
          String text = query.document().text();
          return text.contains(favor) ? 0 : text.contains(against) ? 1 : 2;
        });
  }

  /** Answers by another rule, which gives the index of favor, against or neutral. */
  KeywordModel(List<Query> asked, ToIntFunction<Query> label) {
    this.asked = asked;
    this.label = label;
  }

  @Override
  public LabelScheme scheme() {
    return LabelScheme.FAVOR_AGAINST;
  }

  @Override
  public List<Prediction> predict(List<Query> queries) {
    asked.addAll(queries);
    return queries.stream()
        .map(label::applyAsInt)
        .map(k -> Prediction.of(Distribution.certain(scheme(), scheme().get(k))))
        .toList();
  }
}
