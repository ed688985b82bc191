package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiscoverCommandTest {
  private static final String POSTS =
      """
      text,target,label
      School uniforms are too expensive for poor families.,school uniforms,against
      School uniforms cost parents far too much money.,school uniforms,against
      Uniforms are an expensive burden on poor parents.,school uniforms,against
      Poor parents cannot pay for expensive uniforms.,school uniforms,against
      School uniforms are good because they stop bullying.,school uniforms,favor
      Uniforms reduce bullying over clothes.,school uniforms,favor
      Children are bullied less when all wear a school uniform.,school uniforms,favor
      Uniforms put an end to bullying over brands.,school uniforms,favor
      School uniforms crush children's self-expression.,school uniforms,against
      Uniforms stop students from expressing themselves.,school uniforms,against
      A school uniform stifles self-expression.,school uniforms,against
      Uniforms leave no room for self-expression.,school uniforms,against
      The pizza on Fifth Street is lovely.,school uniforms,neutral
      """;

  @TempDir Path folder;
  private Path posts;

  @BeforeEach
  void writePosts() throws IOException {
    posts = Files.writeString(folder.resolve("posts.csv"), POSTS);
  }

  private List<JsonNode> discover(Object... flags) {
    Cli run =
        Cli.run(
            Stream.concat(
                    Stream.of("discover", posts, "--topic", "school uniforms"), Stream.of(flags))
                .toArray());
    assertThat(run.code()).as(run.err()).isZero();
    assertThat(run.err()).contains("no frame covers");
    return run.out().lines().map(line -> Json.parse(line, "a frame")).toList();
  }

  @Test
  void writesATaxonomyThatInferReads() {
    Path taxonomy = folder.resolve("t.json");
    assertThat(discover("--out", taxonomy))
        .extracting(frame -> frame.get("side").asText())
        .containsExactlyInAnyOrder("favor", "against", "against");
    Cli inferred =
        Cli.run("infer", "--taxonomy", taxonomy, "--text", "I can't afford my son's uniform.");
    assertThat(Json.parse(inferred.out(), "the output").at("/topic/label").asText())
        .isEqualTo("reject");
  }

  @Test
  void flagsLimitTheFramesAndChooseTheSample() {
    Path model = folder.resolve("m.stance");
    assertThat(Cli.run("train", posts, "--encoder", "logistic", "--out", model).code()).isZero();
    assertThat(discover("--model", model, "--frames", 1)).hasSize(1);
    assertThat(discover("--model", model, "--sample", 10, "--seed", 1))
        .isNotEqualTo(discover("--model", model, "--sample", 10, "--seed", 0));
  }

  @Test
  void textsOffTheTopicAreRefusedAndTheOldTaxonomyStays() throws IOException {
    Path taxonomy = Files.writeString(folder.resolve("t.json"), "{}");
    Cli run = Cli.run("discover", posts, "--topic", "nuclear power", "--out", taxonomy);
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).contains("off the topic");
    assertThat(taxonomy).hasContent("{}");
  }
}
