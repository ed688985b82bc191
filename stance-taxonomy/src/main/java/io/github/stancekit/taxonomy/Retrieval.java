package io.github.stancekit.taxonomy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.Encoder;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.StanceObject;
import io.github.stancekit.internal.english.Terms;
import io.github.stancekit.internal.passages.Places;
import io.github.stancekit.internal.passages.Sentences;
import io.github.stancekit.internal.passages.TermWeights;
import io.github.stancekit.internal.passages.UnitVectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the few frames or claims that a text evokes, so that a large model is asked about those
 * alone. A long text is compared passage by passage. Immutable and thread-safe.
 */
public final class Retrieval {
  private static final int PASSAGE_CHARS = 600;
  private static final double WORD_SHARE = 0.15;

  private final @Nullable Encoder encoder;
  private final int top;
  private final double minimum;

  private Retrieval(@Nullable Encoder encoder, int top, double minimum) {
    this.encoder = encoder;
    this.top = top;
    this.minimum = minimum;
  }

  /** Compares sentence vectors, helped by shared words. The caller closes the encoder. */
  public static Retrieval byEncoder(Encoder encoder) {
    return new Retrieval(encoder, 5, 0.2);
  }

  /** Compares words by TF-IDF, which needs no model but misses paraphrases. */
  public static Retrieval byWords() {
    return new Retrieval(null, 5, 0.02);
  }

  /** Returns a copy that keeps at most this many matches for a text; 5 by default. */
  public Retrieval withTop(int count) {
    if (count < 1) {
      throw new BadInputException(
          "the number of frames to ask about must be at least 1, but is " + count);
    }
    return new Retrieval(encoder, count, minimum);
  }

  /** Returns a copy that drops matches less similar than this, from 0 to 1. */
  public Retrieval withMinSimilarity(double similarity) {
    if (!(similarity >= 0 && similarity <= 1)) {
      throw new BadInputException("the least similarity must be from 0 to 1, but is " + similarity);
    }
    return new Retrieval(encoder, top, similarity);
  }

  /** Prepares objects, given by id, for searching. */
  Index index(Map<String, ? extends StanceObject> objects) {
    return new Index(this, objects);
  }

  private Map<String, float[]> encode(List<String> texts) {
    return encoder == null ? Map.of() : UnitVectors.encode(encoder, texts);
  }

  /** An object that a text evokes, and the passage most like it, with the similarity as score. */
  record Match(String id, EvidenceSpan passage) {}

  /** Objects prepared for searching. Thread-safe. */
  static final class Index {
    private record Entry(String id, Set<String> stems, double norm, String text) {}

    private final Retrieval settings;
    private final TermWeights weights;
    private final Map<String, float[]> known;
    private final List<Entry> entries = new ArrayList<>();

    private Index(Retrieval settings, Map<String, ? extends StanceObject> objects) {
      this.settings = settings;
      List<String> texts = objects.values().stream().map(StanceObject::text).toList();
      weights = new TermWeights(texts.stream().map(Terms::stems).toList());
      known = settings.encode(texts);
      objects.forEach(
          (id, object) -> {
            Set<String> stems = Terms.stems(object.text());
            entries.add(new Entry(id, stems, weights.norm(stems), object.text()));
          });
    }

    /** Returns each document's matches among the statements allowed it, the most similar first. */
    List<List<Match>> search(
        List<Document> documents, Function<Document, Predicate<String>> allowed) {
      List<List<EvidenceSpan>> passages =
          documents.stream()
              .map(d -> Places.in(d, text -> Sentences.runs(text, PASSAGE_CHARS)))
              .toList();
      Map<String, float[]> vectors =
          settings.encode(passages.stream().flatMap(List::stream).map(EvidenceSpan::text).toList());
      return IntStream.range(0, documents.size())
          .mapToObj(i -> best(passages.get(i), vectors, allowed.apply(documents.get(i))))
          .toList();
    }

    private List<Match> best(
        List<EvidenceSpan> passages, Map<String, float[]> vectors, Predicate<String> allowed) {
      double[] best = new double[entries.size()];
      int[] where = new int[entries.size()];
      for (int p = 0; p < passages.size(); p++) {
        String text = passages.get(p).text();
        Set<String> stems = Terms.stems(text);
        double norm = weights.norm(stems);
        float[] vector = vectors.get(text);
        for (int e = 0; e < best.length; e++) {
          Entry entry = entries.get(e);
          double shared = weights.dot(entry.stems, stems);
          double similarity = shared == 0 ? 0 : shared / (norm * entry.norm);
          float[] other = known.get(entry.text);
          if (vector != null && other != null) {
            similarity =
                WORD_SHARE * similarity + (1 - WORD_SHARE) * UnitVectors.dot(vector, other);
          }
          if (similarity > best[e]) {
            best[e] = Math.min(1, similarity);
            where[e] = p;
          }
        }
      }
      return IntStream.range(0, best.length)
          .filter(e -> best[e] >= settings.minimum && allowed.test(entries.get(e).text))
          .boxed()
          .sorted(
              Comparator.comparingDouble((Integer e) -> -best[e])
                  .thenComparing(e -> entries.get(e).id))
          .limit(settings.top)
          .map(e -> new Match(entries.get(e).id, Places.scored(passages.get(where[e]), best[e])))
          .toList();
    }
  }
}
