package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.llm.Codebook;
import io.github.stancekit.llm.LlmModel;
import io.github.stancekit.testing.ChildJvm;
import io.github.stancekit.testing.MockEndpoint;
import io.github.stancekit.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LlmCommandsTest {
  private static final Path SAMPLES = SharedData.root().resolve("examples/samples");
  private static final List<String> WORDS = List.of("love", "hate", "saw");
  private static final List<String> LABELS = List.of("favor", "against", "neutral");

  @TempDir Path folder;
  private MockEndpoint.Script script = MockEndpoint::byWords;
  private final MockEndpoint server = new MockEndpoint(call -> script.answer(call));

  @AfterEach
  void stopTheServer() {
    server.close();
  }

  private Object[] asking(Object... args) {
    return Stream.concat(
            Stream.of(args),
            Stream.of(
                "--llm",
                server.url(),
                "--llm-model",
                "mock",
                "--llm-cache",
                folder.resolve("cache")))
        .toArray();
  }

  /** Writes labelled rows, of which the mock refuses one. */
  private Path rows(int count, int refused) throws IOException {
    StringBuilder text = new StringBuilder("id,text,target,label\n");
    for (int i = 0; i < count; i++) {
      text.append(
          "%d,I %s lanes %d,bike lanes,%s\n"
              .formatted(i, i == refused ? "secret" : WORDS.get(i % 3), i, LABELS.get(i % 3)));
    }
    return Files.writeString(folder.resolve("rows.csv"), text);
  }

  private static int number(String text) {
    return Integer.parseInt(text.replaceAll("\\D", ""));
  }

  private static List<JsonNode> lines(Path file) throws IOException {
    return Files.readAllLines(file).stream().map(line -> Json.parse(line, "a line")).toList();
  }

  @Test
  void twoThousandRowsOutliveEveryKindOfFailureAndAKill() throws Exception {
    String key = "k3y-that-must-stay-hidden";
    IntPredicate bad = row -> row % 50 == 7 || row % 50 == 19;
    CountDownLatch halfway = new CountDownLatch(1000);
    Set<String> answered = ConcurrentHashMap.newKeySet();
    List<String> repeated = new CopyOnWriteArrayList<>();
    script =
        call -> {
          int row = number(call.text);
          switch (call.attempt == 1 || bad.test(row) ? row % 50 : 0) {
            case 3 ->
                call.error(429, "rate_limit_exceeded", "Slow down, " + key, "retry-after-ms", "20");
            case 11 -> call.error(500, "server_error", "Oops");
            case 23 -> call.send(503, "Unavailable");
            case 31 -> call.breakOff(row % 1000 == 31 ? 60_000 : 0);
            case 41 -> call.send(200, "{\"choices\": [");
            default -> {
              if (row % 50 == 7) {
                call.refuse();
              } else if (row % 50 == 19) {
                call.say("Bananas " + key);
              } else {
                MockEndpoint.byWords(call);
              }
              if (row % 50 != 19 && !answered.add(call.text)) {
                repeated.add(call.text);
              }
              halfway.countDown();
            }
          }
        };
    Path out = folder.resolve("out.jsonl");
    Path rejects = folder.resolve("rejects.jsonl");
    Object[] command =
        asking(
            "predict",
            rows(2000, -1),
            "--out",
            out,
            "--rejects",
            rejects,
            "--llm-concurrency",
            16,
            "--llm-timeout",
            3,
            "--debug");
    ProcessBuilder child =
        ChildJvm.of(Main.class, command)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()));
    child.environment().put("STANCEKIT_LLM_KEY", key);
    Process killed = child.start();
    boolean reached = halfway.await(5, TimeUnit.MINUTES);
    killed.destroyForcibly().waitFor();
    assertThat(reached).isTrue();
    assertThat(out).doesNotExist();
    assertThat(child.start().waitFor()).isZero();

    assertThat(lines(out))
        .extracting(line -> line.path("id").asText() + line.path("label").asText())
        .isEqualTo(
            IntStream.range(0, 2000)
                .filter(bad.negate())
                .mapToObj(row -> row + LABELS.get(row % 3))
                .toList());
    assertThat(lines(rejects))
        .extracting(line -> line.at("/cells/0").asInt())
        .isEqualTo(IntStream.range(0, 2000).filter(bad).boxed().toList());
    assertThat(repeated)
        .as("replies in flight at the kill or at a timeout")
        .hasSizeLessThanOrEqualTo(2 * 16);
    assertThat(server.calls)
        .allMatch(
            call ->
                ("Bearer " + key)
                    .equals(call.exchange.getRequestHeaders().getFirst("Authorization")));
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file)).as(file.toString()).doesNotContain(key);
      }
    }

    String first = Files.readString(out);
    server.calls.clear();
    assertThat(Cli.run(command).code()).isZero();
    assertThat(server.texts()).hasSize(40).allMatch(text -> number(text) % 50 == 19);
    assertThat(out).hasContent(first);
  }

  @Test
  void aWrongKeyRejectsNoRow() throws IOException {
    script = call -> call.error(401, "invalid_api_key", "Incorrect API key");
    Path rejects = folder.resolve("rejects.jsonl");
    Cli run = Cli.run(asking("predict", rows(100, -1), "--rejects", rejects));
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).hasLineCount(1).contains("STANCEKIT_LLM_KEY").doesNotContain("row 1");
    assertThat(server.calls).hasSize(1);
    assertThat(rejects).doesNotExist();
  }

  @Test
  void aRefusalLosesItsRowAloneEvenWithNoFileForRejects() throws IOException {
    Cli run = Cli.run(asking("predict", rows(5, 2)));
    assertThat(run.code()).as(run.err()).isZero();
    assertThat(run.out().lines().map(line -> Json.parse(line, "a line").path("id").asText()))
        .containsExactly("0", "1", "3", "4");
    assertThat(run.err()).contains("row 3", "I cannot help");
  }

  @Test
  void aKeyInTheUrlReachesNoMessageOrFile() throws IOException {
    script =
        call -> {
          if (number(call.text) == 1) {
            call.error(400, "content_filter", "Refused " + call.exchange.getRequestURI());
          } else if (number(call.text) == 3) {
            call.error(404, "", "No " + call.exchange.getRequestURI());
          } else {
            MockEndpoint.byWords(call);
          }
        };
    Cli run =
        Cli.run(
            "predict",
            rows(5, -1),
            "--llm",
            server.url() + "?code=made-up-s3cret",
            "--llm-model",
            "mock",
            "--llm-cache",
            folder.resolve("cache"),
            "--llm-concurrency",
            1,
            "--out",
            folder.resolve("out.jsonl"),
            "--rejects",
            folder.resolve("rejects.jsonl"),
            "--debug");
    assertThat(run.err()).contains("code=[key]").doesNotContain("s3cret");
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file)).as(file.toString()).doesNotContain("s3cret");
      }
    }
  }

  @Test
  void aRunIsEstimatedStoppedAtItsLimitAndResumed() throws IOException {
    Path file = rows(30, -1);
    Path out = folder.resolve("out.jsonl");
    assertThat(Cli.run(asking("predict", file, "--out", out, "--llm-estimate")).out())
        .startsWith("Estimate: 30 requests");
    assertThat(server.calls).isEmpty();
    Cli stopped =
        Cli.run(
            asking(
                "predict", file, "--out", out, "--llm-max-requests", 12, "--llm-concurrency", 1));
    assertThat(stopped.err()).contains("limit of 12 requests");
    assertThat(out).doesNotExist();
    assertThat(lines(Path.of(out + ".partial"))).hasSize(12);
    assertThat(Cli.run(asking("predict", file, "--out", out)).code()).isZero();
    assertThat(lines(out)).hasSize(30);
    assertThat(server.texts()).hasSize(30).doesNotHaveDuplicates();
  }

  @Test
  void eachLimitOnTheCommandLineTakesEffect() throws IOException {
    Path file = rows(6, -1);
    assertThat(Cli.run(asking("predict", file, "--llm-context", 100)).err())
        .contains("too long", "of 100 tokens");
    assertThat(server.calls).isEmpty();

    assertThat(
            Cli.run(
                    asking(
                        "predict",
                        file,
                        "--llm-max-tokens",
                        700,
                        "--llm-answer-tokens",
                        33,
                        "--llm-effort",
                        "low"))
                .err())
        .contains("limit of 700 tokens");
    assertThat(server.calls)
        .extracting(call -> call.body.path("max_tokens").asInt())
        .containsExactly(33, 33);
    assertThat(server.calls.get(0).body.path("reasoning_effort").asText()).isEqualTo("low");

    server.calls.clear();
    script = call -> call.error(500, "server_error", "Oops", "retry-after-ms", "1");
    assertThat(
            Cli.run(asking("predict", "--text", "Hi", "--topic", "trams", "--llm-retries", 2))
                .err())
        .contains("HTTP 500");
    assertThat(server.calls).hasSize(3);
  }

  @Test
  void calibrateFitsTheModelThatQuotesWhenEvidenceIsAskedFor() throws IOException {
    Cli run =
        Cli.run(
            asking("calibrate", rows(30, -1), "--evidence", "--out", folder.resolve("m.stance")));
    assertThat(run.code()).as(run.err()).isZero();
    assertThat(server.calls)
        .hasSize(30)
        .allMatch(call -> call.body.path("response_format").toString().contains("quote"));
  }

  @Test
  void aHardLabelAndAQuotationReachTheOutput() {
    script = call -> call.say("{\"label\": \"against\", \"quote\": \"rip them out\"}");
    JsonNode line =
        Json.parse(
            Cli.run(
                    asking(
                        "predict",
                        "--text",
                        "It rained. Rip them out.",
                        "--topic",
                        "bike lanes",
                        "--evidence"))
                .out(),
            "the output");
    assertThat(line.path("hard_label").asBoolean()).isTrue();
    assertThat(line.at("/evidence/0/text").asText()).isEqualTo("Rip them out");
    assertThat(server.calls).hasSize(1);
  }

  @Test
  void evaluateWritesTheSurestMistakesFirstAndCountsRefusals() throws IOException {
    script =
        call -> {
          double sure = 0.5 + number(call.text) / 100.0;
          if (call.text.contains("hate")) {
            call.tokens(List.of(MockEndpoint.token("favor", "favor", sure, "against", 1 - sure)));
          } else {
            MockEndpoint.byWords(call);
          }
        };
    Path mistakes = folder.resolve("mistakes.jsonl");
    JsonNode scores =
        Json.parse(
            Cli.run(asking("evaluate", rows(10, 9), "--json", "--mistakes", mistakes)).out(),
            "the output");
    assertThat(List.of(scores.path("rows").asInt(), scores.path("unanswered").asInt()))
        .containsExactly(10, 1);
    assertThat(lines(mistakes))
        .extracting(line -> line.path("id").asText())
        .containsExactly("7", "4", "1");
    assertThat(lines(mistakes).get(0).toString())
        .contains(
            "\"label\":\"against\",\"predicted\":\"favor\",\"confidence\":0.57", "I hate lanes 7");
  }

  @Test
  void aStudentNamesItsTeacherAndPassesOnOnlyWhatItIsUnsureOf() throws IOException {
    Path codebook = SAMPLES.resolve("bike-lanes-codebook.yaml");
    Path student = folder.resolve("student.stance");
    for (int rows : new int[] {40, 90}) {
      assertThat(
              Cli.run(
                      asking(
                          "distill",
                          rows(90, 5),
                          "--rows",
                          rows,
                          "--encoder",
                          "logistic",
                          "--codebook",
                          codebook,
                          "--out",
                          student))
                  .code())
          .isZero();
      assertThat(server.calls).hasSize(rows);
    }
    try (StanceModel saved = StanceModel.load(student);
        StanceModel teacher =
            LlmModel.builder(server.url())
                .modelName("mock")
                .codebook(Codebook.read(codebook))
                .build()) {
      assertThat(saved.provenance())
          .containsEntry("teacher", "mock")
          .containsEntry("teacher_codebook_sha256", teacher.provenance().get("codebook_sha256"));
    }
    server.calls.clear();
    Path fresh =
        Files.writeString(
            folder.resolve("new.csv"), "text\nI love lanes\nGlovers unite\nI hate lanes\n");
    assertThat(Cli.run(asking("predict", fresh, "--model", student)).err()).contains("--llm-below");
    assertThat(
            Cli.run(
                    asking(
                        "predict", fresh, "--model", student, "--llm-below", 0.7, "--llm-estimate"))
                .out())
        .startsWith("Estimate: 1 requests");
    Cli run = Cli.run(asking("predict", fresh, "--model", student, "--llm-below", 0.7));
    assertThat(run.out().lines().map(line -> Json.parse(line, "a line").path("label").asText()))
        .containsExactly("favor", "favor", "against");
    assertThat(run.err()).contains("another codebook");
    assertThat(server.texts()).containsExactly("Glovers unite");
  }

  @Test
  void aCalibratedFileAsksNoOneUntilTheUserNamesTheEndpoint() throws IOException {
    Path model = folder.resolve("calibrated.stance");
    assertThat(Cli.run(asking("calibrate", rows(30, 4), "--error-rate", 0.1, "--out", model)).err())
        .doesNotContain("stance:");
    server.calls.clear();
    List<Object> predict =
        new ArrayList<>(
            List.of("predict", "--text", "I love it", "--topic", "trams", "--model", model));
    assertThat(Cli.run(predict.toArray()).err()).contains("--llm URL");
    assertThat(server.calls).isEmpty();
    predict.addAll(List.of("--llm", server.url(), "--llm-cache", "none"));
    assertThat(Cli.run(predict.toArray()).out()).contains("\"label_set\":[\"favor\"]");
  }

  private void refuseTheFirstQuestion() {
    script =
        call -> {
          if (call.user.equals(server.calls.get(0).user)) {
            call.refuse();
          } else {
            call.label("favor");
          }
        };
  }

  @Test
  void aStudyGoesOnPastARefusal() {
    refuseTheFirstQuestion();
    Path report = folder.resolve("report.html");
    Cli study =
        Cli.run(
            asking(
                "study",
                SAMPLES.resolve("bike-lane-news.csv"),
                "--group",
                "leaning",
                "--topic",
                "bike lanes",
                "--out",
                report));
    assertThat(study.code()).as(study.err()).isZero();
    assertThat(report).exists();
  }

  @Test
  void anInferenceGoesOnPastARefusal() throws IOException {
    refuseTheFirstQuestion();
    Path posts =
        Files.writeString(
            folder.resolve("posts.csv"),
            "text\nReactors emit no carbon and their waste can be stored safely.\n");
    Cli infer =
        Cli.run(
            asking(
                "infer",
                posts,
                "--taxonomy",
                SAMPLES.resolve("nuclear-taxonomy.json"),
                "--words-only"));
    assertThat(infer.code()).as(infer.err()).isZero();
    assertThat(server.calls).anyMatch(call -> call.user.startsWith("<frame>"));
  }

  @Test
  void aRunWithNoEndpointNeedsNothingOfLangChain4j() throws Exception {
    Path model = folder.resolve("local.stance");
    Cli.run("train", rows(30, -1), "--out", model);
    Process run =
        ChildJvm.of(
                jar -> !jar.matches(".*(langchain4j|snakeyaml|jtokkit).*"),
                Main.class,
                "predict",
                "--text",
                "I love lanes",
                "--model",
                model)
            .start();
    assertThat(ChildJvm.output(run)).contains("\"favor\"").endsWith("exit 0");
    assertThat(Cli.run("predict", "--text", "Hi", "--model", model, "--llm-model", "x").err())
        .contains("add --llm URL");
  }
}
