package io.github.stancekit.evidence.internal.reading;

import io.github.stancekit.Distribution;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Example;
import io.github.stancekit.Label;
import io.github.stancekit.Polarity;
import io.github.stancekit.Prediction;
import io.github.stancekit.StanceModel;
import io.github.stancekit.calibration.CalibratedModel;
import io.github.stancekit.evidence.internal.article.Passage;
import io.github.stancekit.evidence.internal.article.RankedArticle;
import io.github.stancekit.evidence.internal.article.Relatedness;
import io.github.stancekit.internal.answers.Schemes;
import io.github.stancekit.internal.english.CueWord;
import io.github.stancekit.internal.limits.Batches;
import io.github.stancekit.internal.passages.PassageReader;
import io.github.stancekit.internal.passages.Places;
import io.github.stancekit.internal.reader.WholeTextModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gets an article's verdict from one pass of a model over its {@link Digest}, and then finds the
 * passages that decide it. The features here are part of a saved model's format.
 *
 * @param passages the most passages that are read for evidence; 0 leaves that to the reader
 */
public record DigestReader(StanceModel model, Pooling pooling, int passages) {
  private static final int READ_ALONE = 4;
  private static final int READ_AS_REPLIES = 9;
  private static final int MOST_RELEVANT = 12;
  private static final int MOST_SPANS = 5;
  private static final int LEAST_MARKED = 40;

  /** A digest, with what the verdict is pooled from. */
  public record Read(Digest digest, Map<String, Double> features) {}

  /**
   * A passage that may be evidence.
   *
   * @param alone the model's answer on it, if it was read with no other
   */
  public record Clue(Passage passage, Map<String, Double> features, @Nullable Distribution alone) {}

  public List<Read> read(List<RankedArticle> articles) {
    List<Digest> digests = articles.stream().map(Digest::of).toList();
    Answers answers = answers();
    answers.ask(digests.stream().map(Digest::query));
    return digests.stream().map(digest -> read(digest, answers.get(digest.query()))).toList();
  }

  public static Read read(Digest digest, Distribution answer) {
    return new Read(digest, features(digest, answer));
  }

  public Answers answers() {
    return new Answers(onePass());
  }

  /** Returns the model as it answers one passage, in four labels if it has those. */
  public StanceModel onePass() {
    StanceModel base = bare(model);
    return base instanceof PassageReader reader ? reader.inFourLabels() : base;
  }

  private static StanceModel bare(StanceModel model) {
    return WholeTextModel.onePass(model instanceof CalibratedModel scaled ? scaled.base() : model);
  }

  /** Tells whether a model was trained to read a digest. A temperature changes nothing in that. */
  public static boolean suits(StanceModel model) {
    return bare(model) instanceof PassageReader;
  }

  static String featureOf(Label label) {
    return "model_" + label.name();
  }

  private static Map<String, Double> features(Digest digest, Distribution given) {
    double[] answer = given.to(Pooling.SCHEME).toArray();
    RankedArticle article = digest.article();
    Map<String, Double> features = new HashMap<>();
    for (int k = 0; k < answer.length; k++) {
      features.put(featureOf(Pooling.SCHEME.get(k)), NamedWeights.log(answer[k]));
    }
    features.put("relatedness", NamedWeights.logOdds(Relatedness.of(article)));
    long hedged =
        digest.passages().stream().filter(p -> p.wording().cues.contains(CueWord.HEARSAY)).count();
    features.put("hearsay", Math.sqrt((double) hedged / digest.passages().size()));
    return features;
  }

  public Distribution stance(Read read) {
    return Distribution.of(Pooling.SCHEME, pooling.stance().probabilities(read.features));
  }

  /**
   * Asks which passages bear out each article's side. If the anchor does not, it only reports the
   * claim. Each other passage is then read as a reply to it, since "That is false." means nothing
   * alone.
   */
  public List<List<Clue>> clues(List<Digest> digests, List<Polarity> sides) {
    List<Integer> sided =
        IntStream.range(0, digests.size())
            .filter(i -> sides.get(i) != Polarity.NONE && passages != 1)
            .boxed()
            .toList();
    Answers answers = answers();
    answers.ask(sided.stream().map(digests::get).map(d -> d.query(List.of(d.anchor()))));
    Map<Integer, Map<Passage, List<Passage>>> plans = new TreeMap<>();
    for (int i : sided) {
      Digest digest = digests.get(i);
      Polarity ofAnchor = answers.get(digest.query(List.of(digest.anchor()))).top().polarity();
      plans.put(i, plan(digest, ofAnchor != sides.get(i)));
    }
    answers.ask(
        plans.entrySet().stream()
            .flatMap(
                plan -> plan.getValue().values().stream().map(digests.get(plan.getKey())::query)));
    return IntStream.range(0, digests.size())
        .mapToObj(
            i -> clues(digests.get(i), sides.get(i), plans.getOrDefault(i, Map.of()), answers))
        .toList();
  }

  /** Returns, for each passage to be read, what it is read in. */
  private Map<Passage, List<Passage>> plan(Digest digest, boolean asReplies) {
    Passage anchor = digest.anchor();
    Map<Passage, List<Passage>> plan = new LinkedHashMap<>(Map.of(anchor, List.of(anchor)));
    Stream.concat(
            asReplies
                ? digest.passages().stream()
                : digest.passages().stream()
                    .sorted(Comparator.comparingDouble(p -> -p.relevance())),
            passages > 0 ? digest.article().ranked.stream() : Stream.empty())
        .distinct()
        .filter(passage -> !passage.equals(anchor))
        .limit((passages > 0 ? passages : asReplies ? READ_AS_REPLIES : READ_ALONE) - 1)
        .forEach(
            passage -> plan.put(passage, asReplies ? List.of(anchor, passage) : List.of(passage)));
    return plan;
  }

