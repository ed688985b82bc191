package io.github.stancekit.taxonomy;

import com.google.common.collect.Lists;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.Encoder;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Polarity;
import io.github.stancekit.Prediction;
import io.github.stancekit.Progress;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import io.github.stancekit.internal.answers.Unanswered;
import io.github.stancekit.internal.frames.DebateWords;
import io.github.stancekit.internal.frames.Posts;
import io.github.stancekit.internal.options.Settings;
import io.github.stancekit.internal.passages.Places;
import io.github.stancekit.internal.passages.Sentences;
import io.github.stancekit.internal.passages.UnitVectors;
import io.github.stancekit.internal.text.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds the reasons that recur on each side of a debate, in unlabelled texts. The model tells which
 * side each passage takes, and the encoder which passages give the same reason. Thread-safe. The
 * caller closes the model and the encoder.
 *
 * <pre>{@code
 * DiscoveredFrames found = FrameDiscovery.builder(model, encoder).build().find(topic, texts);
 * found.write(Path.of("taxonomy.json"));
 * }</pre>
 *
 * <ol>
 *   <li>Texts are cut into passages of up to 240 characters, and the model tells the side of each
 *       in a sample. They are off the topic if fewer than four take a side, or if under a tenth of
 *       those come near the topic's own words.
 *   <li>Each two passages of one side get a probability of giving the same reason, from their
 *       vectors and from the words that their nearest neighbours use. Phrases that both sides keep
 *       using, such as "we should ban", do not count.
 *   <li>Frames are picked one by one: the short, typical passage that is least like those already
 *       picked. Frames of both sides that speak of the same thing form an aspect.
 *   <li>A passage outside the sample counts as its nearest one inside, so time grows linearly.
 * </ol>
 */
public final class FrameDiscovery {
  private static final int LEAST_TEXTS = 10;
  private static final int LEAST_WITH_A_SIDE = 4;
  private static final int PASSAGE_CHARS = 240;
  private static final int BATCH = 128;

  /** A passage outside the sample counts as its nearest one inside, if they are this alike. */
  private static final double LEAST_COSINE = 0.5;

  /** A passage less like the topic than this is off it, whatever the model says. */
  private static final double LEAST_TOPIC_COSINE = 0.05;

  /** A passage this like the topic names it, or nearly. */
  private static final double NAMING_COSINE = 0.3;

  /**
   * Among many texts on something else, a model finds a few with a side, but they seldom name it.
   */
  private static final double LEAST_NAMING_SHARE = 0.1;

  private final StanceModel model;
  private final Encoder encoder;
  private final int frames;
  private final int sample;
  private final long seed;
  private final Progress progress;

  private FrameDiscovery(Builder builder) {
    model = builder.model;
    encoder = builder.encoder;
    frames = builder.frames;
    sample = builder.sample;
    seed = builder.seed;
    progress = builder.progress;
  }

  /** Starts with a model that answers for any topic, and a sentence encoder. */
  public static Builder builder(StanceModel model, Encoder encoder) {
    return new Builder(model, encoder);
  }

  /**
   * Finds frames. The result does not depend on the order of the texts. A post and its retweets
   * count once, and a passage that only states a side is no frame.
   *
   * @throws BadInputException if there are fewer than ten different texts, if hardly any takes a
   *     side on the topic, or if no reason recurs
   */
  public DiscoveredFrames find(Topic topic, List<Document> given) {
    List<Document> texts = Posts.once(given);
    if (texts.size() < LEAST_TEXTS) {
      throw new BadInputException(
          "too few texts to find frames: it takes "
              + LEAST_TEXTS
              + " different ones, and there are "
              + texts.size()
              + "; give more");
    }
    List<String> passages =
        new ArrayList<>(texts.stream().flatMap(FrameDiscovery::passages).distinct().toList());
    Collections.sort(passages);
    Collections.shuffle(passages, new Random(new SplittableRandom(seed).nextLong()));
    List<String> read = passages.subList(0, Math.min(sample, passages.size()));
    Map<String, float[]> vectors = UnitVectors.encode(encoder, read);
    List<Reasons.Statement> statements = statements(topic, read, vectors);
    Set<String> topicStems = Reasons.topicStems(topic, statements);
    List<Reasons.Statement> reasoned =
        statements.stream()
            .filter(each -> DebateWords.givesReason(each.text(), topicStems))
            .toList();
    List<Reasons.Reason> reasons = Reasons.among(reasoned, topicStems, frames);
    if (reasons.isEmpty()) {
      throw new BadInputException(
          "no reason for or against "
              + Texts.quote(topic.text())
              + " recurs, so there are too few texts on it to find frames; give more");
    }
    Map<String, Integer> reasonOf = new HashMap<>();
    for (int k = 0; k < reasons.size(); k++) {
      for (Reasons.Statement member : reasons.get(k).members()) {
        reasonOf.put(member.text(), k);
      }
    }
    extend(reasonOf, passages, read, vectors);
    int[] counts = new int[reasons.size()];
    int uncovered = 0;
    for (Document text : texts) {
      List<Integer> own = passages(text).map(reasonOf::get).filter(Objects::nonNull).toList();
      Set.copyOf(own).forEach(k -> counts[k]++);
      uncovered += own.isEmpty() ? 1 : 0;
    }
    return new DiscoveredFrames(topic, topicStems, reasons, counts, texts.size(), uncovered);
  }

