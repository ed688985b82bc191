package io.github.stancekit.internal.adapter;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.Topic;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplyReadingTest {
  private static final LabelScheme THREE = LabelScheme.FAVOR_AGAINST;
  private static final Topic TOLLS = Topic.of("tolls");
  private static final String LONG =
      "I was in that part of town last week for a wedding, and the weather was lovely throughout.";

  /** A model that gives every reply its parent's side. */
  private static List<Prediction> follower(List<Query> queries) {
    return queries.stream()
        .map(
            query ->
                query.document().text().startsWith("Yes")
                    ? "favor"
                    : query.document().text().startsWith("No")
                            || query.document().context().isPresent()
                        ? "against"
                        : "neutral")
        .map(
            label ->
                THREE.labels().stream()
                    .mapToDouble(one -> one.name().equals(label) ? 0.8 : 0.1)
                    .toArray())
        .map(weights -> Prediction.of(Distribution.of(THREE, weights)))
        .toList();
  }

  private static List<String> labels(ReplyReading reading, Document... texts) {
    return reading
        .answer(
            Stream.of(texts).map(text -> Query.of(text, TOLLS)).toList(),
            ReplyReadingTest::follower)
        .stream()
        .map(answer -> answer.label().name())
        .toList();
  }

  @Test
  void onlyAShortReplyFollowsItsParent() {
    Document[] texts = {
      Document.of(LONG).withContext("Tolls are theft."),
      Document.of("Exactly.").withContext("Tolls are theft."),
      Document.of("Yes, " + LONG),
      Document.of("+1 more").withContext("Tolls are theft.")
    };
    assertThat(labels(ReplyReading.BY_LENGTH, texts))
        .containsExactly("neutral", "against", "favor", "against");
    assertThat(labels(ReplyReading.WITH_PARENT, texts))
        .containsExactly("against", "against", "favor", "against");
  }

  @ParameterizedTest
  @CsvSource({
    "favor, 👍🏽", "favor, @ann +1!", "favor, ❤️ 👏👏", "against, 👎 👎", "against, -1",
    "neutral, 👍👎", "neutral, +1 555 0100", "neutral, +10", "neutral, 😀", "neutral, @ann"
  })
  void aSignIsReadAsItsWords(String label, String text) {
    assertThat(labels(ReplyReading.BY_LENGTH, Document.of(text))).containsExactly(label);
    assertThat(labels(ReplyReading.WITH_PARENT, Document.of(text))).containsExactly("neutral");
  }

  @Test
  void aVeryLongRunOfSignsIsRead() {
    assertThat(labels(ReplyReading.BY_LENGTH, Document.of("👍 ".repeat(100_000))))
        .containsExactly("favor");
  }
}
