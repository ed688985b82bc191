package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.testing.HubModels;
import io.github.stancekit.testing.MockEndpoint;
import io.github.stancekit.transformer.SentenceEncoder;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The flags that say how a model runs, what it is asked, and how it reads an article. */
class ModelFlagsTest {
  private static final String TINY =
      "predict --model ./tiny --text 'we love buses' --topic weather ";
  private static final String BY_PASSAGES =
      "--model ./words.stance --topic buses --evidence --words-only ";

  private static Workspace work;

  @BeforeAll
  static void prepare(@TempDir Path folder) {
    work = new Workspace(folder);
    work.tinyCheckpoint("tiny");
    List<String> rows = List.of("splendid,favor", "dreadful,against", "scheduled,neutral");
    work.write(
        "rows.csv",
        "text,label,target",
        30,
        i -> "The buses are " + rows.get(i % 3) + (i < 15 ? ",buses" : ",trams"));
    work.out("train ./rows.csv --out ./words.stance");
    work.write(
        "taxonomy.json",
        """
        {"topic": "buses",
         "aspects": {"Use": {"stance": "pro", "claim": "The buses are splendid."}},
         "frames": {"full": {"text": "The buses are full.", "aspects": {"Use": "pro"}},
                    "fast": {"text": "The buses are fast.", "aspects": {"Use": "pro"}}}}""");
  }

  private static double probability(String command, String label) {
    return work.row(command).get("probabilities").required(label).asDouble();
  }

  @Test
  void fullPrecisionMatchesTheOtherDeviceAndEightBitsComeClose() {
    double exact = probability(TINY + "--precision fp32", "favor");
    double rounded = probability(TINY + "--precision int8", "favor");
    double torch = probability(TINY + "--device torch-cpu", "favor");
    assertThat(rounded).isCloseTo(exact, within(0.02));
    assertThat(Math.abs(torch - exact)).isLessThan(Math.abs(rounded - exact) / 10);
    assertThat(work.run(TINY + "--device gpu:99").err()).contains("GPU");
  }

  @Test
  void swappingTheWordingsSwapsTheSides() {
    String one = TINY + "--favor-wording 'we love {}' --against-wording 'we hate {}'";
    String other = TINY + "--favor-wording 'we hate {}' --against-wording 'we love {}'";
    double lead = probability(one, "favor") - probability(one, "against");
    assertThat(lead * (probability(other, "favor") - probability(other, "against"))).isNegative();
    assertThat(work.refusal(TINY + "--favor-wording 'we love {}'")).contains("--against-wording");
  }

  @Test
  void theBiasIsAddedToTheLogOddsOfNoStance() {
    double usual = probability(TINY, "neutral");
    double biased = probability(TINY + "--no-stance-bias 1.5", "neutral");
    assertThat(Math.log(biased / (1 - biased)) - Math.log(usual / (1 - usual)))
        .isCloseTo(1.5, within(1e-3));
  }

  @Test
  void modelLabelsNameTheOutputsInOrder() {
    assertThat(probability(TINY + "--model-labels pro,con,none", "pro"))
        .isEqualTo(probability(TINY + "--model-labels con,pro,none", "con"))
        .isNotEqualTo(probability(TINY + "--model-labels con,pro,none", "pro"));
  }

  private static ValueInfoProto.Builder tensor(String name, TensorProto.DataType type) {
    TypeProto.Tensor.Builder tensor = TypeProto.Tensor.newBuilder().setElemType(type.getNumber());
    return ValueInfoProto.newBuilder()
        .setName(name)
        .setType(TypeProto.newBuilder().setTensorType(tensor));
  }