  private static Stream<String> passages(Document text) {
    return Places.in(text, part -> Sentences.runs(part, PASSAGE_CHARS)).stream()
        .map(EvidenceSpan::text);
  }

  /** Keeps the passages that take a side. */
  private List<Reasons.Statement> statements(
      Topic topic, List<String> read, Map<String, float[]> vectors) {
    float[] ofTopic = UnitVectors.unit(encoder.encode(List.of(topic.text())).get(0));
    Function<String, float[]> vector = text -> Objects.requireNonNull(vectors.get(text));
    List<String> near =
        read.stream()
            .filter(text -> UnitVectors.dot(vector.apply(text), ofTopic) >= LEAST_TOPIC_COSINE)
            .toList();
    StanceObject target = StanceObject.guess(topic.text());
    Unanswered skipped = new Unanswered();
    List<Query> queries = near.stream().map(text -> Query.of(text, target)).toList();
    List<Optional<Prediction>> answers = skipped.predict(model, queries, "reading sides", progress);
    List<Reasons.Statement> statements = new ArrayList<>();
    for (int i = 0; i < near.size(); i++) {
      Polarity side = answers.get(i).map(answer -> answer.label().polarity()).orElse(Polarity.NONE);
      if (side != Polarity.NONE) {
        statements.add(new Reasons.Statement(near.get(i), side, vector.apply(near.get(i))));
      }
    }
    skipped.report(near.size() - skipped.count());
    long naming =
        statements.stream()
            .filter(each -> UnitVectors.dot(each.vector(), ofTopic) >= NAMING_COSINE)
            .count();
    if (statements.size() < LEAST_WITH_A_SIDE || naming < LEAST_NAMING_SHARE * statements.size()) {
      throw new BadInputException(
          "the texts seem to be off the topic: "
              + naming
              + " of the "
              + read.size()
              + " passages read clearly take a side on "
              + Texts.quote(topic.text())
              + ", too few to find frames; check the topic and the text column");
    }
    return statements;
  }

  /** Gives each passage that the model did not read the reason of the nearest one that it did. */
  private void extend(
      Map<String, Integer> reasonOf,
      List<String> passages,
      List<String> read,
      Map<String, float[]> vectors) {
    List<float[]> known = read.stream().map(t -> Objects.requireNonNull(vectors.get(t))).toList();
    int done = read.size();
    for (List<String> batch : Lists.partition(passages.subList(done, passages.size()), BATCH)) {
      for (Map.Entry<String, float[]> passage : UnitVectors.encode(encoder, batch).entrySet()) {
        nearest(passage.getValue(), known)
            .map(i -> reasonOf.get(read.get(i)))
            .ifPresent(reason -> reasonOf.put(passage.getKey(), reason));
      }
      done += batch.size();
      progress.update("counting passages", done, passages.size());
    }
  }

  private static Optional<Integer> nearest(float[] vector, List<float[]> known) {
    double best = LEAST_COSINE;
    int nearest = -1;
    for (int i = 0; i < known.size(); i++) {
      double cosine = UnitVectors.dot(vector, known.get(i));
      if (cosine > best) {
        best = cosine;
        nearest = i;
      }
    }
    return nearest < 0 ? Optional.empty() : Optional.of(nearest);
  }

  /** Options of a {@link FrameDiscovery}. */
  public static final class Builder {
    private final StanceModel model;
    private final Encoder encoder;
    private int frames = 20;
    private int sample = 2000;
    private long seed;
    private Progress progress = Progress.NONE;

    private Builder(StanceModel model, Encoder encoder) {
      this.model = model;
      this.encoder = encoder;
    }

    /** Sets the most frames to find, on both sides together; 20 by default. */
    public Builder frames(int count) {
      frames = Settings.between("the number of frames", count, 1, 200);
      return this;
    }

    /**
     * Sets the most passages that the model reads and that frames are picked from; 2,000 by
     * default. The others are only counted, by their likeness to those.
     */
    public Builder sample(int count) {
      sample = Settings.between("the size of the sample", count, LEAST_TEXTS, 5000);
      return this;
    }

    /** Chooses the sample. Default: 0. */
    public Builder seed(long seed) {
      this.seed = seed;
      return this;
    }

    /** Reports the passages read and counted. */
    public Builder progress(Progress progress) {
      this.progress = progress;
      return this;
    }

    /** Makes the finder, which later calls to this builder leave alone. */
    public FrameDiscovery build() {
      return new FrameDiscovery(this);
    }
  }
}
