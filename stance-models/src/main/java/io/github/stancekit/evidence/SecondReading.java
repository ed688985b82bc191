package io.github.stancekit.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Example;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.evidence.internal.article.RankedArticle;
import io.github.stancekit.evidence.internal.article.Wordings;
import io.github.stancekit.evidence.internal.joint.Lesson;
import io.github.stancekit.evidence.internal.reading.Digest;
import io.github.stancekit.evidence.internal.reading.DigestReader;
import io.github.stancekit.evidence.internal.reading.NamedWeights;
import io.github.stancekit.evidence.internal.reading.Pooling;
import io.github.stancekit.internal.answers.Schemes;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.limits.Batches;
import io.github.stancekit.internal.passages.Places;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The second stage of a trained model. A stance model reads each article that the joint network
 * finds related, and the two answers are blended.
 */
record SecondReading(DigestReader reader, NamedWeights blend) {
  /** The most training rows that the stance model reads, which bounds the time of training. */
  private static final int MOST_READ = 500;

  private static final int LEAST_TO_FIT = 100;

  /** From this probability of "unrelated", the joint network's answer stands. */
  private static final double SURELY_UNRELATED = 0.95;

  private static final String ENTRY = "blend.json";

  /** A training row, with the answer of a network that did not train on it. */
  record HeldOut(Example example, Lesson lesson, Prediction joint) {}

  static boolean worthReading(Prediction joint) {
    return !Schemes.isUnrelated(joint.label()) || joint.confidence() < SURELY_UNRELATED;
  }

  /** Fits the blend, and with gold evidence the ranking of passages, on a seeded sample. */
  static SecondReading fit(
      StanceModel model,
      Wordings wordings,
      List<HeldOut> heldOut,
      Dataset data,
      EvidenceSettings options) {
    Pooling usual = Pooling.usual();
    DigestReader reader =
        new DigestReader(model, options.adaptingArticles > 0 ? usual.withPlainStance() : usual, 0);
    List<HeldOut> all = heldOut.stream().filter(r -> worthReading(r.joint)).toList();
    if (all.size() < LEAST_TO_FIT) {
      return new SecondReading(
          reader, unfitted(data.scheme(), Math.min(0.5, 0.5 * data.size() / LEAST_TO_FIT)));
    }
    List<HeldOut> rows = evenly(all, row -> row.example.label(), MOST_READ, options.seed);
    Map<Label, Long> available = counts(all);
    Map<Label, Long> drawn = counts(rows);
    List<double[]> labels = new ArrayList<>();
    for (HeldOut row : rows) {
      Label label = row.example.label();
      double weight =
          (double) available.getOrDefault(label, 0L)
              / drawn.getOrDefault(label, 1L)
              * rows.size()
              / all.size();
      labels.add(Arrays.stream(row.lesson.labels).map(share -> share * weight).toArray());
    }
    List<Digest> digests = new ArrayList<>();
    List<Map<String, Double>> features = new ArrayList<>();
    Batches.map(
            rows.stream().map(row -> row.example.query()),
            RankedArticle.BATCH,
            batch -> reader.read(RankedArticle.of(batch, Candidates.sentences()::of, wordings)))
        .forEachOrdered(
            read -> {
              features.add(features(reader.stance(read), rows.get(digests.size()).joint));
              digests.add(read.digest());
              options.progress.update("reading digests", digests.size(), rows.size());
            });
    return new SecondReading(
        options.supervision == Supervision.JOINT
            ? reader.withEvidenceOf(
                rows.stream().map(HeldOut::example).toList(),
                digests,
                i -> withAlpha(rows.get(i).joint))
            : reader,
        NamedWeights.fit(features, labels));
  }

  /** Takes a row of each label in turn, so that a rare label has enough to be fitted on. */
  static <T> List<T> evenly(List<T> rows, Function<T, Label> label, int most, long seed) {
    List<T> all = new ArrayList<>(rows);
    Collections.shuffle(all, new Random(seed));
    Map<Label, Integer> seen = new HashMap<>();
    int[] turns = all.stream().mapToInt(r -> seen.merge(label.apply(r), 1, Integer::sum)).toArray();
    return IntStream.range(0, turns.length)
        .boxed()
        .sorted(Comparator.comparingInt(i -> turns[i]))
        .limit(most)
        .map(all::get)
        .toList();
  }

