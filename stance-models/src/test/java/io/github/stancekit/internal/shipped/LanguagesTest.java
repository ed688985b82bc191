package io.github.stancekit.internal.shipped;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Claim;
import io.github.stancekit.Document;
import io.github.stancekit.Query;
import io.github.stancekit.StanceException;
import io.github.stancekit.Topic;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LanguagesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "lol nah fam, lanes r trash 💀💀",
        "Angela Merkel, Emmanuel Macron, Pedro Sánchez: all wrong on the budget",
        "@juan_perez #NoAlCarrilBici worst idea ever https://ejemplo.es/noticias/que-pasa",
        "Ricardo Gonzalo Pedro Montalbán y Merino was a Mexican actor.",
        "I love 北京 so much",
        "👎👎👎",
        "+1",
        "No.",
        "It's very noisy.",
        "¯\\_(ツ)_/¯",
        "𝗕𝗶𝗸𝗲 𝗹𝗮𝗻𝗲𝘀 𝗮𝗿𝗲 𝗴𝗿𝗲𝗮𝘁"
      })
  void slangNamesAndEmojiStayEnglish(String text) {
    assertThat(Languages.isEnglish(text)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Die Radwege sind eine Katastrophe und müssen sofort wieder weg.",
        "Велодорожки — это катастрофа, их надо немедленно убрать.",
        "Los carriles bici son un desastre.",
        "Les pistes cyclables sont une catastrophe.",
        "De fietspaden zijn een ramp, is het niet?",
        "Bisiklet yolları tam bir felaket.",
        "我觉得iPhone不好",
        "مسارات الدراجات كارثة",
        "Нет"
      })
  void otherLanguagesAreFound(String text) {
    assertThat(Languages.isEnglish(text)).isFalse();
  }

  @Test
  void thePostRepliedToAndTheTargetCountToo() {
    Topic lanes = Topic.of("bike lanes");
    Document reply = Document.of("+1").withContext("Велодорожки — это катастрофа.");
    assertThat(Languages.isEnglish(Query.of(reply, lanes))).isFalse();
    assertThat(Languages.isEnglish(Query.of("I like that.", Topic.of("велодорожки")))).isFalse();
    assertThat(
            Languages.isEnglish(Query.of("I like that.", Topic.of("Andrés Manuel López Obrador"))))
        .isTrue();
    Claim german = Claim.of("Die Fähre wurde im Oktober an eine andere Reederei verkauft.");
    assertThat(Languages.isEnglish(Query.of("I like that.", german))).isFalse();
  }

  @Test
  void aModelThatCannotBeFetchedIsEachRowsErrorAndIsTriedOnce() {
    AtomicInteger tries = new AtomicInteger();
    Lazy<String> model =
        new Lazy<>(
            "fetch it",
            () -> {
              tries.incrementAndGet();
              throw new StanceException("no network");
            },
            opened -> {});
    for (int row = 0; row < 3; row++) {
      assertThatThrownBy(model::get)
          .isInstanceOf(BadInputException.class)
          .hasMessage("fetch it: no network");
    }
    assertThat(tries).hasValue(1);
  }
}
