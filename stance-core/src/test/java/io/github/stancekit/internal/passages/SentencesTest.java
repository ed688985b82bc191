package io.github.stancekit.internal.passages;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.Span;
import io.github.stancekit.internal.text.Texts;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SentencesTest {
  private static List<String> split(String text) {
    return Sentences.of(text).stream().map(Span::text).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Dr. Ames met J. R. Bell of the U.S. Navy.|It rose 3.5% (p < 0.05).|p53 fell.",
        "\"Is it sold?\" she asked.|\"No.\"|Acme Inc. denied it.|So did Bolt Inc.|Nobody knew.",
        "1. The buyer pays.|See Fig. 2 and No. 4, e.g. the pier.",
        "it works.|it really does!"
      })
  void keepsAbbreviationsInsideTheirSentence(String marked) {
    assertThat(split(marked.replace('|', ' '))).containsExactly(marked.split("\\|"));
  }

  @Test
  void anyLanguageIsSplitWithNoModel() {
    for (List<String> sentences :
        List.of(
            List.of("Am 3. Oktober wurde die Fähre für ca. 4 Mio. an sie verkauft.", "Es ist gut."),
            List.of("Это было в 1990 г. в Москве.", "Потом всё изменилось!"),
            List.of("यह अच्छा है।", "वह बुरा है।"),
            List.of("هل هذا صحيح؟", "لا أعرف."),
            List.of("He turned 30.", "then he left."))) {
      assertThat(Sentences.inAnyLanguage(String.join(" ", sentences)))
          .extracting(Span::text)
          .isEqualTo(sentences);
    }
  }

  @Test
  void joinsWrappedLinesButNotHeadings() {
    assertThat(split("Heading\r\nThe line is\r\nwrapped here\r\n\r\nand ends"))
        .containsExactly("Heading", "The line is\r\nwrapped here", "and ends");
  }

  @Test
  void anyTextIsCoveredByShortOrderedSentences() {
    Random random = new Random(1);
    List<String> pieces =
        List.of(
            "a",
            "Word",
            ".",
            " ",
            "\n",
            "\r",
            "?",
            "\"",
            "\ud83d\ude00",
            "\u3002",
            "\u00a0",
            "x".repeat(400));
    for (int round = 0; round < 500; round++) {
      String text =
          random
              .ints(random.nextInt(40), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      int end = 0;
      for (Span sentence : Sentences.of(text)) {
        assertThat(Texts.isBlank(text.substring(end, sentence.start()))).isTrue();
        assertThat(sentence.text())
            .isNotEmpty()
            .hasSizeLessThanOrEqualTo(Sentences.LONGEST)
            .isEqualTo(Texts.wellFormed(Texts.strip(sentence.text())));
        end = sentence.end();
      }
      assertThat(Texts.isBlank(text.substring(end))).isTrue();
    }
  }
}