  private static List<Clue> clues(
      Digest digest, Polarity side, Map<Passage, List<Passage>> plan, Answers answers) {
    RankedArticle article = digest.article();
    Set<Passage> candidates = new LinkedHashSet<>(digest.passages());
    candidates.addAll(plan.keySet());
    article.ranked.stream().limit(MOST_RELEVANT).forEach(candidates::add);
    double best =
        plan.values().stream()
            .mapToDouble(read -> answers.get(digest.query(read)).probability(side))
            .max()
            .orElse(0);
    List<Clue> clues = new ArrayList<>();
    for (Passage passage : candidates) {
      Map<String, Double> features = new HashMap<>();
      features.put("relevance", passage.relevance());
      features.put("behind_anchor", digest.anchor().relevance() - passage.relevance());
      features.put("position", (passage.index() + 1.0) / article.passages.size());
      features.put("log_passages", Math.log(article.passages.size()));
      features.put("log_numbers", Math.log1p(passage.wording().numbers));
      List<Passage> read = plan.get(passage);
      Distribution alone = null;
      if (read == null) {
        features.put("unread", 1.0);
      } else {
        Distribution answer = answers.get(digest.query(read));
        alone = read.size() == 1 ? answer : null;
        features.put("side", answer.probability(side));
        features.put("side_log_odds", NamedWeights.logOdds(answer.probability(side)));
        features.put("behind_surest", best - answer.probability(side));
        if (side == Polarity.AGAINST && passage.wording().cues.contains(CueWord.DENIAL)) {
          features.put("denial_side", answer.probability(side));
        }
        features.put("reply_side", alone == null ? answer.probability(side) : 0);
      }
      clues.add(new Clue(passage, features, alone));
    }
    return clues;
  }

  /** Gives each verdict the evidence that its digest has for it. */
  public List<Narrowing> withEvidence(List<Digest> digests, List<Prediction> verdicts) {
    List<List<Clue>> clues =
        clues(digests, verdicts.stream().map(verdict -> verdict.label().polarity()).toList());
    List<Narrowing> answers = new ArrayList<>();
    for (int i = 0; i < digests.size(); i++) {
      Prediction verdict = verdicts.get(i);
      answers.add(
          Narrowing.of(
              digests.get(i).article().query,
              verdict.withEvidence(evidence(digests.get(i), verdict.label(), clues.get(i))),
              clues.get(i)));
    }
    return answers;
  }

  /** A side always has its best passage, a comment at most its anchor, and "unrelated" none. */
  public List<EvidenceSpan> evidence(Digest digest, Label verdict, List<Clue> clues) {
    if (verdict.polarity() == Polarity.NONE) {
      Passage anchor = digest.anchor();
      return Schemes.isUnrelated(verdict) || anchor.likeness() < pooling.leastComment()
          ? List.of()
          : List.of(Places.scored(anchor.place(), Math.min(1, anchor.likeness())));
    }
    List<EvidenceSpan> spans =
        clues.stream()
            .map(
                c ->
                    Places.scored(
                        c.passage.place(), pooling.evidence().probabilities(c.features)[1]))
            .sorted(Comparator.comparingDouble(span -> -span.score()))
            .limit(MOST_SPANS)
            .toList();
    double least = Math.min(pooling.leastEvidence(), spans.get(0).score());
    return spans.stream().filter(span -> span.score() >= least).toList();
  }

  /** Refits the verdict, and the evidence if enough rows have gold evidence. */
  public Pooling fittedTo(List<Example> rows, List<Read> reads) {
    return withEvidenceOf(rows, reads.stream().map(Read::digest).toList(), i -> clue -> clue)
        .pooling
        .withStanceOf(rows, reads);
  }

  /**
   * Refits the evidence on the rows with gold evidence, if there are enough; {@code enrich} adds
   * features by row.
   */
  public DigestReader withEvidenceOf(
      List<Example> rows, List<Digest> digests, IntFunction<UnaryOperator<Clue>> enrich) {
    List<Integer> marked =
        IntStream.range(0, rows.size())
            .filter(i -> rows.get(i).label().polarity() != Polarity.NONE)
            .filter(i -> !rows.get(i).evidence().isEmpty())
            .boxed()
            .toList();
    if (marked.size() < LEAST_MARKED) {
      return this;
    }
    Iterator<List<Clue>> clues =
        Batches.map(
                marked.stream(),
                RankedArticle.BATCH,
                batch ->
                    clues(
                        batch.stream().map(digests::get).toList(),
                        batch.stream().map(i -> rows.get(i).label().polarity()).toList()))
            .iterator();
    Pooling fitted =
        pooling.withEvidenceOf(
            marked.stream().map(rows::get).toList(),
            marked.stream().map(i -> clues.next().stream().map(enrich.apply(i)).toList()).toList());
    List<Integer> comments =
        IntStream.range(0, rows.size())
            .filter(i -> rows.get(i).label().polarity() == Polarity.NONE)
            .filter(i -> !Schemes.isUnrelated(rows.get(i).label()))
            .boxed()
            .toList();
    return new DigestReader(
        model,
        fitted.withCommentsOf(
            comments.stream().map(rows::get).toList(),
            comments.stream().map(digests::get).toList()),
        passages);
  }
}