  @Test
  void anOnnxFileAnswersInPlaceOfTheWeights() throws IOException {
    GraphProto.Builder twoToOneToOne =
        GraphProto.newBuilder()
            .setName("constant")
            .addInput(tensor("input_ids", TensorProto.DataType.INT64))
            .addOutput(tensor("logits", TensorProto.DataType.FLOAT))
            .addInitializer(
                TensorProto.newBuilder()
                    .setName("scores")
                    .setDataType(TensorProto.DataType.FLOAT_VALUE)
                    .addAllDims(List.of(1L, 3L))
                    .addAllFloatData(List.of((float) Math.log(2), 0f, 0f)))
            .addNode(
                NodeProto.newBuilder()
                    .setOpType("Identity")
                    .addInput("scores")
                    .addOutput("logits"));
    Files.write(
        work.path("tiny/constant.onnx"),
        ModelProto.newBuilder()
            .setIrVersion(8)
            .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(13))
            .setGraph(twoToOneToOne)
            .build()
            .toByteArray());
    assertThat(probability(TINY + "--model-labels pro,con,none --onnx-file constant.onnx", "pro"))
        .isCloseTo(0.5, within(1e-6));
  }

  private static Map<Thread, Long> workerNanos() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals("stancekit-worker"))
        .collect(
            Collectors.toMap(
                t -> t, t -> ManagementFactory.getThreadMXBean().getThreadCpuTime(t.getId())));
  }

  /** Returns the work that the pool's threads, and so not the caller's, did for a command. */
  private static long sharedOut(String command) {
    Map<Thread, Long> before = workerNanos();
    work.out(command);
    return workerNanos().entrySet().stream()
        .mapToLong(now -> Math.max(0, now.getValue() - before.getOrDefault(now.getKey(), 0L)))
        .sum();
  }

  @Test
  void withOneThreadTheCallerDoesAllTheWork() {
    work.write("many.csv", "text", 100, i -> "good ".repeat(1 + i % 30));
    String command = "predict ./many.csv --topic buses --model ./tiny --threads ";
    assertThat(sharedOut(command + 2)).isGreaterThan(4 * sharedOut(command + 1));
  }

  @Test
  void theModelIsShownThePostThatATextRepliesTo() {
    try (MockEndpoint server = new MockEndpoint(MockEndpoint::byWords)) {
      String predict =
          "predict --topic buses --llm-model mock --llm-cache none --llm " + server.url();
      work.write("replies.csv", "text,parent\nMe too,Scrap the buses\n");
      work.out(predict + " --text 'Me too' --context 'Scrap the buses'");
      work.out(predict + " ./replies.csv --context-column parent");
      work.out(predict + " ./replies.csv");
      assertThat(server.calls)
          .extracting(call -> call.user.contains("Scrap the buses"))
          .containsExactly(true, true, false);
    }
  }

  @Test
  void passagesLimitsTheSentencesThatAreRead() {
    String predict =
        "predict --text 'The buses are splendid. Our buses seem splendid. Those buses look splendid.' "
            + BY_PASSAGES;
    assertThat(work.row(predict).get("evidence")).hasSizeGreaterThan(1);
    assertThat(work.row(predict + "--passages 1").get("evidence")).hasSize(1);
  }

  @Test
  void wholeSentencesAreNotNarrowedToAClause() {
    String sentence =
        "The council met in the old hall on Monday, but the buses are dreadful for all of us.";
    String predict = "predict --text '" + sentence + "' " + BY_PASSAGES;
    assertThat(work.row(predict).at("/evidence/0/text").asText())
        .contains("dreadful")
        .doesNotContain("council");
    assertThat(work.row(predict + "--whole-sentences").at("/evidence/0/text").asText())
        .isEqualTo(sentence);
  }

  @Test
  void wordsOnlyMissesAParaphrase() {
    HubModels.load(SentenceEncoder::load).close();
    String text =
        "--text 'Riding a crowded coach on public transit is dreadful.' --model ./words.stance ";
    String predict = "predict --evidence --claim 'The buses are full.' " + text;
    assertThat(probability(predict + "--words-only", "unrelated"))
        .isGreaterThan(probability(predict, "unrelated"));
    String infer = "infer --taxonomy ./taxonomy.json " + text;
    assertThat(work.row(infer).get("frames")).isNotEmpty();
    assertThat(work.row(infer + "--words-only").get("frames")).isEmpty();
    assertThat(work.row(infer + "--min-similarity 0.99").get("frames")).isEmpty();
  }

  @Test
  void aPageMarksTheEvidenceThatItTurnsOn() {
    String predict = "predict --text 'It rained. The buses are splendid.' " + BY_PASSAGES;
    assertThat(work.out(predict.replace("--evidence", "--page ./page.html")))
        .isEqualTo(work.out(predict));
    assertThat(work.read("page.html")).containsPattern("<mark[^>]*>The buses are splendid");
  }

  @Test
  void evaluateTellsUnrelatedWithEvidence() {
    work.write(
        "far.csv",
        "text,label\nThe soup was scheduled.,unrelated\nThe buses are scheduled.,comment\n");
    assertThat(work.row("evaluate ./far.csv --json " + BY_PASSAGES).get("accuracy").asDouble())
        .isEqualTo(1);
    assertThat(
            work.row("evaluate ./far.csv --json --model ./words.stance --topic buses")
                .get("accuracy")
                .asDouble())
        .isEqualTo(0.5);
  }

  @Test
  void inferStartsFromFramesOrClaimsAndAsksAboutTheTopOnes() {
    String infer =
        "infer --text 'The buses are splendid: full, fast, clean and cheap.' --taxonomy ./taxonomy.json --model ./words.stance --words-only ";
    assertThat(work.row(infer).get("frames")).hasSize(2);
    assertThat(work.row(infer + "--top 1").get("frames")).hasSize(1);
    JsonNode fromClaims = work.row(infer + "--from claim");
    assertThat(fromClaims.get("frames")).isEmpty();
    assertThat(fromClaims.at("/claims/Use-Pro/label").asText()).isEqualTo("accept");
  }

  @Test
  void aLabelColumnSparesInferTheModel() {
    work.write(
        "coded.jsonl",
        "{\"text\": \"The buses are splendid.\", \"coder\": {\"full\": \"Reject\"}}\n");
    assertThat(
            work.row("infer ./coded.jsonl --taxonomy ./taxonomy.json --label-column coder")
                .at("/frames/full/label")
                .asText())
        .isEqualTo("reject");
  }
}
