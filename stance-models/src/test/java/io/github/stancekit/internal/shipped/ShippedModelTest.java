package io.github.stancekit.internal.shipped;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.Claim;
import io.github.stancekit.Document;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.evidence.PassageModel;
import io.github.stancekit.internal.adapter.AdapterFile;
import io.github.stancekit.models.Models;
import io.github.stancekit.testing.HubModels;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The default model, on clear cases that are long, foreign or numeric. */
class ShippedModelTest {
  private static final Topic LANES = Topic.of("bike lanes");
  private static final Topic SANCTIONS = Topic.of("sanctions");
  private static final String MINUTES =
      "The meeting began at seven in the town hall and the minutes were read by the clerk. "
          .repeat(60);
  private static final String OPPOSED = "Bike lanes are a disaster and must be removed now.";
  private static final String RUSSIAN = "Велодорожки — это катастрофа, их надо немедленно убрать.";
  private static final String SPEECH =
      """
      I congratulate the President on his election and wish him every success.
      Our small nation has doubled the number of children in secondary school in ten years.
      The rising sea eats our coast, and the promised climate finance has not arrived.
      We support the reform of the Security Council, so that it reflects today's world.
      We thank the doctors and nurses who carried us through the pandemic.
      %s
      Our farmers need fair prices and better roads to reach their markets.
      We welcome the new treaty on the high seas and will ratify it this year.
      Women now hold four in ten seats of our parliament.
      Together we can and we will build a just and peaceful world.
      """;

  private static StanceModel model;

  @BeforeAll
  static void open() {
    model = HubModels.load(() -> Models.load("default"));
  }

  @AfterAll
  static void close() {
    if (model != null) {
      model.close();
    }
  }

  private static Query speech(String sentence) {
    return Query.of(SPEECH.formatted(sentence), SANCTIONS);
  }

  @Test
  void eachKindOfRowGetsItsSideAndEvidenceKeepsIt() {
    List<Query> queries =
        List.of(
            Query.of(MINUTES + "\n" + OPPOSED, LANES),
            Query.of(
                MINUTES + "\nI hate the new cycle paths, and I want them all ripped out.", LANES),
            Query.of(Document.of("Exactly right.").withContext(MINUTES + OPPOSED), LANES),
            Query.of(RUSSIAN, LANES),
            speech("For decades our people have lived under oppressive and criminal sanctions."),
            Query.of(
                "Turnout in the three wards was 62%, 45% and 68.5%.",
                Claim.of("Turnout was above 60% in every ward.")),
            Query.of(
                MINUTES + "The pier reopened in spring. " + MINUTES,
                Claim.of("The pier reopened in spring.")),
            Query.of(MINUTES, LANES));
    assertThat(model.predict(queries))
        .noneMatch(Prediction::truncated)
        .extracting(answer -> answer.label().name())
        .containsExactly(
            "against", "against", "against", "against", "against", "against", "favor", "neutral");
    List<Prediction> explained = PassageModel.of(model).predict(queries);
    assertThat(explained)
        .extracting(answer -> answer.label().name())
        .containsExactly(
            "refute", "refute", "refute", "refute", "refute", "refute", "support", "unrelated");
    assertThat(OPPOSED).contains(explained.get(0).evidence().get(0).text());
    assertThat(explained.get(5).evidence().get(0).text()).contains("45%");
  }

  @Test
  void aSpeechThatNeverComesToTheTopicIsUnrelated() {
    Query query = speech("The invasion is illegal, and its crimes must be punished.");
    assertThat(PassageModel.of(model).predict(query).label().name()).isEqualTo("unrelated");
    Query longer = Query.of(MINUTES + "\n" + query.document().text(), SANCTIONS);
    assertThat(model.predict(longer).label().name()).isEqualTo("neutral");
  }

  @Test
  void aSpeechLeansOnItsOwnMotionAndOnNoOther() {
    String speech =
        "My county has lost two hundred officers since the last settlement, and three stations have shut. "
            + "I wrote to the Minister in the autumn, and I am still waiting for his reply. Will he tell "
            + "the House how a force is to keep people safe on a grant that shrinks every year? The formula is unfair.";
    Claim grant = Claim.of("That the Police Grant Report for the coming year be approved.");
    Claim whales = Claim.of("That this House calls for a ban on the hunting of whales.");
    assertThat(model.predict(speech, grant).label().name()).isEqualTo("against");
    assertThat(model.predict(speech, whales).label().name()).isEqualTo("neutral");
  }

  @Test
  void aSavedCopyAnswersAlikeAndCanBeTrainedFurther(@TempDir Path folder) {
    Path file = folder.resolve("copy.stance");
    model.save(file);
    assertThat(AdapterFile.read(file).card().scheme()).isEqualTo(model.scheme());
    List<Query> queries = List.of(Query.of(MINUTES + OPPOSED, LANES), Query.of(RUSSIAN, LANES));
    try (StanceModel copy = StanceModel.load(file)) {
      assertThat(copy.predict(queries)).isEqualTo(model.predict(queries));
    }
  }
}
