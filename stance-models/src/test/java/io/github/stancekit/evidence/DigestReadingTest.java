package io.github.stancekit.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.Claim;
import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.calibration.Calibrator;
import io.github.stancekit.calibration.Cascade;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.internal.passages.PassageReader;
import io.github.stancekit.internal.reader.TokenLimit;
import io.github.stancekit.internal.reader.WholeTextModel;
import io.github.stancekit.linear.LogisticTrainer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DigestReadingTest {
  private static final Claim CLAIM = Claim.of("Alder plans a merger.");
  private static final String FILLER =
      IntStream.range(0, 200)
          .mapToObj(i -> "Shop number " + i + " opened to a small crowd.")
          .collect(Collectors.joining(" "));

  @TempDir Path folder;

  private final List<String> asked = new ArrayList<>();

  /** Refutes where the claim and a denial meet, as a model trained on whole passages does. */
  private final class Reader implements StanceModel, PassageReader, TokenLimit {
    @Override
    public boolean fits(Query query) {
      return query.document().fullText().length() < 1200;
    }

    @Override
    public LabelScheme scheme() {
      return Mergers.SCHEME;
    }

    @Override
    public StanceModel inFourLabels() {
      return this;
    }

    @Override
    public List<Prediction> predict(List<Query> queries) {
      return queries.stream().map(query -> answer(query.document().fullText())).toList();
    }

    private Prediction answer(String text) {
      asked.add(text);
      double[] weights = {1, 1, 1, 1};
      weights[
              !text.contains("merger")
                  ? 3
                  : text.matches("(?s).*(false|denied).*")
                      ? 1
                      : text.contains("confirmed") ? 0 : 2] =
          200;
      return Prediction.of(Distribution.of(scheme(), weights));
    }
  }

  private final PassageModel model =
      PassageModel.builder(WholeTextModel.of(new Reader())).wordsOnly().build();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "A post says Alder plans a merger. That is false. FILLER",
        "FILLER A post says Alder plans a merger. FILLER That is false.",
        "A post says Alder plans a merger. FILLER Alder is amused. That is false. FILLER Goodbye."
      })
  void aRebuttalThatSharesNoWordWithTheClaimDecidesAndLeads(String pattern) {
    String text = pattern.replace("FILLER", FILLER);
    Prediction answer = model.predict(text, CLAIM);
    EvidenceSpan best = answer.evidence().get(0);
    assertThat(answer.label().name()).isEqualTo("refute");
    assertThat(text.substring(best.start(), best.end()))
        .isEqualTo(best.text())
        .isEqualTo("That is false.");
    assertThat(asked).hasSizeLessThanOrEqualTo(10).allMatch(read -> read.length() < 1200);
  }

  @Test
  void backgroundStaysOutOfTheDigest() {
    String aside = " Ticket prices have not changed in five years. ";
    model.predict("A post says Alder plans a merger. " + FILLER + aside + FILLER, CLAIM);
    assertThat(asked.get(0)).doesNotContain("Ticket").hasSizeLessThan(250);
  }

  @Test
  void aVerdictInTheTitleCounts() {
    Document article = Document.of("A false story", "A post says Alder plans a merger. " + FILLER);
    Prediction answer = model.predict(Query.of(article, CLAIM));
    assertThat(answer.label().name()).isEqualTo("refute");
    assertThat(answer.evidence().get(0).paragraph()).isEqualTo(EvidenceSpan.TITLE);
  }

  @Test
  void hearsayIsACommentAndCostsOnePass() {
    Prediction answer = model.predict("A post says Alder plans a merger. " + FILLER, CLAIM);
    assertThat(answer.label().name()).isEqualTo("comment");
    assertThat(answer.evidence().get(0).text()).startsWith("A post says");
    assertThat(asked).hasSize(1);
  }

  @Test
  void fittingLearnsAnotherLineBetweenLabels() {
    Distribution support = Distribution.of(Mergers.SCHEME, 1, 0, 0, 0);
    Dataset credulous =
        Dataset.of(
            Mergers.SCHEME,
            Mergers.of(120, 1).examples().stream()
                .map(e -> e.label().name().equals("comment") ? e.withDistribution(support) : e)
                .toList());
    String hearsay = "Alder reportedly weighs a merger.";
    assertThat(model.predict(hearsay, CLAIM).label().name()).isEqualTo("comment");
    assertThat(model.fittedTo(credulous).predict(hearsay, CLAIM).label().name())
        .isEqualTo("support");
    assertThatThrownBy(() -> model.fittedTo(Mergers.of(8, 1))).hasMessageContaining("give more");
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 200, 800})
  void aTrainedModelBlendsInTheReading(int rows) {
    Dataset test = Mergers.of(40, 2);
    List<Prediction> answers =
        EvidenceTrainer.builder()
            .encoder(Mergers.ENCODER)
            .reader(new Reader())
            .hiddenUnits(2)
            .epochs(1)
            .build()
            .train(Mergers.of(rows, 1))
            .predict(test.queries());
    assertThat(Evaluation.of(test, answers).accuracy()).isGreaterThan(0.95);
    assertThat(EvidenceScores.of(test, answers).f1()).isGreaterThan(0.8);
  }

  @Test
  void wrappersOfAnEvidenceModelAnswerForThemselves() {
    StanceModel trained =
        EvidenceTrainer.builder()
            .biLstm()
            .hiddenUnits(4)
            .epochs(1)
            .build()
            .train(Mergers.of(20, 1));
    StanceModel calibrated =
        Calibrator.builder().errorRate(0.1).build().calibrate(trained, Mergers.of(20, 2));
    List<Query> queries = Mergers.of(8, 3).queries();
    for (StanceModel wrapper : List.of(calibrated, Cascade.of(trained, new Reader(), 0.3))) {
      assertThat(PassageModel.of(wrapper).predict(queries)).isEqualTo(wrapper.predict(queries));
    }
  }

  @Test
  void aCalibratedPassageModelSavesAndLoads() {
    StanceModel base = LogisticTrainer.builder().build().train(Mergers.of(40, 1));
    StanceModel calibrated =
        Calibrator.builder()
            .errorRate(0.1)
            .build()
            .calibrate(PassageModel.builder(base).wordsOnly().build(), Mergers.of(20, 2));
    calibrated.save(folder.resolve("m.stance"));
    List<Query> queries = Mergers.of(8, 3).queries();
    try (StanceModel loaded = StanceModel.load(folder.resolve("m.stance"))) {
      assertThat(loaded.givesEvidence()).isTrue();
      assertThat(loaded.predict(queries)).isEqualTo(calibrated.predict(queries));
    }
  }
}
