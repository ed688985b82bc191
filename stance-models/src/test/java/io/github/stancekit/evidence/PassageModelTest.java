package io.github.stancekit.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.Claim;
import io.github.stancekit.Dataset;
import io.github.stancekit.Document;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.zeroshot.ZeroShot;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PassageModelTest {
  private static final Claim CLAIM = Claim.of("Alder plans a merger.");

  private final List<String> asked = new ArrayList<>();
  private final PassageModel model =
      PassageModel.builder(Mergers.reader(asked)).wordsOnly().build();

  @Test
  void tellsAllFourLabelsApartWithExactSpans() {
    Dataset data = Mergers.of(40, 3);
    for (PassageModel each :
        List.of(
            model, PassageModel.builder(Mergers.reader(asked)).encoder(Mergers.ENCODER).build())) {
      List<Prediction> predictions = each.predict(data.queries());
      assertThat(Evaluation.of(data, predictions).accuracy()).isGreaterThan(0.9);
      assertThat(EvidenceScores.of(data, predictions).recall()).isEqualTo(1);
    }
  }

  @Test
  void likenessTellsUnrelatedFromCommentAndNeverMovesASide() {
    Prediction prediction = model.predict("Lunch was late.", CLAIM);
    assertThat(prediction.label().name()).isEqualTo("unrelated");
    assertThat(prediction.evidence()).isEmpty();
    assertThat(model.predict("Lunch was late, the cook confirmed.", CLAIM).label().name())
        .isEqualTo("support");
  }

  @ParameterizedTest
  @ValueSource(ints = {500, 5000})
  void findsTheLastSentenceWithABoundedNumberOfQuestions(int sentences) {
    String filler =
        IntStream.range(0, sentences)
            .mapToObj(i -> "Alder \ud83d\ude00 opened its shop number " + i + " to a small crowd.")
            .collect(Collectors.joining("\r\n"));
    String text = filler + "\n\nAlder denied any merger.";
    Prediction prediction = model.predict(text, CLAIM);
    EvidenceSpan best = prediction.evidence().get(0);
    assertThat(prediction.label().name()).isEqualTo("refute");
    assertThat(text.substring(best.start(), best.end()))
        .isEqualTo(best.text())
        .isEqualTo("Alder denied any merger.");
    assertThat(best.paragraph()).isEqualTo(sentences);
    assertThat(asked).hasSizeLessThanOrEqualTo(17);
  }

  @Test
  void theZeroShotModelFindsTheLastSentenceOfFiveThousandWords() {
    List<String> subjects =
        List.of(
            "The harbour board",
            "Northline",
            "The island council",
            "The ferry crew",
            "A shipping analyst");
    List<String> deeds =
        List.of(
            "reviewed the winter timetable",
            "discussed fares on the island ferry",
            "asked about repairs to the old pier",
            "published its passenger figures");
    String filler =
        IntStream.range(0, 300)
            .mapToObj(
                i ->
                    subjects.get(i % 5)
                        + " "
                        + deeds.get(i % 4)
                        + " at a long and well attended meeting in "
                        + (1990 + i % 30)
                        + ".")
            .collect(Collectors.joining(" "));
    assertThat(filler.split(" ").length).isGreaterThan(5000);
    try (StanceModel real = PassageModel.of(ZeroShot.load())) {
      Prediction prediction =
          real.predict(
              filler + " Northline has now dropped its plan to purchase the ferry.",
              Claim.of("Northline will buy the island ferry."));
      assertThat(prediction.label().name()).isEqualTo("refute");
      assertThat(prediction.evidence().get(0).text()).contains("dropped its plan");
    }
  }

  @Test
  void narrowsToAClauseOnlyWhereItGivesTheSameStance() {
    String text =
        "After a long and stormy evening of talks, Alder confirmed the merger, and everyone went home to bed.";
    assertThat(model.predict(text, CLAIM).evidence().get(0).text())
        .isEqualTo("Alder confirmed the merger");
    String reversed = "Some say Alder confirmed the merger, but this is untrue.";
    assertThat(model.predict(reversed, CLAIM).evidence().get(0).text()).isEqualTo(reversed);
    PassageModel whole =
        PassageModel.builder(Mergers.reader(asked)).wordsOnly().narrow(false).build();
    assertThat(whole.predict(text, CLAIM).evidence().get(0).text()).isEqualTo(text);
  }

  @Test
  void aTitleCanBeTheEvidence() {
    for (String body : List.of("", "Lunch was late.")) {
      EvidenceSpan best =
          model
              .predict(Query.of(Document.of("Alder confirmed the merger", body), CLAIM))
              .evidence()
              .get(0);
      assertThat(best.paragraph()).isEqualTo(EvidenceSpan.TITLE);
      assertThat(best.text()).isEqualTo("Alder confirmed the merger");
    }
  }

  @Test
  void aTargetOfFunctionWordsIsStillAsked() {
    assertThat(model.predict("She confirmed it.", Claim.of("It is so.")).label().name())
        .isEqualTo("support");
  }
}
