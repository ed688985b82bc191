package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvidenceOptionsTest {
  private static final String CLAIM = "The ferry was sold.";
  private static final String ARTICLE =
      "It rained all day \ud83d\ude00.\n\nThe board confirmed that the ferry was sold.";

  @TempDir Path folder;

  private static JsonNode predict(Object... flags) {
    Cli run =
        Cli.run(
            Stream.concat(
                    Stream.of("predict", "--text", ARTICLE, "--claim", CLAIM, "--evidence"),
                    Stream.of(flags))
                .toArray());
    assertThat(run.code()).as(run.err()).isZero();
    JsonNode row = Json.parse(run.out(), "the output");
    JsonNode best = row.at("/evidence/0");
    assertThat(ARTICLE.substring(best.get("start").asInt(), best.get("end").asInt()))
        .isEqualTo(best.get("text").asText())
        .contains("the ferry was sold");
    return row;
  }

  @Test
  void theDefaultModelGivesExactSpans() {
    assertThat(predict().get("label").asText()).isEqualTo("support");
    assertThat(predict("--scheme", "favor-against").get("label").asText()).isEqualTo("favor");
  }

  @Test
  void theBareTrainCommandMakesAModelThatLoads() throws IOException {
    Path rows =
        Files.writeString(
            folder.resolve("rows.csv"),
            """
            text,target,label,evidence
            It was cold. The mill has been sold.,The mill was sold.,support,The mill has been sold.
            The pier was not sold. It was warm.,The pier was sold.,refute,The pier was not sold.
            It was late. A buyer took over the inn.,The inn was sold.,support,A buyer took over the inn.
            It was dark. Nobody bought the farm.,The farm was sold.,refute,Nobody bought the farm.
            """);
    Path model = folder.resolve("m.stance");
    Cli run = Cli.run("train", rows, "--encoder", "evidence", "--out", model);
    assertThat(run.code()).as(run.err()).isZero();
    assertThat(predict("--model", model).get("label").asText()).isEqualTo("support");
  }
}
