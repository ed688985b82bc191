package io.github.stancekit.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.Claim;
import io.github.stancekit.Dataset;
import io.github.stancekit.Frame;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import io.github.stancekit.evidence.EvidenceTrainer;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.models.Models;
import io.github.stancekit.testing.HubModels;
import io.github.stancekit.testing.SharedData;
import io.github.stancekit.testing.TinyTransformer;
import io.github.stancekit.zeroshot.ZeroShot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A model that a user named, worded or saved with the first release gives that one's answers. */
class ReleasedAnswersTest {
  private static final Path FOLDER =
      SharedData.root().resolve("stance-models/src/test/resources/release-0.1");
  private static final List<String> MODELS =
      List.of("named", "named-contradiction", "worded", "saved", "evidence", "evidence-tiny");
  private static final Topic LANES = Topic.of("bike lanes");
  private static final List<String> TEXTS =
      List.of(
          "We love the bike lanes. They are safe.",
          "What a waste of money, and bad for shops.",
          "The council meets today.");

  private static StanceModel open(String name, Path folder) {
    return switch (name) {
      case "named" -> Models.load("MoritzLaurer/deberta-v3-base-zeroshot-v2.0");
      case "named-contradiction" -> Models.load("MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli");
      case "worded" ->
          ZeroShot.builder()
              .wording(StanceObject.Type.TOPIC, "The speaker wants {}.", "The speaker hates {}.")
              .noStanceBias(0.5)
              .load();
      default -> StanceModel.load(folder.resolve(name + ".stance"));
    };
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
  @ValueSource(
      strings = {"named", "named-contradiction", "worded", "saved", "evidence", "evidence-tiny"})
  void givesTheReleasedProbabilities(String name) throws IOException {
    JsonNode expected =
        Json.parse(Files.readString(FOLDER.resolve("expected.json")), "expected.json").path(name);
    try (StanceModel model = HubModels.load(() -> open(name, FOLDER))) {
      List<Prediction> answers = answers(model);
      assertThat(answers).hasSize(expected.size());
      for (int row = 0; row < answers.size(); row++) {
        // Eight-bit products round differently on another processor.
        assertThat(answers.get(row).distribution().toArray())
            .containsExactly(
                Json.mapper().convertValue(expected.get(row), double[].class), within(0.03));
      }
    }
  }

  /** Wrote the folder, with the jars of commit 8d85aab. It is never rewritten. */
  public static void main(String[] args) throws IOException {
    Path out = Files.createDirectory(Path.of(args[0]));
    Dataset data = Dataset.read(SharedData.root().resolve("examples/samples/bike-lanes.csv"));
    Path tiny = TinyTransformer.write(Path.of("target/tiny"), "bert", TinyTransformer.ENTAILMENT);
    EvidenceTrainer.Builder evidence = EvidenceTrainer.builder().hiddenUnits(4).epochs(20);
    Map.of(
            "saved", ZeroShot.load(),
            "evidence", evidence.build().train(data),
            "evidence-tiny", evidence.base(tiny.toString()).withoutReader().build().train(data))
        .forEach((name, model) -> model.save(out.resolve(name + ".stance")));
    Map<String, Object> expected = new TreeMap<>();
    for (String name : MODELS) {
      try (StanceModel model = open(name, out)) {
        expected.put(
            name, answers(model).stream().map(p -> p.distribution().toMap().values()).toList());
      }
    }
    Files.writeString(
        out.resolve("expected.json"),
        Json.mapper().writerWithDefaultPrettyPrinter().writeValueAsString(expected) + "\n");
  }
}
