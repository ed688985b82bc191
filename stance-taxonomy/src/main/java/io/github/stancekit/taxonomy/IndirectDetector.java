package io.github.stancekit.taxonomy;

import com.google.common.collect.Streams;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.Span;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.UnansweredException;
import io.github.stancekit.internal.answers.Unanswered;
import io.github.stancekit.internal.english.Terms;
import io.github.stancekit.internal.frames.Names;
import io.github.stancekit.internal.frames.PathWeights;
import io.github.stancekit.internal.limits.Batches;
import io.github.stancekit.internal.passages.Places;
import io.github.stancekit.internal.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Indirect stance detection (Weinzierl and Harabagiu, 2024, figures 5 and 6). It finds the frames
 * or claims that a text evokes, asks a model about those, and carries the answers upward. The
 * answer toward the topic itself is one more path, and the only one if no frame gives a side.
 * Thread-safe. The caller closes the model.
 *
 * <p>A long text is compared in passages of about 600 characters, and the model reads the one that
 * evokes a frame. A frame weighs less if it is less similar, or if the model is less sure of its
 * side. If the direct answer is no stance, a frame gives a side only if it is both similar and
 * sure. A text with at most four content words beside the topic's may be a bare opinion, so it
 * evokes only the frames that those other words retrieve.
 */
public final class IndirectDetector {
  /** A text with more words than this beside the topic's has room for a reason. */
  private static final int MOST_BARE_WORDS = 4;

  private final Taxonomy taxonomy;
  private final StanceModel model;
  private final StanceObject.Type from;
  private final Retrieval.Index index;
  private final Names names;
  private final boolean direct;

  private IndirectDetector(Builder builder) {
    taxonomy = builder.taxonomy;
    model = builder.model;
    from = builder.from;
    direct = builder.direct;
    if (from == StanceObject.Type.TOPIC) {
      throw new BadInputException("inference starts from frames or claims; choose one of those");
    }
    if (taxonomy.objects(from).isEmpty()) {
      throw new BadInputException("the taxonomy has no frames; add some, or start from its claims");
    }
    index = builder.retrieval.index(taxonomy.objects(from));
    names =
        new Names(
            taxonomy.topic().text(),
            taxonomy.objects(from).values().stream().map(StanceObject::text).toList());
  }

  /** Starts a detector that asks this model about the taxonomy's frames or claims. */
  public static Builder builder(Taxonomy taxonomy, StanceModel model) {
    return new Builder(taxonomy, model);
  }

  /** Answers for one plain text. For many, {@link #infer(List)} is faster. */
  public Inference infer(String text) {
    return infer(List.of(Document.of(text))).get(0);
  }

  /** Answers lazily and in order, holding one batch in memory at a time. */
  public Stream<Inference> infer(Stream<Document> documents) {
    return Batches.map(documents, 32, this::infer);
  }

  /**
   * Answers for each document, in order, with one call to the model.
   *
   * @throws UnansweredException if the model answers none of the questions about some document
   */
  public List<Inference> infer(List<Document> documents) {
    List<List<Retrieval.Match>> evoked = index.search(documents, this::canEvoke);
    StanceObject topic = StanceObject.guess(taxonomy.topic().text());
    List<List<Query>> questions = new ArrayList<>();
    for (int i = 0; i < documents.size(); i++) {
      List<Query> own = new ArrayList<>();
      for (Retrieval.Match match : evoked.get(i)) {
        Document passage = Places.excerpt(documents.get(i), "", match.passage().text());
        own.add(Query.of(passage, taxonomy.object(from, match.id())));
      }
      if (direct) {
        own.add(Query.of(documents.get(i), topic));
      }
      questions.add(own);
    }
    List<Query> all = questions.stream().flatMap(List::stream).toList();
    Unanswered skipped = new Unanswered();
    Iterator<Optional<Prediction>> answers = skipped.predict(model, all).iterator();
    List<Inference> inferences = new ArrayList<>();
    for (int i = 0; i < documents.size(); i++) {
      List<Optional<Distribution>> own =
          questions.get(i).stream().map(q -> answers.next().map(Prediction::distribution)).toList();
      if (!own.isEmpty() && own.stream().allMatch(Optional::isEmpty)) {
        throw new UnansweredException("the model gave no answer for " + documents.get(i), null);
      }
      inferences.add(carry(documents.get(i), evoked.get(i), own));
    }
    skipped.report(all.size() - skipped.count());
    return inferences;
  }

