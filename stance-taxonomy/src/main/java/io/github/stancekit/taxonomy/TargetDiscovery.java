package io.github.stancekit.taxonomy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.Encoder;
import io.github.stancekit.Prediction;
import io.github.stancekit.Progress;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.internal.answers.Unanswered;
import io.github.stancekit.internal.options.Settings;
import io.github.stancekit.internal.passages.UnitVectors;
import io.github.stancekit.internal.targets.CandidateTargets;
import io.github.stancekit.internal.targets.Corpus;
import io.github.stancekit.internal.targets.Poll;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the people, things and policies on which unlabelled English texts take sides. Immutable and
 * thread-safe. The caller closes the model and the encoder.
 *
 * <pre>{@code
 * List<DebatedTarget> found = TargetDiscovery.of(model, encoder).find(texts);
 * }</pre>
 *
 * <p>The candidates are the noun phrases that recur in a sample of 20,000 passages, with their
 * spellings merged. Their mentions are counted in all the texts, which wait in a temporary file.
 * The encoder tells which candidates the passages are about, and the model reads a few mentions of
 * each of those and then more of the most debated. So the model's work does not grow with the
 * corpus.
 */
public final class TargetDiscovery {
  /** A passage less like a candidate than this only passes it by, whatever the model would say. */
  private static final double LEAST_COSINE = 0.3;

  /** For each target that is wanted, so many candidates are screened, and so many polled. */
  private static final int SCREENED = 6;

  private static final int POLLED = 2;
  private static final int MOST_SAMPLED = 50_000;
  private static final int SCREENING_PASSAGES = 10;

  /** From this many passages, a phrase must be used three times and not two. */
  private static final int MANY_PASSAGES = 200;

  private final StanceModel model;
  private final Encoder encoder;
  private final int top;
  private final int sample;
  private final long seed;
  private final Progress progress;

  private TargetDiscovery(
      StanceModel model, Encoder encoder, int top, int sample, long seed, Progress progress) {
    this.model = model;
    this.encoder = encoder;
    this.top = top;
    this.sample = sample;
    this.seed = seed;
    this.progress = progress;
  }

  /** Takes a model that answers for any topic, and a sentence encoder. */
  public static TargetDiscovery of(StanceModel model, Encoder encoder) {
    return new TargetDiscovery(model, encoder, 20, 1200, 0, Progress.NONE);
  }

  /** Returns a copy that finds at most this many targets; 20 by default. */
  public TargetDiscovery withTop(int count) {
    Settings.between("the number of targets", count, 1, 100);
    return new TargetDiscovery(model, encoder, count, sample, seed, progress);
  }

  /**
   * Returns a copy whose model reads at most this many passages; 1,200 by default, and at least
   * four for each target. More give closer counts.
   */
  public TargetDiscovery withSample(int count) {
    return new TargetDiscovery(model, encoder, top, count, seed, progress);
  }

  /** Returns a copy that chooses another sample. The default is 0. */
  public TargetDiscovery withSeed(long seed) {
    return new TargetDiscovery(model, encoder, top, sample, seed, progress);
  }

  /** Returns a copy that reports the texts counted and the passages read. */
  public TargetDiscovery withProgress(Progress progress) {
    return new TargetDiscovery(model, encoder, top, sample, seed, progress);
  }

  /**
   * Finds targets, the most debated first: by (√favor + √against)², so that a text counts twice
   * where the sides are even. A post and its retweets count once.
   *
   * @throws BadInputException if the texts take a side on nothing that recurs
   */
  public List<DebatedTarget> find(Stream<Document> texts) {
    Settings.between("the sample for " + top + " targets", sample, 2 * POLLED * top, MOST_SAMPLED);
    if (model.fixedTarget().isPresent()) {
      throw new BadInputException("the model knows one target only; use one that answers for any");
    }
    try (Corpus corpus = new Corpus(seed)) {
      texts.forEachOrdered(corpus::add);
      List<DebatedTarget> found =
          new Search()
              .rank(count(corpus)).stream()
                  .filter(poll -> poll.debate() > 0)
                  .map(DebatedTarget::new)
                  .toList();
      if (found.isEmpty()) {
        throw new BadInputException(
            "the "
                + corpus.size()
                + " different texts take a side on nothing that recurs; give more, in English, or"
                + " check their column (option textColumn)");
      }
      return found;
    }
  }

