package io.github.stancekit.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Claim;
import io.github.stancekit.Prediction;
import io.github.stancekit.Span;
import io.github.stancekit.StanceModel;
import io.github.stancekit.evidence.internal.article.OpenNlpSentences;
import io.github.stancekit.internal.passages.Sentences;
import io.github.stancekit.linear.LogisticTrainer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SentenceModelTest {
  private static final String GERMAN = "classpath:opennlp-de-ud-gsd-sentence-1.3-2.5.4.bin";
  private static final OpenNlpSentences SPLITTER = OpenNlpSentences.open(GERMAN);
  private static final String SALE = "Am 3. Oktober wurde die Fähre an Nordlinie verkauft.";
  private static final String ARTICLE = "Es regnete den ganzen Tag. " + SALE + " Niemand kam.";
  private static final Claim CLAIM = Claim.of("Die Fähre wurde an Nordlinie verkauft.");

  @TempDir Path folder;

  private static List<String> texts(List<Span> spans) {
    return spans.stream().map(Span::text).toList();
  }

  @Test
  void keepsAGermanDateThatTheEnglishRulesCut() {
    assertThat(texts(Sentences.of(ARTICLE))).hasSize(4);
    assertThat(texts(SPLITTER.of(ARTICLE)))
        .containsExactly("Es regnete den ganzen Tag.", SALE, "Niemand kam.");
    assertThat(texts(SPLITTER.of("Fähre verkauft\n\nEs regnete.\u00a0Niemand kam.")))
        .containsExactly("Fähre verkauft", "Es regnete.", "Niemand kam.");
  }

  @Test
  void anyTextIsCoveredByShortSentencesInOrder() {
    List<String> parts =
        List.of(
            "Tag",
            "3.",
            "...",
            "?!",
            " ",
            "\n",
            "\u201c",
            "\ud83d\ude00",
            "\ud83d",
            "\u3002",
            ".".repeat(800));
    Random random = new Random(1);
    for (int i = 0; i < 200; i++) {
      String text =
          String.join("", random.ints(i % 30, 0, parts.size()).mapToObj(parts::get).toList());
      List<String> sentences = texts(SPLITTER.of(text));
      assertThat(String.join("", sentences).replaceAll("\\s", ""))
          .isEqualTo(text.replaceAll("\\s", ""));
      assertThat(sentences).allMatch(s -> !s.isBlank() && s.length() <= Sentences.LONGEST);
    }
  }

  @Test
  void evidenceIsAWholeSentenceWithOrWithoutAModel() {
    PassageModel.Builder builder =
        PassageModel.builder(Mergers.reader(new ArrayList<>())).wordsOnly();
    assertThat(builder.build().predict(ARTICLE, CLAIM).evidence().get(0).text()).isEqualTo(SALE);
    Prediction answer = builder.sentenceModel(GERMAN).build().predict(ARTICLE, CLAIM);
    assertThat(answer.evidence().get(0).text()).isEqualTo(SALE);
  }

  @Test
  void aSavedModelNeedsTheFileNoMore() throws IOException {
    Path file = Files.write(folder.resolve("de.bin"), SPLITTER.bytes());
    PassageModel.Builder builder =
        PassageModel.builder(LogisticTrainer.builder().build().train(Mergers.of(40, 1)))
            .wordsOnly()
            .narrow(false);
    // OpenNLP's model cuts after "ca.", and the built-in rules do not.
    String article = ARTICLE.replace("Am 3. Oktober", "Vor ca. Monatsfrist");
    Prediction byRules = builder.build().predict(article, CLAIM);
    PassageModel model = builder.sentenceModel(file.toString()).build();
    model.save(folder.resolve("m.stance"));
    Files.delete(file);
    try (StanceModel loaded = StanceModel.load(folder.resolve("m.stance"))) {
      assertThat(loaded.predict(article, CLAIM))
          .isEqualTo(model.predict(article, CLAIM))
          .isNotEqualTo(byRules);
    }
  }

  @Test
  void whatIsNoSentenceModelIsRefusedByName() throws IOException {
    Path text = Files.writeString(folder.resolve("notes.bin"), "no model");
    Path large = Files.write(folder.resolve("large.bin"), new byte[17 << 20]);
    refused(text.toString(), "notes.bin is not a sentence model");
    refused(large.toString(), "large.bin is larger than the limit");
    refused(folder.resolve("absent.bin").toString(), "cannot read the sentence model");
    refused(folder.toString(), "cannot read the sentence model");
    refused("classpath:absent.bin", "there is no absent.bin on the class path");
  }

  private static void refused(String name, String cause) {
    assertThatThrownBy(
            () -> PassageModel.builder(Mergers.reader(new ArrayList<>())).sentenceModel(name))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }
}
