package io.github.stancekit.internal.shipped;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.Distribution;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.evidence.internal.reading.NamedWeights;
import io.github.stancekit.internal.files.ClassPath;
import io.github.stancekit.internal.files.Json;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The fitted part of an {@link EnglishReading}, which the benchmark {@code PoolingFit} writes.
 *
 * @param claims gives support, refute, comment and unrelated from a digest's features
 */
public record ReadingWeights(NamedWeights claims, Leaning motions) {
  static final String ENTRY = "reading.json";

  private static final String ODDS = "motion_odds";
  private static final String UNRELATED = "motion_most_unrelated";
  private static final LabelScheme FOUR = LabelScheme.SUPPORT_REFUTE;

  public static ReadingWeights usual() {
    return ClassPath.bundled(
        ReadingWeights.class.getResourceAsStream(ENTRY),
        "stance-models",
        in -> parse(in.readAllBytes()).orElseThrow());
  }

  static Optional<ReadingWeights> parse(byte[] json) {
    JsonNode root = Json.parse(new String(json, UTF_8), ENTRY);
    Leaning motions = new Leaning(root.path(ODDS).asDouble(1), root.path(UNRELATED).asDouble(0));
    return NamedWeights.read(root.path("claims"), FOUR.size())
        .filter(claims -> motions.odds() > 0 && motions.odds() <= 1)
        .map(claims -> new ReadingWeights(claims, motions));
  }

  public String json() {
    return Json.write(
        new TreeMap<>(
            Map.of(
                "claims",
                claims.byFeature(),
                ODDS,
                motions.odds(),
                UNRELATED,
                motions.mostUnrelated())));
  }

  public Distribution verdict(Map<String, Double> features) {
    return Distribution.of(FOUR, claims.probabilities(features));
  }
}