  /**
   * A frame about a named person or place is evoked only by a text, or its parent, that names one.
   */
  private Predicate<String> canEvoke(Document text) {
    List<String> words = Terms.words(text.fullText() + " " + text.context().orElse(""));
    return statement -> names.areIn(words, statement);
  }

  /** Takes an answer for each match, and last the direct one if it was asked for. */
  private Inference carry(
      Document text, List<Retrieval.Match> matches, List<Optional<Distribution>> answers) {
    Contribution onTopic =
        !direct
            ? null
            : answers
                .get(matches.size())
                .map(answer -> Contribution.of("", answer).weighed(PathWeights.FITTED.direct()))
                .orElse(null);
    boolean alone = onTopic != null && !onTopic.takesSide();
    Predicate<Retrieval.Match> given =
        onTopic == null || alone ? match -> true : givenAsAReason(text);
    List<Contribution> votes = new ArrayList<>();
    for (int m = 0; m < matches.size(); m++) {
      Retrieval.Match match = matches.get(m);
      if (answers.get(m).isPresent() && given.test(match)) {
        Contribution vote = Contribution.of(match.id(), answers.get(m).get());
        double weight =
            PathWeights.FITTED.of(
                vote.distribution(),
                match.passage().score(),
                matches.get(0).passage().score(),
                alone);
        votes.add(vote.evokedBy(match.passage(), weight));
      }
    }
    return Rules.carry(taxonomy, from, votes, onTopic);
  }

  /**
   * A model accepts any frame on the side of "Rent control is a terrible idea", which gives no
   * reason. So a text of a few words must still be like a frame once the topic's are taken out.
   */
  private Predicate<Retrieval.Match> givenAsAReason(Document text) {
    Set<String> topic = Terms.stems(taxonomy.topic().text());
    List<String> all = Terms.words(text.fullText());
    List<String> own = all.stream().filter(word -> !topic.contains(Terms.stem(word))).toList();
    if (own.size() == all.size() || Terms.stems(own).size() > MOST_BARE_WORDS) {
      return match -> true;
    }
    if (own.isEmpty()) {
      return match -> false;
    }
    List<Retrieval.Match> kept =
        index.search(List.of(Document.of(String.join(" ", own))), bare -> canEvoke(text)).get(0);
    return match -> kept.stream().anyMatch(other -> other.id().equals(match.id()));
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
        Streams.forEachPair(documents.stream(), infer(documents).stream(), inferences::put);
        List<Prediction> answers = new ArrayList<>();
        for (int i = 0; i < queries.size(); i++) {
          Inference inference = Objects.requireNonNull(inferences.get(queries.get(i).document()));
          answers.add(prediction(inference.toward(targets.get(i))));
        }
        return answers;
      }
    };
  }

  private StanceObject resolve(StanceObject target) {
    return Texts.key(target.text()).equals(Texts.key(taxonomy.topic().text()))
        ? taxonomy.topic()
        : taxonomy.named(StanceObject.Type.CLAIM, target.text());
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
    private boolean direct = true;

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

    /**
     * Chooses whether the model is also asked about the topic itself, as it is by default. Turn
     * that off for a model that was trained on frames alone, or to follow the paper.
     */
    public Builder direct(boolean direct) {
      this.direct = direct;
      return this;
    }

    /** Indexes the taxonomy for retrieval, and makes the detector. */
    public IndirectDetector build() {
      return new IndirectDetector(this);
    }
  }
}
