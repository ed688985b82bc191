package io.github.stancekit.taxonomy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.Span;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.internal.Batches;
import io.github.stancekit.internal.LabelWord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Indirect stance detection (Weinzierl and Harabagiu, 2024, figures 5 and 6). It finds the frames
 * or claims that a text evokes, asks a model about those, and carries the answers upward.
 * Thread-safe. The caller closes the model.
 */
public final class IndirectDetector {
  /** A match this much less similar than the best one counts 1/e as much. */
  private static final double FALLOFF = 0.1;

  private final Taxonomy taxonomy;
  private final StanceModel model;
  private final StanceObject.Type from;
  private final Retrieval.Index index;

  private IndirectDetector(Builder builder) {
    taxonomy = builder.taxonomy;
    model = builder.model;
    from = builder.from;
    if (from == StanceObject.Type.TOPIC) {
      throw new BadInputException("inference starts from frames or claims; choose one of those");
    }
    if (taxonomy.objects(from).isEmpty()) {
      throw new BadInputException("the taxonomy has no frames; add some, or start from its claims");
    }
    index = builder.retrieval.index(taxonomy.objects(from));
  }

  public static Builder builder(Taxonomy taxonomy, StanceModel model) {
    return new Builder(taxonomy, model);
  }

  public Inference infer(String text) {
    return infer(List.of(Document.of(text))).get(0);
  }

  /** Answers lazily and in order, holding one batch in memory at a time. */
  public Stream<Inference> infer(Stream<Document> documents) {
    return Batches.map(documents, 32, this::infer);
  }

  /** Answers for each document, in order, with one call to the model. */
  public List<Inference> infer(List<Document> documents) {
    List<List<Retrieval.Match>> evoked = index.search(documents);
    Iterator<Prediction> answers =
        model
            .predict(
                evoked.stream()
                    .flatMap(List::stream)
                    .map(
                        match ->
                            Query.of(match.passage().text(), taxonomy.object(from, match.id())))
                    .toList())
            .iterator();
    List<Inference> inferences = new ArrayList<>();
    for (List<Retrieval.Match> matches : evoked) {
      List<Vote> votes = new ArrayList<>();
      for (Retrieval.Match match : matches) {
        double behind = matches.get(0).passage().score() - match.passage().score();
        votes.add(
            Vote.of(match.id(), answers.next().distribution())
                .evokedBy(match.passage(), Math.exp(-behind / FALLOFF)));
      }
      inferences.add(
          from == StanceObject.Type.FRAME
              ? Rules.fromFrames(taxonomy, votes)
              : Rules.fromClaims(taxonomy, votes));
    }
    return inferences;
  }

  /**
   * Returns a view that answers for the taxonomy's topic and claims, for use wherever a model is
   * wanted. Its evidence is the passages behind each answer. Closing it closes nothing.
   */
  public StanceModel asModel() {
    return new StanceModel() {
      @Override
      public LabelScheme scheme() {
        return LabelScheme.ACCEPT_REJECT;
      }

      @Override
      public List<Prediction> predict(List<Query> queries) {
        List<StanceObject> targets =
            queries.stream().map(query -> resolve(query.target())).toList();
        List<Document> documents = queries.stream().map(Query::document).distinct().toList();
        Map<Document, Inference> inferences = new HashMap<>();
        Iterator<Document> keys = documents.iterator();
        infer(documents).forEach(inference -> inferences.put(keys.next(), inference));
        return IntStream.range(0, queries.size())
            .mapToObj(
                i ->
                    Objects.requireNonNull(inferences.get(queries.get(i).document()))
                        .toward(targets.get(i)))
            .map(IndirectDetector::prediction)
            .toList();
      }
    };
  }

  private StanceObject resolve(StanceObject target) {
    return LabelWord.key(target.text()).equals(LabelWord.key(taxonomy.topic().text()))
        ? taxonomy.topic()
        : taxonomy.object(
            StanceObject.Type.CLAIM, taxonomy.id(StanceObject.Type.CLAIM, target.text()));
  }

  private static Prediction prediction(InferredStance stance) {
    Set<Span> seen = new HashSet<>();
    return Prediction.of(stance.distribution())
        .withEvidence(
            stance.paths().stream()
                .flatMap(path -> path.passage().stream())
                .sorted(Comparator.comparingDouble(passage -> -passage.score()))
                .filter(passage -> seen.add(passage.span()))
                .toList());
  }

  /** Options of an {@link IndirectDetector}. */
  public static final class Builder {
    private final Taxonomy taxonomy;
    private final StanceModel model;
    private StanceObject.Type from;
    private Retrieval retrieval = Retrieval.byWords();

    private Builder(Taxonomy taxonomy, StanceModel model) {
      this.taxonomy = taxonomy;
      this.model = model;
      from = taxonomy.frames().isEmpty() ? StanceObject.Type.CLAIM : StanceObject.Type.FRAME;
    }

    /** Chooses what the model is asked about: frames, the default if there are any, or claims. */
    public Builder from(StanceObject.Type type) {
      this.from = type;
      return this;
    }

    /** Chooses how evoked frames are found. The default is {@link Retrieval#byWords}. */
    public Builder retrieval(Retrieval retrieval) {
      this.retrieval = retrieval;
      return this;
    }

    public IndirectDetector build() {
      return new IndirectDetector(this);
    }
  }
}
