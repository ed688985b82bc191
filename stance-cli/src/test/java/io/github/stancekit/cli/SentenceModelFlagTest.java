package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SentenceModelFlagTest {
  private static final String GERMAN = "classpath:opennlp-de-ud-gsd-sentence-1.3-2.5.4.bin";
  private static final String SALE = "Am 3. Oktober wurde die Fähre an Nordlinie verkauft.";
  private static final String CLAIM = "Die Fähre wurde an Nordlinie verkauft.";

  @TempDir Path folder;

  private Cli predict(Object... flags) {
    Stream<Object> usual =
        Stream.of(
            "predict",
            "--model",
            folder.resolve("m.stance"),
            "--claim",
            CLAIM,
            "--text",
            "Es regnete den ganzen Tag. " + SALE);
    return Cli.run(Stream.concat(usual, Stream.of(flags)).toArray());
  }

  private static String evidence(Cli run) {
    assertThat(run.code()).as(run.err()).isZero();
    return Json.parse(run.out(), "the output").at("/evidence/0/text").asText();
  }

  @Test
  void evidenceIsAWholeGermanSentence() throws IOException {
    Path rows =
        Files.writeString(
            folder.resolve("rows.csv"),
            "text,label\nSie wurde verkauft,support\nDas ist falsch,refute\n");
    Cli.run("train", rows, "--claim", CLAIM, "--out", folder.resolve("m.stance"));
    assertThat(evidence(predict("--evidence", "--words-only"))).isEqualTo(SALE);
    assertThat(evidence(predict("--evidence", "--words-only", "--sentence-model", GERMAN)))
        .isEqualTo(SALE);
    assertThat(predict("--sentence-model", GERMAN).err()).contains("--sentence-model is not used");
    Cli wrong = predict("--evidence", "--sentence-model", rows);
    assertThat(wrong.code()).isEqualTo(2);
    assertThat(wrong.err()).contains("rows.csv is not a sentence model");
  }
}