  private List<Poll> count(Corpus corpus) {
    List<Corpus.Passage> passages = corpus.sample();
    CandidateTargets candidates =
        new CandidateTargets(
            passages.stream().map(Corpus.Passage::text).toList(),
            passages.size() < MANY_PASSAGES ? 2 : 3,
            encoder);
    Map<String, Poll> polls = new TreeMap<>();
    for (Corpus.Passage passage : passages) {
      candidates
          .in(passage.text())
          .forEach(name -> polls.computeIfAbsent(name, Poll::new).mention(passage));
    }
    corpus.forEach(
        text ->
            text.flatMap(passage -> candidates.in(passage).stream())
                .distinct()
                .forEach(name -> polls.computeIfAbsent(name, Poll::new).count()),
        progress);
    return List.copyOf(polls.values());
  }

  /** One run's vectors and answers. */
  private final class Search {
    private final Map<String, float[]> vectors = new HashMap<>();
    private final Unanswered unanswered = new Unanswered();
    private int asked;

    List<Poll> rank(List<Poll> all) {
      List<Poll> polled = best(best(all, SCREENED * top, Poll::texts), POLLED * top, this::promise);
      ask(polled, sample / 2, "reading sides");
      List<Poll> leading = best(polled, top, Poll::debate);
      ask(leading, sample - asked, "reading the most debated");
      unanswered.report(asked - unanswered.count());
      return best(leading, top, Poll::debate);
    }

    /** A text is the more likely to take a side on a candidate, the more it is about it. */
    private double promise(Poll poll) {
      return poll.texts()
          * poll.first(SCREENING_PASSAGES).stream()
              .mapToDouble(passage -> Math.pow(Math.max(0, cosine(poll, passage)), 2))
              .average()
              .orElse(0);
    }

    private double cosine(Poll poll, Corpus.Passage passage) {
      return UnitVectors.dot(vector(poll.target), vector(passage.spelledOut()));
    }

    private float[] vector(String text) {
      return vectors.computeIfAbsent(
          text, t -> UnitVectors.unit(encoder.encode(List.of(t)).get(0)));
    }

    /** Shares so many questions among the polls. */
    private void ask(List<Poll> polls, int questions, String task) {
      List<Map.Entry<Poll, Corpus.Passage>> wanted = new ArrayList<>();
      for (Poll poll : polls) {
        for (Corpus.Passage passage : poll.take(questions / polls.size())) {
          if (cosine(poll, passage) < LEAST_COSINE) {
            poll.passBy(passage);
          } else {
            wanted.add(Map.entry(poll, passage));
          }
        }
      }
      List<Query> queries =
          wanted.stream()
              .map(w -> Query.of(w.getValue().text(), Topic.of(w.getKey().target)))
              .toList();
      List<Optional<Prediction>> answers = unanswered.predict(model, queries, task, progress);
      asked += queries.size();
      for (int i = 0; i < wanted.size(); i++) {
        Poll poll = wanted.get(i).getKey();
        Corpus.Passage passage = wanted.get(i).getValue();
        answers.get(i).ifPresent(answer -> poll.answer(passage, answer, cosine(poll, passage)));
      }
    }
  }

  private static List<Poll> best(List<Poll> polls, int count, ToDoubleFunction<Poll> score) {
    Map<Poll, Double> scores =
        polls.stream().collect(Collectors.toMap(p -> p, score::applyAsDouble));
    return polls.stream()
        .sorted(Comparator.comparingDouble(poll -> -scores.getOrDefault(poll, 0.0)))
        .limit(count)
        .toList();
  }
}
