package io.github.stancekit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.testing.ChildJvm;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PredictCommandTest {
  @TempDir static Path shared;
  private static Path model;

  @TempDir Path folder;

  @BeforeAll
  static void train() throws IOException {
    model = shared.resolve("m.stance");
    Path rows =
        Files.writeString(
            shared.resolve("train.csv"),
            "text,label\n" + "good buses,pro\nbad buses,con\nblue buses,none\n".repeat(5));
    assertThat(
            Cli.run("train", rows, "--topic", "buses", "--encoder", "logistic", "--out", model)
                .code())
        .isZero();
  }

  private Path file(String content) throws IOException {
    return Files.writeString(folder.resolve("in.csv"), content);
  }

  private static List<JsonNode> lines(String out) {
    return out.lines().map(line -> Json.parse(line, "output")).toList();
  }

  @Test
  void printsTheContractsFieldsInOrder() throws IOException {
    List<JsonNode> rows =
        lines(
            Cli.run(
                    "predict",
                    file("id,text,outlet\n007,good,A\nb,bad,B\n"),
                    "--model",
                    model,
                    "--keep",
                    "outlet")
                .out());
    assertThat(rows)
        .extracting(
            row ->
                Stream.of("id", "label", "polarity", "outlet")
                    .map(name -> row.path(name).asText())
                    .toList())
        .containsExactly(List.of("007", "pro", "favor", "A"), List.of("b", "con", "against", "B"));
    assertThat(rows.get(0).path("probabilities").fieldNames())
        .toIterable()
        .containsExactly("pro", "con", "none");
    assertThat(rows.get(0).path("evidence").isArray()).isTrue();
  }

  @Test
  void printsCsvAndATable() {
    assertThat(Cli.run("predict", "--text", "@you good", "--model", model, "--format", "csv").out())
        .startsWith("id,label,polarity,pro,con,none,")
        .contains("\n1,pro,favor,");
    assertThat(
            Cli.run("predict", "--text", "bad\033[2J", "--model", model, "--format", "table").out())
        .containsPattern("1 +con ")
        .doesNotContain("\033");
  }

  @Test
  void badInputIsOneLineAndExitTwo() throws IOException {
    Map<String, Cli> failures =
        Map.of(
            "text is empty", Cli.run("predict", "--text", " ", "--topic", "x"),
            "topic is empty", Cli.run("predict", "--text", "a", "--topic", ""),
            "no target", Cli.run("predict", "--text", "a"),
            "trained only for",
                Cli.run("predict", "--text", "a", "--topic", "trams", "--model", model),
            "no column \"text\"", Cli.run("predict", file("body\na\n"), "--topic", "x"),
            "row 1 (line 2): unknown label",
                Cli.run("evaluate", file("text,label\na,maybe\n"), "--model", model),
            "no model file", Cli.run("predict", "--text", "a", "--model", "absent.stance"),
            "Unknown option", Cli.run("predict", "--txet", "a"));
    failures.forEach(
        (words, run) -> {
          assertThat(run.err()).hasLineCount(1).contains(words);
          assertThat(run.code()).isEqualTo(2);
        });
  }

  @Test
  void aBadRowStopsTheRunOrGoesToRejects() throws IOException {
    Path in = file("id,text,target\n1,good,buses\n2,,buses\n3,bad,trams\n4,bad,buses\n");
    Path out = Files.writeString(folder.resolve("out.jsonl"), "earlier");
    assertThat(Cli.run("predict", in, "--model", model, "--out", out).err())
        .contains("row 2 (line 3)");
    assertThat(out).hasContent("earlier");
    assertThat(
            Cli.run(
                    "predict",
                    in,
                    "--model",
                    model,
                    "--out",
                    out,
                    "--rejects",
                    folder.resolve("bad.jsonl"))
                .code())
        .isZero();
    assertThat(lines(Files.readString(out)))
        .extracting(row -> row.path("id").asText())
        .containsExactly("1", "4");
    assertThat(lines(Files.readString(folder.resolve("bad.jsonl"))))
        .extracting(row -> row.path("cells").toString())
        .containsExactly("[\"2\",\"\",\"buses\"]", "[\"3\",\"bad\",\"trams\"]");
  }

  @Test
  void aKilledRunResumesWithNoRowLostOrRepeated() throws Exception {
    Path out = folder.resolve("out.csv");
    Path rejects = folder.resolve("bad.jsonl");
    Process killed =
        ChildJvm.of(
                Main.class, "predict", "-", "--model", model, "--out", out, "--rejects", rejects)
            .start();
    StringBuilder sent = new StringBuilder("id,text\n");
    Writer pipe = new OutputStreamWriter(killed.getOutputStream(), UTF_8);
    pipe.append(sent);
    int rows = 0;
    // The child cannot finish while its input is open. It is killed some rows after its first
    // record.
    for (int after = 0;
        after < 2000;
        rows++, after += Files.exists(Path.of(out + ".resume")) ? 1 : 0) {
      String row = rows + "," + (rows % 97 == 0 ? "" : "\"good,\n" + "x".repeat(200) + "\"") + "\n";
      sent.append(row);
      pipe.append(row).flush();
    }
    killed.destroyForcibly().waitFor();
    assertThat(out).doesNotExist();
    assertThat(
            Cli.run(
                    "predict",
                    file("id,text\n1,a\n"),
                    "--model",
                    model,
                    "--out",
                    out,
                    "--rejects",
                    rejects)
                .err())
        .contains("an unfinished run");

    Path in = file(sent.toString());
    Cli resumed = Cli.run("predict", in, "--model", model, "--out", out, "--rejects", rejects);
    assertThat(resumed.code()).isZero();
    assertThat(resumed.err()).contains(" " + (rows + 96) / 97 + " ");
    Path unbroken = folder.resolve("unbroken.csv");
    Cli.run(
        "predict",
        in,
        "--model",
        model,
        "--out",
        unbroken,
        "--rejects",
        folder.resolve("bad2.jsonl"));
    assertThat(out).hasSameBinaryContentAs(unbroken);
    assertThat(Files.readAllLines(rejects)).hasSize((rows + 96) / 97);
    assertThat(Path.of(out + ".resume")).doesNotExist();
  }

  @Test
  void evaluatesAcrossSchemes() throws IOException {
    JsonNode scores =
        lines(
                Cli.run(
                        "evaluate",
                        file("text,label\ngood,AGREE\nbad,disagree\nblue,neutral\ngood,disagree\n"),
                        "--model",
                        model,
                        "--json",
                        "--macro-over",
                        "favor,against")
                    .out())
            .get(0);
    assertThat(scores.path("accuracy").asDouble()).isEqualTo(0.75);
    assertThat(scores.path("macro_f1").asDouble()).isCloseTo(7 / 9.0, within(1e-12));
    assertThat(scores.path("chosen_macro_f1").asDouble()).isCloseTo(2 / 3.0, within(1e-12));
    assertThat(scores.path("confusion").path("disagree").path("agree").asInt()).isEqualTo(1);
  }
}
