package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The default model on short model-labelled articles and posts, which no weight was fitted to. */
class ArticleCasesTest {
  private static final Path CASES = Path.of("src/test/resources/articles");

  @TempDir Path folder;

  private static List<JsonNode> rows(String lines) {
    return lines.lines().map(line -> Json.parse(line, "a row")).toList();
  }

  private static List<JsonNode> run(Object... args) {
    Cli run = Cli.run(args);
    assertThat(run.code()).as(run.err()).isZero();
    return rows(run.out());
  }

  @Test
  void anArticleGetsItsVerdictAndTheRebuttalLeads() throws IOException {
    Path file = CASES.resolve("claims.jsonl");
    Path page = folder.resolve("page.html");
    Iterator<JsonNode> answers = run("predict", file, "--evidence", "--page", page).iterator();
    List<String> wrong = new ArrayList<>();
    for (JsonNode row : rows(Files.readString(file))) {
      JsonNode answer = answers.next();
      String id = row.get("id").asText();
      if (!answer.get("label").equals(row.get("label"))) {
        wrong.add(id);
      }
      for (JsonNode span : answer.get("evidence")) {
        assertThat(
                row.get("text")
                    .asText()
                    .substring(span.get("start").asInt(), span.get("end").asInt()))
            .isEqualTo(span.get("text").asText());
      }
      if (List.of("f18", "f19", "f20").contains(id)) {
        assertThat(answer.at("/evidence/0/start").asInt()).as(id).isGreaterThan(50);
      }
    }
    assertThat(wrong).hasSizeLessThanOrEqualTo(3).doesNotContain("r3", "r4", "r5");
    assertThat(Files.readString(page)).contains("<mark class=\"first\">", "red pandas");
  }

  @Test
  void inferGetsPlainPostsRightAndAgreesWithItsPaths() throws IOException {
    Path file = CASES.resolve("rent-posts.jsonl");
    List<JsonNode> answers = run("infer", file, "--taxonomy", CASES.resolve("rent-taxonomy.json"));
    List<JsonNode> posts = rows(Files.readString(file));
    List<String> wrong = new ArrayList<>();
    for (int i = 0; i < posts.size(); i++) {
      String label = answers.get(i).at("/topic/label").asText();
      if (!label.equals(posts.get(i).get("expected").asText().replace("none", "no stance"))) {
        wrong.add(posts.get(i).get("id").asText());
      }
      assertThat(answers.get(i).at("/topic/paths/0").asText("no stance topic"))
          .endsWith(label + " topic");
    }
    assertThat(wrong).hasSizeLessThanOrEqualTo(2).doesNotContain("p14");
    assertThat(answers.get(13).get("direct").asBoolean()).as("p14 gives no reason").isTrue();
    assertThat(answers.get(5).at("/topic/paths/0").asText()).startsWith("accept property");
  }

  @Test
  void aCalibratedEvidenceModelGivesItsOwnAnswerAndLabelSets() {
    Path file = CASES.resolve("claims.jsonl");
    Path model = folder.resolve("m.stance");
    Cli trained =
        Cli.run(
            "train",
            file,
            "--encoder",
            "evidence",
            "--base",
            "bilstm",
            "--epochs",
            "1",
            "--error-rate",
            "0.1",
            "--calibrate",
            "0.4",
            "--out",
            model);
    assertThat(trained.code()).as(trained.err()).isZero();
    assertThat(run("predict", file, "--model", model, "--evidence"))
        .isEqualTo(run("predict", file, "--model", model))
        .allMatch(row -> row.has("label_set"));
  }

  @Test
  void anAdaptedReaderIsSavedWithTheModelAndChangesItsAnswers() throws IOException {
    List<String> lines = Files.readAllLines(CASES.resolve("claims.jsonl"));
    Path few = Files.write(folder.resolve("few.jsonl"), lines.subList(0, 10));
    Path other = Files.write(folder.resolve("other.jsonl"), lines.subList(10, 12));
    Path plain = folder.resolve("plain.stance");
    Path adapted = folder.resolve("adapted.stance");
    Cli.run("train", few, "--encoder", "evidence", "--out", plain);
    Cli trained =
        Cli.run("train", few, "--encoder", "evidence", "--adapt-reader", 10, "--out", adapted);
    assertThat(trained.code()).as(trained.err()).isZero();
    assertThat(run("predict", other, "--model", adapted))
        .hasSize(2)
        .isNotEqualTo(run("predict", other, "--model", plain));

    Cli refused =
        Cli.run(
            "train",
            few,
            "--encoder",
            "evidence",
            "--base",
            "bilstm",
            "--adapt-reader",
            10,
            "--out",
            plain);
    assertThat(refused.code()).isEqualTo(2);
    assertThat(refused.err()).contains("only the default reader can be adapted");
  }

  @Test
  void poolingLearnsWhereItsUserDrawsTheLine() throws IOException {
    String hearsay =
        """
        {"text": "Some say that the pier will close.", "target": "The pier will close.", "label": "%s"}
        """;
    String denial =
        """
        {"text": "The pier will stay open.", "target": "The pier will close.", "label": "refute"}
        """;
    Path model = folder.resolve("m.stance");
    for (String label : List.of("support", "comment")) {
      Path file =
          Files.writeString(
              folder.resolve("a.jsonl"), (hearsay.formatted(label) + denial).repeat(30));
      Cli trained = Cli.run("train", file, "--encoder", "pooling", "--out", model);
      assertThat(trained.code()).as(trained.err()).isZero();
      assertThat(run("predict", file, "--model", model).get(0).get("label").asText())
          .isEqualTo(label);
    }
  }

  @Test
  void anEmptyArticleIsRefused() {
    Cli run = Cli.run("predict", "--text", " \n", "--claim", "It rained.", "--evidence");
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).contains("empty");
  }
}
