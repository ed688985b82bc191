package io.github.stancekit.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.Claim;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Prediction;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Readers that commit b524d9f saved, with the verdicts and evidence that it gave on articles. */
class SavedReadersTest {
  private static final Path RESOURCES =
      SharedData.root().resolve("stance-models/src/test/resources");
  private static final String FILLER = repeated("Shop number %d opened to a small crowd. ", 120);
  private static final List<String> TEXTS =
      List.of(
          "After a long evening of talks, Alder confirmed the merger, and everyone went home.",
          "A post says Alder plans a merger. That is false. " + FILLER,
          FILLER + "\n\nAlder reportedly weighs a merger.",
          "Lunch was late.",
          FILLER + "We love the bike lanes. They are safe.",
          repeated("Alder weighs bike lanes and a merger in town number %d. ", 40));

  private static String repeated(String sentence, int times) {
    return IntStream.range(0, times).mapToObj(sentence::formatted).collect(Collectors.joining());
  }

  static Stream<Map.Entry<String, JsonNode>> saved() throws IOException {
    return Json.parse(
        Files.readString(RESOURCES.resolve("saved-readers/expected.json")), "expected")
        .properties()
        .stream();
  }

  @ParameterizedTest
  @MethodSource("saved")
  void keepsItsAnswers(Map.Entry<String, JsonNode> saved) {
    // These hold a tiny transformer, whose eight-bit products may round another way.
    boolean rounds = saved.getKey().matches(".*(limited|blended).*");
    try (StanceModel model = StanceModel.load(RESOURCES.resolve(saved.getKey()))) {
      for (int row = 0; row < TEXTS.size(); row++) {
        JsonNode expected = saved.getValue().get(row);
        Prediction answer =
            model.predict(
                TEXTS.get(row), model.fixedTarget().orElse(Claim.of("Alder plans a merger.")));
        assertThat(answer.distribution().toArray())
            .containsExactly(
                Json.mapper().convertValue(expected.get("probabilities"), double[].class),
                within(rounds ? 0.04 : 1e-5));
        if (!rounds) {
          assertThat(answer.evidence().stream().mapToInt(EvidenceSpan::start).toArray())
              .containsExactly(Json.mapper().convertValue(expected.get("starts"), int[].class));
        }
      }
    }
  }
}
