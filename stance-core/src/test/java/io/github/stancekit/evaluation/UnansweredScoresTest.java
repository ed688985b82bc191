package io.github.stancekit.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Example;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.UnansweredException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UnansweredScoresTest {
  private static final LabelScheme SCHEME = LabelScheme.FAVOR_AGAINST;
  private static final Label FAVOR = SCHEME.get("favor");
  private static final Distribution SURE = Distribution.certain(SCHEME, FAVOR);

  @Test
  void aRowWithNoAnswerCountsAsWrong() {
    StanceModel model =
        new StanceModel() {
          @Override
          public LabelScheme scheme() {
            return SCHEME;
          }

          @Override
          public List<Prediction> predict(List<Query> queries) {
            if (queries.stream().anyMatch(query -> query.document().text().equals("hard"))) {
              throw new UnansweredException("too hard", null);
            }
            return queries.stream().map(query -> Prediction.of(SURE)).toList();
          }
        };
    List<Example> rows =
        IntStream.range(0, 10)
            .mapToObj(
                n -> Example.of("" + n, Query.of(n < 3 ? "hard" : "easy", Topic.of("t")), SURE))
            .toList();

    Evaluation scores = Evaluation.of(model, Dataset.of(SCHEME, rows));

    assertThat(scores.unanswered()).isEqualTo(3);
    assertThat(scores.accuracy()).isEqualTo(0.7);
    assertThat(scores.matrix().recall(FAVOR)).isEqualTo(0.7);
    assertThat(scores.macroF1()).isEqualTo(14.0 / 17);
    assertThat(scores.matrix().interval(ConfusionMatrix::accuracy).lower()).isLessThan(0.7);
    assertThat(scores.toString()).contains("count as wrong: 3");
  }
}
