package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.OpinionFrame;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.Span;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.batch.FilePrediction;
import io.github.stancekit.data.TableWriter;
import io.github.stancekit.framing.OpinionFrameExtractor;
import io.github.stancekit.taxonomy.Inference;
import io.github.stancekit.taxonomy.Taxonomy;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A mapper with no settings writes the command line's lines, less their ids. */
class JsonFormsTest {
  private static final ObjectMapper PLAIN = new ObjectMapper();
  private static final LabelScheme SCHEME = LabelScheme.FAVOR_AGAINST;
  private static final Prediction BARE = Prediction.of(Distribution.of(SCHEME, 0.5, 0.25, 0.25));

  private static String withoutId(String line) throws IOException {
    ObjectNode fields = (ObjectNode) PLAIN.readTree(line);
    assertThat(fields.remove("id")).isNotNull();
    return fields.toString();
  }

  private static String printed(Prediction prediction, TableWriter.Format format) {
    StanceModel model =
        new StanceModel() {
          @Override
          public LabelScheme scheme() {
            return SCHEME;
          }

          @Override
          public List<Prediction> predict(List<Query> queries) {
            return List.of(prediction);
          }
        };
    StringWriter out = new StringWriter();
    FilePrediction.builder()
        .out(out)
        .format(format)
        .build()
        .run(model, Document.of("x"), List.of(Topic.of("y")));
    return out.toString();
  }

  @Test
  void aPredictionLeavesOutWhatItDoesNotHave() throws IOException {
    assertThat(PLAIN.writeValueAsString(BARE))
        .isEqualTo(withoutId(printed(BARE, TableWriter.Format.JSONL)))
        .isEqualTo(
            """
            {"label":"favor","polarity":"favor","probabilities":{"favor":0.5,"against":0.25,"neutral":0.25},\
            "evidence":[],"truncated":false}""");
    assertThat(printed(BARE, TableWriter.Format.CSV))
        .isEqualTo(
            """
            id,label,polarity,favor,against,neutral,evidence,title_evidence,truncated,label_set,abstains
            1,favor,favor,0.5,0.25,0.25,,,false,,
            """);
  }

  @Test
  void aPredictionWithEveryFieldAndHalfAnEmoji() throws IOException {
    Prediction full =
        Prediction.ofHardLabel(SCHEME, SCHEME.get(1))
            .withEvidence(
                List.of(
                    EvidenceSpan.of(Span.of("No \uD83D\uDE00", 0, 4), 0, 0.75),
                    EvidenceSpan.of(Span.of("Title", 0, 5), EvidenceSpan.TITLE, 0.5)))
            .withTruncated(true)
            .withLabelSet(List.of(SCHEME.get(1), SCHEME.get(2)));
    assertThat(PLAIN.writeValueAsString(full))
        .isEqualTo(withoutId(printed(full, TableWriter.Format.JSONL)))
        .isEqualTo(
            """
            {"label":"against","polarity":"against","probabilities":{"favor":0.0,"against":1.0,"neutral":0.0},\
            "evidence":[{"start":0,"end":4,"text":"No \uFFFD","score":0.75,"paragraph":0}],\
            "title_evidence":[{"start":0,"end":5,"text":"Title","score":0.5}],"truncated":true,\
            "label_set":["against","neutral"],"abstains":true,"hard_label":true}""");
  }

  @Test
  void frames() throws IOException {
    String text = "Leading scientists proved that the seas are rising.";
    List<OpinionFrame> frames = new OpinionFrameExtractor().extract(Document.of(text));
    assertThat(PLAIN.writeValueAsString(frames))
        .isEqualTo(
            "[" + withoutId(Cli.run("frames", "--text", text, "--format", "jsonl").out()) + "]");
    JsonNode frame = PLAIN.valueToTree(frames.get(0));
    assertThat(frame.at("/opinion/text").asText()).isEqualTo("the seas are rising");
    assertThat(frame.at("/devices/0/effect").asText()).isEqualTo("affirming");

    OpinionFrame unsourced =
        OpinionFrame.builder(List.of(Span.of(text, 19, 25)), Span.of(text, 31, 50)).build();
    assertThat(PLAIN.writeValueAsString(unsourced)).startsWith("{\"source\":null,");
  }

  @Test
  void inferences(@TempDir Path folder) throws IOException {
    Path taxonomy = Path.of("../examples/samples/nuclear-taxonomy.json");
    Path posts =
        Files.writeString(folder.resolve("p.jsonl"), "{\"labels\":{\"waste\":\"Accept\"}}\n");
    Inference inference =
        Taxonomy.read(taxonomy)
            .fromFrames(Map.of("waste", Distribution.of(LabelScheme.ACCEPT_REJECT, 1, 0, 0)));
    assertThat(PLAIN.writeValueAsString(inference))
        .isEqualTo(withoutId(Cli.run("infer", posts, "--taxonomy", taxonomy).out()))
        .contains("\"topic\":" + PLAIN.writeValueAsString(inference.topic()))
        .contains("accept waste -> accept Safety-Con -> reject topic");
  }
}