  private static Map<Label, Long> counts(List<HeldOut> rows) {
    return rows.stream()
        .collect(Collectors.groupingBy(row -> row.example.label(), Collectors.counting()));
  }

  /** With too few rows to fit on, the two answers are multiplied, the network's with this power. */
  private static NamedWeights unfitted(LabelScheme scheme, double ofJoint) {
    Map<String, List<Double>> weights = new LinkedHashMap<>();
    weights.put(NamedWeights.BIAS, Collections.nCopies(scheme.size(), 0.0));
    for (int k = 0; k < scheme.size(); k++) {
      for (boolean joint : List.of(true, false)) {
        List<Double> own = new ArrayList<>(Collections.nCopies(scheme.size(), 0.0));
        own.set(k, joint ? ofJoint : 1 - ofJoint);
        weights.put((joint ? "joint_" : "reader_") + k, own);
      }
    }
    return new NamedWeights(weights);
  }

  private static Map<String, Double> features(Distribution read, Prediction joint) {
    LabelScheme scheme = joint.distribution().scheme();
    boolean tellsUnrelated = scheme.labels().stream().anyMatch(Schemes::isUnrelated);
    Map<String, Double> features = new HashMap<>();
    for (int k = 0; k < scheme.size(); k++) {
      Label label = scheme.get(k);
      double probability =
          tellsUnrelated
              ? read.probability(Pooling.SCHEME.find(label).orElseThrow())
              : read.probability(label.polarity());
      features.put("reader_" + k, NamedWeights.log(probability));
      features.put("joint_" + k, NamedWeights.log(joint.distribution().probability(k)));
    }
    return features;
  }

  /** Adds the joint network's evidence score to a passage's features. */
  private static UnaryOperator<DigestReader.Clue> withAlpha(Prediction joint) {
    return clue -> {
      double alpha =
          joint.evidence().stream()
              .filter(span -> Places.overlap(span, clue.passage().place()))
              .mapToDouble(EvidenceSpan::score)
              .max()
              .orElse(0);
      Map<String, Double> features = new HashMap<>(clue.features());
      features.put("alpha_log_odds", NamedWeights.logOdds(alpha));
      return new DigestReader.Clue(clue.passage(), features, clue.alone());
    };
  }

  /**
   * Answers queries that are {@link #worthReading}, given each candidate's score by the network.
   */
  List<Prediction> predict(List<Query> queries, List<Prediction> joint, Wordings wordings) {
    List<DigestReader.Read> reads =
        reader.read(RankedArticle.of(queries, Candidates.sentences()::of, wordings));
    List<Digest> digests = reads.stream().map(DigestReader.Read::digest).toList();
    List<Distribution> stances =
        IntStream.range(0, reads.size())
            .mapToObj(
                i ->
                    Distribution.of(
                        joint.get(i).distribution().scheme(),
                        blend.probabilities(features(reader.stance(reads.get(i)), joint.get(i)))))
            .toList();
    List<List<DigestReader.Clue>> clues =
        reader.clues(digests, stances.stream().map(stance -> stance.top().polarity()).toList());
    return IntStream.range(0, reads.size())
        .mapToObj(
            i ->
                Prediction.of(stances.get(i))
                    .withEvidence(
                        reader.evidence(
                            digests.get(i),
                            stances.get(i).top(),
                            clues.get(i).stream().map(withAlpha(joint.get(i))).toList())))
        .toList();
  }

  void write(ModelWriter out) {
    reader.pooling().write(out);
    out.bytes(ENTRY, Json.write(blend.byFeature()).getBytes(UTF_8));
    out.part("reader").model(reader.model());
  }

  static SecondReading read(ModelReader in, int labels, Owned owned) {
    NamedWeights blend =
        NamedWeights.read(Json.parse(new String(in.bytes(ENTRY), UTF_8), ENTRY), labels)
            .orElseThrow(() -> in.corrupt("its blending weights are unusable"));
    Pooling pooling = Pooling.read(in);
    return new SecondReading(
        new DigestReader(owned.add(in.part("reader").model()), pooling, 0), blend);
  }
}
