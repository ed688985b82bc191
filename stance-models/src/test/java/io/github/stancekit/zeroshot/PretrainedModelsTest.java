package io.github.stancekit.zeroshot;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.Claim;
import io.github.stancekit.Document;
import io.github.stancekit.Encoder;
import io.github.stancekit.Frame;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import io.github.stancekit.models.Models;
import io.github.stancekit.serving.Serving;
import io.github.stancekit.testing.HubModels;
import io.github.stancekit.transformer.SentenceEncoder;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PretrainedModelsTest {
  @Test
  void theDefaultModelTellsTheThreeStancesApart() {
    List<String> texts =
        List.of(
            "Nuclear power is safe and clean, and we should build more of it.",
            "Nuclear power is dangerous, and every reactor should close.",
            "The bakery on the corner opens at seven.");
    try (StanceModel model = HubModels.load(ZeroShot::load)) {
      for (StanceObject target :
          List.of(
              Topic.of("nuclear power"),
              Claim.of("Nuclear power is safe."),
              Frame.of("We need more reactors because they are safe."))) {
        assertThat(texts.stream().map(text -> model.predict(text, target).label().name()))
            .as("%s", target)
            .containsExactly("favor", "against", "neutral");
      }
      assertThat(model.predict("\uD83D\uDE00 \uDC00 \0", Topic.of("caf\u00e9s")).truncated())
          .isFalse();
    }
  }

  @Test
  void theDefaultModelAnswersQuestionsAndRepliesAndTellsACommentFromAnUnrelatedText(
      @TempDir Path folder) {
    Topic nuclear = Topic.of("nuclear power");
    String ban = "Nuclear power must be banned.";
    String more = "We need more nuclear power.";
    Map<Query, String> expected = new LinkedHashMap<>();
    expected.put(Query.of(ban, Claim.of("Should we build more reactors?")), "refute");
    expected.put(Query.of("So glad that the ban on reactors passed!", nuclear), "refute");
    expected.put(Query.of("Parliament will debate nuclear power on Tuesday.", nuclear), "comment");
    expected.put(Query.of("The bakery on the corner opens at seven.", nuclear), "unrelated");
    expected.put(Query.of(more, Claim.of("Which source of power is best?")), "comment");
    expected.put(Query.of("!!! 100 ???", nuclear), "unrelated");
    Document yes = Document.of("Exactly, well said!");
    Document no = Document.of("That is complete nonsense.");
    expected.put(Query.of(yes.withContext(ban), nuclear), "refute");
    expected.put(Query.of(no.withContext(ban), nuclear), "support");
    expected.put(Query.of(yes.withContext(more), nuclear), "support");
    expected.put(Query.of(no.withContext(more), nuclear), "refute");
    List<Query> queries = List.copyOf(expected.keySet());
    Path file = folder.resolve("default.stance");
    try (StanceModel model =
        HubModels.load(ZeroShot.builder().scheme(LabelScheme.SUPPORT_REFUTE)::load)) {
      List<Prediction> answers = model.predict(queries);
      assertThat(answers.stream().map(answer -> answer.label().name()))
          .containsExactlyElementsOf(expected.values());
      model.save(file);
      try (StanceModel saved = StanceModel.load(file)) {
        assertThat(saved.predict(queries)).isEqualTo(answers);
      }
    }
    // It holds its own adapter and the multilingual one, and neither base.
    assertThat(file.toFile().length()).isLessThan(2 * 5_000_000);
  }

  @Test
  void theMultilingualModelReadsATextAndATargetInDifferentLanguages() {
    try (StanceModel model = HubModels.load(() -> Models.load("multilingual"))) {
      for (StanceObject target :
          List.of(Topic.of("nuclear power"), Claim.of("Faut-il construire des réacteurs ?"))) {
        assertThat(
                Stream.of(
                        "Kernkraft ist sauber und sicher, wir brauchen mehr davon.",
                        "La energía nuclear es un peligro y hay que cerrar las centrales.",
                        "La panetteria all'angolo apre alle sette.")
                    .map(text -> model.predict(text, target).label().name()))
            .containsExactly("favor", "against", "neutral");
      }
    }
  }

  @Test
  void aRepositorysOwnExportAgreesWithTheGraphWrittenHere() {
    List<String> texts =
        List.of(
            "Bike lanes make the street safer.",
            "Cycle paths reduce crashes.",
            "Soup is served hot.",
            "A long text. ".repeat(200));
    try (Encoder own = HubModels.load(SentenceEncoder::load);
        Encoder export =
            HubModels.load(
                () ->
                    SentenceEncoder.load(
                        "Xenova/all-MiniLM-L6-v2",
                        Serving.builder().onnxFile("onnx/model.onnx").build()))) {
      List<float[]> vectors = own.encode(texts);
      List<float[]> theirs = export.encode(texts);
      for (int i = 0; i < texts.size(); i++) {
        assertThat(dot(vectors.get(i), theirs.get(i))).isBetween(0.995, 1.0001);
      }
      assertThat(dot(vectors.get(0), vectors.get(1)))
          .isGreaterThan(dot(vectors.get(0), vectors.get(2)) + 0.3);
    }
  }

  private static double dot(float[] a, float[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }
}
