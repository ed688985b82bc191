package io.github.stancekit.calibration;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.evaluation.Evaluation;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CascadeTest {
  private final Simulated large = new Simulated(LabelScheme.AGREE_DISAGREE, 1, new AtomicInteger());

  /** Like the large model, but leaning toward the first label. */
  private final StanceModel small =
      new StanceModel() {
        @Override
        public LabelScheme scheme() {
          return Simulated.SCHEME;
        }

        @Override
        public List<Prediction> predict(List<Query> queries) {
          return new Simulated(1)
              .predict(queries).stream()
                  .map(answer -> answer.distribution().toArray())
                  .map(p -> Prediction.of(Distribution.of(scheme(), 4 * p[0], p[1], p[2])))
                  .toList();
        }
      };

  @Test
  void asksTheLargeModelOnlyAboutUnsureRowsAndKeepsTheOrder() {
    List<Query> queries =
        Stream.of("0 9 0", "0 0 1", "9 0 0")
            .map(text -> Query.of(text, Topic.of("topic")))
            .toList();
    assertThat(Cascade.of(small, large, 0.9).predict(queries))
        .extracting(answer -> answer.label().name())
        .containsExactly("disagree", "neutral", "agree");
    assertThat(large.asked()).hasValue(1);
  }

  @Test
  void aThresholdChosenFromTextsHoldsOnNewOnes() {
    Cascade cascade =
        Cascade.forDisagreement(small, large, Simulated.rows(2000, 0).queries(), 0.05);
    assertThat(large.asked()).hasValue(2000);
    List<Query> fresh = Simulated.rows(2000, 1).queries();
    List<Prediction> answers = cascade.predict(fresh);
    assertThat(large.asked().get() - 2000).isBetween(200, 1500);
    assertThat(
            IntStream.range(0, 2000)
                .filter(i -> !answers.get(i).label().equals(large.predict(fresh.get(i)).label()))
                .count())
        .isBetween(60L, 130L);
  }

  @Test
  void aBudgetSetsTheSharePassedOn() {
    List<Query> texts = Simulated.rows(200, 0).queries();
    Cascade.forBudget(small, large, texts, 0.25).predict(texts);
    assertThat(large.asked()).hasValue(50);
  }

  @Test
  void aThresholdChosenFromLabelsKeepsTheLossWithinTheTolerance() {
    Dataset rows = Simulated.rows(1000, 0);
    Cascade cascade = Cascade.forLoss(small, large, rows, 0.01);
    assertThat(cascade.threshold()).isBetween(0.4, 0.95);
    assertThat(Evaluation.of(cascade, rows).macroF1())
        .isGreaterThanOrEqualTo(Evaluation.of(large, rows).macroF1() - 0.01);
    assertThat(Cascade.forLoss(small, large, rows, 0.5).threshold()).isZero();
  }
}
