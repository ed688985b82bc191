package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TargetsCommandTest {
  private static final String POSTS =
      """
      text
      I fully support nuclear power.
      Nuclear power is wonderful and we need more of it.
      Nuclear energy is a dangerous mistake.
      I am against nuclear energy.
      Nuclear power must be banned.
      I hate the congestion charge.
      The congestion charge is a disgrace.
      RT @ann: The congestion charge is a disgrace. https://t.co/a
      The pizza on Fifth Street was cold.
      """;

  @TempDir Path folder;

  @Test
  void listsTargetsThatPredictReads() throws IOException {
    Path posts = Files.writeString(folder.resolve("posts.csv"), POSTS);
    Path list = folder.resolve("targets.txt");
    Object[] args = {"targets", posts, "--out", list, "--top", 5, "--sample", 100, "--seed", 1};
    Cli run = Cli.run(args);
    assertThat(run.code()).as(run.err()).isZero();
    List<JsonNode> found = run.out().lines().map(line -> Json.parse(line, "a target")).toList();
    assertThat(found).map(one -> one.get("texts").asInt()).containsExactly(5, 2);
    assertThat(found.get(0).get("target").asText()).startsWith("nuclear ");
    assertThat(found.get(0).get("favor").asInt()).isEqualTo(2);
    assertThat(found.get(0).get("against").asInt()).isEqualTo(3);
    assertThat(found.get(1).get("examples")).hasSize(2);
    assertThat(Cli.run("predict", "--text", "I hate it.", "--targets", list).out())
        .hasLineCount(2)
        .contains("congestion charge");
    assertThat(Cli.run(args).out()).isEqualTo(run.out());
  }
}
