package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InferCommandTest {
  private static final Path TAXONOMY = Path.of("../examples/samples/nuclear-taxonomy.json");

  @TempDir Path folder;

  @Test
  void carriesGivenFrameLabelsWithNoModel() throws IOException {
    Path posts =
        Files.writeString(
            folder.resolve("p.jsonl"),
            "{\"id\":\"p\",\"labels\":{\"waste\":\"Accept\"}}\n{\"labels\":{\"wast\":\"Accept\"}}\n");
    Cli run = Cli.run("infer", posts, "--taxonomy", TAXONOMY);
    JsonNode row = Json.parse(run.out(), "the output");
    assertThat(row.at("/topic/paths/0").asText())
        .isEqualTo("accept waste -> accept Safety-Con -> reject topic");
    assertThat(row.at("/claims/Safety-Con/label").asText()).isEqualTo("accept");
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).contains("row 2", "\"wast\"");
  }

  @Test
  void aTextWithNoFrameGetsItsDirectAnswerUnlessThatIsTurnedOff() {
    Object[] args = {
      "infer",
      "--text",
      "Nuclear power is a terrible idea.",
      "--taxonomy",
      TAXONOMY,
      "--min-similarity",
      "0.99",
      "--no-direct"
    };
    JsonNode direct = Json.parse(Cli.run(Arrays.copyOf(args, args.length - 1)).out(), "the output");
    assertThat(direct.get("direct").asBoolean()).isTrue();
    assertThat(direct.at("/topic/paths/0").asText()).isEqualTo("direct -> reject topic");
    JsonNode without = Json.parse(Cli.run(args).out(), "the output");
    assertThat(without.at("/topic/label").asText()).isEqualTo("no stance");
  }

  @Test
  void detectsFramesInTexts() throws IOException {
    Path posts =
        Files.writeString(
            folder.resolve("p.csv"),
            "id,text\na,Every new reactor ends up costing far more than its budget.\n");
    Cli run = Cli.run("infer", posts, "--taxonomy", TAXONOMY, "--top", "1", "--format", "csv");
    assertThat(run.out())
        .contains("a,true,false,reject,", "accept overruns -> accept Cost-Pro -> reject topic");
  }
}
