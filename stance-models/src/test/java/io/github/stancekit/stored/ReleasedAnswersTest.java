package io.github.stancekit.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.Claim;
import io.github.stancekit.Frame;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.models.Models;
import io.github.stancekit.serving.Precision;
import io.github.stancekit.serving.Serving;
import io.github.stancekit.testing.HubModels;
import io.github.stancekit.testing.SharedData;
import io.github.stancekit.zeroshot.ZeroShot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A model that a user named, worded or saved with a release keeps its unrounded answers. */
class ReleasedAnswersTest {
  private static final Path FOLDER = SharedData.root().resolve("stance-models/src/test/resources");
  private static final String EXPECTED = "released-fp32.json";
  private static final Serving FLOATS = Serving.builder().precision(Precision.FP32).build();
  private static final Topic LANES = Topic.of("bike lanes");
  private static final List<String> TEXTS =
      List.of(
          "We love the bike lanes. They are safe.",
          "What a waste of money, and bad for shops.",
          "The council meets today.");

  static List<String> models() {
    return List.of(
        "MoritzLaurer/deberta-v3-base-zeroshot-v2.0",
        "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
        "worded",
        "release-0.1/saved.stance",
        "release-0.1/evidence.stance",
        "release-0.1/evidence-tiny.stance",
        "format-1/adapter.stance",
        "format-1/blended-evidence.stance",
        "format-1/sentence.stance",
        "format-1/transformer.stance",
        "format-1/zero-shot.stance");
  }

  private static StanceModel open(String name) {
    if (name.equals("worded")) {
      return ZeroShot.builder()
          .wording(StanceObject.Type.TOPIC, "The speaker wants {}.", "The speaker hates {}.")
          .noStanceBias(0.5)
          .serving(FLOATS)
          .load();
    }
    return Models.load(name.endsWith(".stance") ? FOLDER.resolve(name).toString() : name, FLOATS);
  }

  private static List<Prediction> answers(StanceModel model) {
    List<StanceObject> targets =
        model.fixedTarget().isPresent()
            ? List.of(LANES)
            : List.of(
                LANES,
                Claim.of("Bike lanes are safe."),
                Claim.of("The city should build bike lanes."),
                Frame.of("Bike lanes hurt shops because drivers cannot park."));
    return model.predict(
        targets.stream().flatMap(to -> TEXTS.stream().map(text -> Query.of(text, to))).toList());
  }

  @ParameterizedTest
  @MethodSource("models")
  void givesTheReleasedProbabilities(String name) throws IOException {
    JsonNode expected = Json.parse(Files.readString(FOLDER.resolve(EXPECTED)), EXPECTED).path(name);
    try (StanceModel model = HubModels.load(() -> open(name))) {
      List<Prediction> answers = answers(model);
      assertThat(answers).hasSize(expected.size());
      for (int row = 0; row < answers.size(); row++) {
        assertThat(answers.get(row).distribution().toArray())
            .containsExactly(
                Json.mapper().convertValue(expected.get(row), double[].class), within(0.001));
      }
    }
  }

  /** Wrote the expected answers, with the jars of commit b524d9f. They are never rewritten. */
  public static void main(String[] args) throws IOException {
    Map<String, Object> expected = new TreeMap<>();
    for (String name : models()) {
      try (StanceModel model = open(name)) {
        expected.put(
            name, answers(model).stream().map(p -> p.distribution().toMap().values()).toList());
      }
    }
    Files.writeString(
        Path.of(args[0], EXPECTED),
        Json.mapper().writerWithDefaultPrettyPrinter().writeValueAsString(expected) + "\n");
  }
}
