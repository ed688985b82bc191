package io.github.stancekit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AnswerTest {
  private static final LabelScheme SCHEME = LabelScheme.FAVOR_AGAINST;

  /** Answers with the label that the text names. */
  private static final StanceModel ECHO =
      new StanceModel() {
        @Override
        public LabelScheme scheme() {
          return SCHEME;
        }

        @Override
        public List<Prediction> predict(List<Query> queries) {
          return queries.stream().map(query -> echo(query.document().text())).toList();
        }
      };

  private static Prediction echo(String text) {
    return switch (text) {
      case "bad" -> throw new BadInputException("too long");
      case "broke" -> throw new ModelUnavailableException("no credit", null);
      default -> Prediction.ofHardLabel(SCHEME, SCHEME.get(text));
    };
  }

  private static List<Query> queries(String... texts) {
    return Stream.of(texts).map(text -> Query.of(text, Topic.of("tolls"))).toList();
  }

  @Test
  void aBadRowCostsNoOtherItsAnswer() throws TimeoutException {
    List<Query> queries = queries("favor", "bad", "against");
    for (List<Answer> answers :
        List.of(ECHO.predictEach(queries), ECHO.predictEach(queries, Duration.ofHours(1)))) {
      assertThat(answers).extracting(Answer::query).isEqualTo(queries);
      assertThat(answers.get(0).orElseThrow().label().name()).isEqualTo("favor");
      assertThat(answers.get(0).error()).isEmpty();
      assertThat(answers.get(1).prediction()).isEmpty();
      assertThatThrownBy(answers.get(1)::orElseThrow).hasMessage("too long");
      assertThat(answers.get(2).orElseThrow().label().name()).isEqualTo("against");
    }
  }

  @Test
  void aModelThatCanAnswerNoMoreIsNoRowsFault() {
    assertThatThrownBy(() -> ECHO.predictEach(queries("bad", "broke")))
        .isInstanceOf(ModelUnavailableException.class);
  }
}
