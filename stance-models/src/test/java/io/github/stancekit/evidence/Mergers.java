package io.github.stancekit.evidence;

import io.github.stancekit.Claim;
import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.Encoder;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Example;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.english.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Invented articles in which one sentence, at a random place, gives the stance. */
final class Mergers {
  static final LabelScheme SCHEME = LabelScheme.SUPPORT_REFUTE;
  private static final List<String> FIRMS = List.of("Alder", "Birch", "Cedar", "Hazel");
  private static final List<String> FILLER =
      List.of(
          "The weather stayed mild.",
          "Staff went home early.",
          "A new canteen opened.",
          "Parking remains scarce.");
  private static final List<String> DECIDING =
      List.of(
          "%s confirmed the merger today.",
          "%s denied any merger outright.", "%s reportedly weighs a merger.");

  /** Hashes each stem to one coordinate. */
  static final Encoder ENCODER =
      new Encoder() {
        @Override
        public int dimension() {
          return 64;
        }

        @Override
        public List<float[]> encode(List<String> texts) {
          return texts.stream().map(this::vector).toList();
        }

        private float[] vector(String text) {
          float[] vector = new float[dimension()];
          Terms.stems(text)
              .forEach(stem -> vector[Math.floorMod(stem.hashCode(), vector.length)]++);
          return vector;
        }
      };

  private Mergers() {}

  static Dataset of(int count, long seed) {
    Random random = new Random(seed);
    List<Example> examples = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      String firm = FIRMS.get(random.nextInt(FIRMS.size()));
      int label = i % SCHEME.size();
      List<String> paragraphs = new ArrayList<>(FILLER);
      paragraphs.set(0, "It was day " + random.nextInt(1000) + " of work.");
      String deciding =
          label < DECIDING.size() ? DECIDING.get(label).formatted(firm) : "Lunch was late.";
      paragraphs.set(1 + random.nextInt(3), deciding);
      Document document = Document.of("Town news", paragraphs);
      int start = document.text().indexOf(deciding);
      examples.add(
          Example.of(
                  "" + i,
                  Query.of(document, Claim.of(firm + " plans a merger.")),
                  Distribution.certain(SCHEME, SCHEME.get(label)))
              .withEvidence(
                  label < DECIDING.size()
                      ? List.of(EvidenceSpan.of(document, start, start + deciding.length(), 1))
                      : List.of()));
    }
    return Dataset.of(SCHEME, examples);
  }

  /** Answers from the words "confirmed" and "denied", and notes what it is asked. */
  static StanceModel reader(List<String> asked) {
    return new StanceModel() {
      @Override
      public LabelScheme scheme() {
        return LabelScheme.FAVOR_AGAINST;
      }

      @Override
      public List<Prediction> predict(List<Query> queries) {
        return queries.stream().map(query -> answer(query.document().fullText())).toList();
      }

      private Prediction answer(String text) {
        asked.add(text);
        boolean denied = text.contains("denied") || text.contains("is untrue");
        return Prediction.of(
            Distribution.of(
                scheme(), text.contains("confirmed") && !denied ? 500 : 1, denied ? 500 : 1, 20));
      }
    };
  }
}
