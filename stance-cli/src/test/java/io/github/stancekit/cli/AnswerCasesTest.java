package io.github.stancekit.cli;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.testing.HubModels;
import io.github.stancekit.transformer.SentenceEncoder;
import io.github.stancekit.zeroshot.ZeroShot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The default model from the command line, on small model-labelled files. */
class AnswerCasesTest {
  @BeforeEach
  void fetchTheModels() {
    HubModels.load(ZeroShot::load).close();
    HubModels.load(SentenceEncoder::load).close();
  }

  private static Path file(String name) {
    return Path.of("src/test/resources/cases/answers", name);
  }

  private static List<JsonNode> run(String command, String name, Object... flags) {
    List<Object> args = new ArrayList<>(List.of(command, file(name)));
    args.addAll(List.of(flags));
    Cli run = Cli.run(args.toArray());
    assertThat(run.code()).as(run.err()).isZero();
    return run.out().lines().map(line -> Json.parse(line, "the output")).toList();
  }

  private static Map<String, String> labels(String name, Object... flags) {
    return run("predict", name, flags).stream()
        .collect(toMap(row -> row.path("id").asText(), row -> row.path("label").asText()));
  }

  @Test
  void aSpeakersOwnMeasureHasTheirSupport() {
    assertThat(labels("own-action.csv", "--topic", "sanctions"))
        .containsAllEntriesOf(Map.of("1", "favor", "3", "favor", "6", "favor"));
  }

  @Test
  void aSpeechThatDefiesAMeasureOpposesIt() {
    assertThat(labels("speeches.jsonl", "--topic", "sanctions", "--evidence"))
        .containsAllEntriesOf(
            Map.of(
                "unbent",
                "refute",
                "oppressive",
                "refute",
                "lift",
                "refute",
                "brutal",
                "refute",
                "favor",
                "support",
                "none",
                "unrelated"));
  }

  @Test
  void evidenceAnswersInTheSchemeThatIsNamed() {
    assertThat(
            labels(
                "speeches.jsonl",
                "--topic",
                "sanctions",
                "--evidence",
                "--scheme",
                "favor-against"))
        .containsAllEntriesOf(Map.of("unbent", "against", "favor", "favor", "none", "neutral"));
  }

  @Test
  void aSpeechThatNeverMentionsTheTopicIsUnrelated() {
    assertThat(labels("no-mention.jsonl", "--topic", "sanctions", "--evidence").values())
        .containsOnly("unrelated");
  }

  @Test
  void oneNumberOutOfRangeRefutes() {
    assertThat(labels("one-number-out.jsonl", "--evidence"))
        .isEqualTo(
            Map.of(
                "n1", "support", "n2", "refute", "n3", "support", "n4", "refute", "n5", "support",
                "n6", "refute"));
  }

  @Test
  void longAndForeignRowsAndRepliesKeepTheirSide(@TempDir Path folder) {
    // The last row's text is a spreadsheet error.
    Path rejects = folder.resolve("rejects.jsonl");
    assertThat(
            labels(
                "long-and-context.csv",
                "--topic",
                "bike lanes",
                "--context-column",
                "parent",
                "--rejects",
                rejects))
        .containsAllEntriesOf(
            Map.of(
                "long",
                "against",
                "ctx_long",
                "against",
                "ru",
                "against",
                "ctx_id",
                "against",
                "ctx_none",
                "neutral"));
  }

  @Test
  void aParentsIdStandsForItsText() {
    assertThat(
            run(
                "predict",
                "parent-is-id.json",
                "--topic",
                "bike lanes",
                "--context-column",
                "parent"))
        .extracting(row -> row.path("label").asText())
        .containsExactly("against", "against", "favor", "against");
  }

  @Test
  void aPostAndItsRetweetsCountOnce(@TempDir Path folder) throws IOException {
    Path taxonomy = folder.resolve("uniforms.json");
    run("discover", "retweets.csv", "--topic", "school uniforms", "--out", taxonomy);
    assertThat(Json.parse(Files.readString(taxonomy), "the taxonomy").path("texts").asInt())
        .isEqualTo(13);
  }

  @Test
  void aTextThatNamesNeitherCountryTakesNoSideOnTheirFrames() {
    assertThat(run("infer", "other-country.csv", "--taxonomy", file("one-frame.json")))
        .hasSize(3)
        .allSatisfy(row -> assertThat(row.required("frames")).isEmpty());
  }
}
