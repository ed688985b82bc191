package io.github.stancekit.taxonomy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.Distribution;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.StanceObject;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.testing.SharedData;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulesTest {
  @ParameterizedTest
  @CsvSource({
    "bells, accept, accept bells -> accept Noise-Pro -> reject topic",
    "bells, reject, reject bells -> reject Noise-Pro -> accept topic",
    "rubber, accept, accept rubber -> accept Noise-Con -> accept topic",
    "dust, accept, accept dust -> reject Air-Pro -> reject topic",
    "bells, no stance, no stance bells -> no stance Noise-Pro -> no stance topic",
    "unsure, accept, accept unsure -> no stance Noise-Pro -> no stance topic"
  })
  void carriesAStanceAlongItsPath(String frame, String label, String path) {
    InferredStance topic = Debate.TAXONOMY.fromFrames(Map.of(frame, Debate.certain(label))).topic();
    assertThat(topic.paths()).singleElement().hasToString(path);
    assertThat(path).endsWith(topic.label() + " topic");
  }

  @Test
  void anIrrelevantFrameAddsNothing() {
    Inference inference =
        Debate.TAXONOMY.fromFrames(Map.of("bells", Debate.certain("Not Relevant")));
    assertThat(inference.relevant()).isFalse();
    assertThat(inference.claims()).isEmpty();
    assertThat(inference.topic().label().name()).isEqualTo("no stance");
  }

  @Test
  void claimsCarryToTheTopicByIdOrText() {
    assertThat(
            Debate.TAXONOMY
                .fromClaims(Map.of("trams are QUIET", Debate.certain("reject")))
                .topic()
                .paths())
        .singleElement()
        .hasToString("reject Noise-Con -> reject topic");
  }

  @Test
  void opposedPathsAreAConflictAndCancel() {
    Inference two =
        Debate.TAXONOMY.fromFrames(
            Map.of("bells", Debate.certain("accept"), "screech", Debate.certain("reject")));
    assertThat(two.claims().get("Noise-Pro").conflict()).isTrue();
    assertThat(two.topic().distribution().toArray()).containsExactly(0.5, 0.5, 0);
    assertThat(two.topic().label().name()).isEqualTo("no stance");
    assertThat(
            Debate.TAXONOMY
                .fromFrames(Map.of("mixed", Debate.certain("accept")))
                .topic()
                .conflict())
        .isTrue();
  }

  @Test
  void poolsByTheStatedFormula() {
    LabelScheme scheme = LabelScheme.ACCEPT_REJECT;
    Inference inference =
        Debate.TAXONOMY.fromFrames(
            Map.of(
                "bells",
                Distribution.of(scheme, 0.6, 0, 0.4),
                "screech",
                Distribution.of(scheme, 0.5, 0.2, 0.3)));
    assertThat(inference.claims().get("Noise-Pro").distribution().toArray())
        .containsExactly(new double[] {0.88 * 11 / 13, 0.88 * 2 / 13, 0.12}, within(1e-12));
  }

  @Test
  void everyAnswerAgreesWithItsPaths() {
    Random random = new Random(4);
    for (int round = 0; round < 2000; round++) {
      List<Contribution> votes = new ArrayList<>();
      for (String id : Debate.TAXONOMY.frames().keySet()) {
        Distribution answer =
            Distribution.of(
                FrameLabels.SCHEME,
                random.nextDouble(),
                random.nextDouble(),
                random.nextDouble(3),
                0.2);
        votes.add(Contribution.of(id, answer).weighed(random.nextDouble()));
      }
      Inference inference = Rules.carry(Debate.TAXONOMY, StanceObject.Type.FRAME, votes, null);
      List<InferredStance> stances = new ArrayList<>(inference.claims().values());
      stances.add(inference.topic());
      for (InferredStance stance : stances) {
        List<Label> ends = stance.paths().stream().map(InferencePath::label).toList();
        if (stance.label().polarity() != Polarity.NONE) {
          assertThat(ends.get(0)).isEqualTo(stance.label());
        } else if (!stance.conflict()) {
          assertThat(ends).allMatch(stance.label()::equals);
        }
      }
    }
  }

  @Test
  void theOrderOfFramesChangesNothing() {
    Random random = new Random(3);
    for (int round = 0; round < 100; round++) {
      List<Map.Entry<String, Distribution>> stances = new ArrayList<>();
      Debate.TAXONOMY
          .frames()
          .keySet()
          .forEach(
              id ->
                  stances.add(
                      Map.entry(
                          id, Distribution.of(FrameLabels.SCHEME, random.doubles(4).toArray()))));
      Set<Object> results = new HashSet<>();
      for (int order = 0; order < 4; order++) {
        Collections.shuffle(stances, random);
        Map<String, Distribution> ordered = new LinkedHashMap<>();
        stances.forEach(stance -> ordered.put(stance.getKey(), stance.getValue()));
        InferredStance topic = Debate.TAXONOMY.fromFrames(ordered).topic();
        results.add(List.of(topic.distribution(), topic.conflict(), topic.paths().toString()));
      }
      assertThat(results).hasSize(1);
    }
  }

  @Test
  void reproducesCoVaxFramesWhereFramesAgree() {
    Taxonomy taxonomy = Taxonomy.read(SharedData.path("covaxframes"));
    assertThat(taxonomy.toString()).endsWith("7 aspects, 14 claims and 113 frames");
    List<Boolean> right = new ArrayList<>();
    try (Table posts = Table.open(SharedData.path("covaxframes/test.jsonl"))) {
      for (Row post : posts) {
        Inference inference = FrameLabels.infer(taxonomy, post, "labels");
        JsonNode claims = Json.parse(post.get("claim_labels"), "claims");
        assertThat(claims.fieldNames())
            .toIterable()
            .containsExactlyInAnyOrderElementsOf(inference.claims().keySet());
        inference.claims().forEach((id, stance) -> check(stance, claims.path(id), right));
        check(inference.topic(), Json.parse(post.get("target_labels"), "topic").path("0"), right);
      }
    }
    assertThat(right).hasSizeGreaterThan(3000).containsOnly(true);
  }

  private static void check(InferredStance stance, JsonNode gold, List<Boolean> right) {
    if (stance.paths().stream().map(InferencePath::label).distinct().count() == 1) {
      right.add(stance.label().name().equalsIgnoreCase(gold.asText()));
    }
  }
}
