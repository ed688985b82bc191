package io.github.stancekit.evidence.internal.reading;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.Example;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.evidence.internal.article.Passage;
import io.github.stancekit.internal.files.ClassPath;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.passages.Places;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The fitted weights that turn a model's answers on a {@link Digest} into a verdict and evidence.
 *
 * @param stance gives support, refute, comment and unrelated from {@link DigestReader.Read}
 * @param evidence gives the probability that a {@link DigestReader.Clue} is evidence
 * @param leastEvidence the probability from which a passage is listed after the best one
 * @param leastComment the likeness to the claim from which a passage is a comment's evidence
 */
public record Pooling(
    NamedWeights stance, NamedWeights evidence, double leastEvidence, double leastComment) {
  public static final LabelScheme SCHEME = LabelScheme.SUPPORT_REFUTE;

  private static final String ENTRY = "pooling.json";
  private static final int THRESHOLDS = 20;

  /** Returns the weights for the default model, which the benchmark {@code PoolingFit} writes. */
  public static Pooling usual() {
    return ClassPath.bundled(
        Pooling.class.getResourceAsStream(ENTRY),
        "stance-models",
        in -> parse(in.readAllBytes()).orElseThrow());
  }

  public static Pooling read(ModelReader in) {
    return parse(in.bytes(ENTRY)).orElseThrow(() -> in.corrupt("its pooling weights are unusable"));
  }

  private static Optional<Pooling> parse(byte[] json) {
    JsonNode root = Json.parse(new String(json, UTF_8), ENTRY);
    double leastEvidence = root.path("least_evidence").asDouble();
    double leastComment = root.path("least_comment").asDouble();
    return NamedWeights.read(root.path("stance"), SCHEME.size())
        .flatMap(
            stance ->
                NamedWeights.read(root.path("evidence"), 2)
                    .map(evidence -> new Pooling(stance, evidence, leastEvidence, leastComment)));
  }

  public void write(ModelWriter out) {
    out.bytes(ENTRY, json().getBytes(UTF_8));
  }

  public String json() {
    Map<String, Object> fields =
        Map.of(
            "stance",
            stance.byFeature(),
            "evidence",
            evidence.byFeature(),
            "least_evidence",
            leastEvidence,
            "least_comment",
            leastComment);
    return Json.write(new TreeMap<>(fields));
  }

  /** Takes the verdict as a model gives it, for one that was trained on the user's own digests. */
  public Pooling withPlainStance() {
    Map<String, List<Double>> weights = new LinkedHashMap<>();
    weights.put(NamedWeights.BIAS, Collections.nCopies(SCHEME.size(), 0.0));
    for (Label label : SCHEME.labels()) {
      weights.put(
          DigestReader.featureOf(label),
          SCHEME.labels().stream().map(other -> other.equals(label) ? 1.0 : 0.0).toList());
    }
    return new Pooling(new NamedWeights(weights), evidence, leastEvidence, leastComment);
  }

  /** Refits the verdict's weights, on rows whose labels are in {@link #SCHEME}. */
  public Pooling withStanceOf(List<Example> rows, List<DigestReader.Read> reads) {
    return new Pooling(
        NamedWeights.fit(
            reads.stream().map(DigestReader.Read::features).toList(),
            rows.stream()
                .map(
                    e ->
                        Arrays.stream(e.distribution().toArray())
                            .map(p -> p * e.weight())
                            .toArray())
                .toList()),
        evidence,
        leastEvidence,
        leastComment);
  }

  /** One passage's score, and whether it is gold evidence. */
  private record Marked(double score, boolean gold, double weight) {
    static Marked of(Example row, Passage passage, double score) {
      return new Marked(score, isGold(row, passage), row.weight());
    }
  }

  private static boolean isGold(Example row, Passage passage) {
    return row.evidence().stream().anyMatch(gold -> Places.matches(passage.place(), gold));
  }

  /** Refits the evidence's weights, on rows that have a side and gold evidence. */
  public Pooling withEvidenceOf(List<Example> rows, List<List<DigestReader.Clue>> clues) {
    List<Map<String, Double>> features = new ArrayList<>();
    List<double[]> labels = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      for (DigestReader.Clue clue : clues.get(i)) {
        double[] label = new double[2];
        label[isGold(rows.get(i), clue.passage()) ? 1 : 0] = rows.get(i).weight();
        features.add(clue.features());
        labels.add(label);
      }
    }
    NamedWeights fitted = NamedWeights.fit(features, labels);
    List<Marked> marked = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      for (DigestReader.Clue clue : clues.get(i)) {
        marked.add(
            Marked.of(rows.get(i), clue.passage(), fitted.probabilities(clue.features())[1]));
      }
    }
    return new Pooling(stance, fitted, bestThreshold(marked), leastComment);
  }

  /** Refits when a comment has evidence, on rows that take no side. */
  Pooling withCommentsOf(List<Example> rows, List<Digest> digests) {
    List<Marked> marked = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      Passage anchor = digests.get(i).anchor();
      marked.add(Marked.of(rows.get(i), anchor, anchor.likeness()));
    }
    return new Pooling(stance, evidence, leastEvidence, bestThreshold(marked));
  }

  /** Picks the threshold with the best F1, and of equals the highest. */
  private static double bestThreshold(List<Marked> marked) {
    double best = 1;
    for (int step = THRESHOLDS - 1; step > 0; step--) {
      double threshold = (double) step / THRESHOLDS;
      best = f1(marked, threshold) > f1(marked, best) ? threshold : best;
    }
    return best;
  }

  private static double f1(List<Marked> marked, double threshold) {
    double right = 0;
    double either = 0;
    for (Marked each : marked) {
      boolean chosen = each.score >= threshold;
      right += chosen && each.gold ? each.weight : 0;
      either += (chosen ? each.weight : 0) + (each.gold ? each.weight : 0);
    }
    return right == 0 ? 0 : 2 * right / either;
  }
}
