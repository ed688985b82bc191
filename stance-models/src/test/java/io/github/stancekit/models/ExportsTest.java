package io.github.stancekit.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Prediction;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.internal.files.Hashes;
import io.github.stancekit.internal.reader.WholeTextModel;
import io.github.stancekit.serving.Serving;
import io.github.stancekit.testing.ChildJvm;
import io.github.stancekit.testing.TinyTransformer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An MPNet repository whose ONNX export keeps its tensors in two files beside the graph. */
class ExportsTest {
  private static final Serving EXPORT = Serving.builder().onnxFile("onnx/model.onnx").build();
  private static final Topic BUSES = Topic.of("buses");
  private static final int VOCABULARY = 64;

  @TempDir Path folder;
  private Path repository;

  @BeforeEach
  void write() throws IOException {
    repository = TinyTransformer.write(folder.resolve("name"), "bert", List.of("favor", "against"));
    Path config = repository.resolve("config.json");
    Files.writeString(config, Files.readString(config).replace("\"bert\"", "\"mpnet\""));
    Files.createDirectories(repository.resolve("onnx/parts"));
    Files.write(repository.resolve("onnx/model.onnx_data"), new byte[VOCABULARY * 2 * Float.BYTES]);
    Files.write(
        repository.resolve("onnx/parts/bias"),
        ByteBuffer.allocate(2 * Float.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putFloat((float) Math.log(3))
            .array());
    writeGraph("model.onnx_data");
  }

  /** The logits are the mean of the tokens' rows, all zero, plus a bias of odds 3 to 1. */
  private void writeGraph(String tableFile) throws IOException {
    GraphProto.Builder graph =
        GraphProto.newBuilder()
            .setName("tiny")
            .addInput(value("input_ids", TensorProto.DataType.INT64))
            .addOutput(value("logits", TensorProto.DataType.FLOAT))
            .addInitializer(external(tableFile, VOCABULARY, 2).setName("table"))
            .addNode(node("Gather", "rows", "table", "input_ids"))
            .addNode(
                node("ReduceMean", "mean", "rows")
                    .addAttribute(attribute("axes", AttributeProto.AttributeType.INTS).addInts(1))
                    .addAttribute(attribute("keepdims", AttributeProto.AttributeType.INT).setI(0)))
            .addNode(
                node("Constant", "bias")
                    .addAttribute(
                        attribute("value", AttributeProto.AttributeType.TENSOR)
                            .setT(external("parts/bias", 2))))
            .addNode(node("Add", "logits", "mean", "bias"));
    Files.write(
        repository.resolve("onnx/model.onnx"),
        ModelProto.newBuilder()
            .setIrVersion(8)
            .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(13))
            .setGraph(graph)
            .build()
            .toByteArray());
  }

  private static ValueInfoProto.Builder value(String name, TensorProto.DataType type) {
    return ValueInfoProto.newBuilder()
        .setName(name)
        .setType(
            TypeProto.newBuilder()
                .setTensorType(TypeProto.Tensor.newBuilder().setElemType(type.getNumber())));
  }

  private static NodeProto.Builder node(String type, String output, String... inputs) {
    return NodeProto.newBuilder().setOpType(type).addOutput(output).addAllInput(List.of(inputs));
  }

  private static AttributeProto.Builder attribute(String name, AttributeProto.AttributeType type) {
    return AttributeProto.newBuilder().setName(name).setType(type);
  }

  private static TensorProto.Builder external(String file, long... shape) {
    return TensorProto.newBuilder()
        .setDataType(TensorProto.DataType.FLOAT_VALUE)
        .addAllDims(Arrays.stream(shape).boxed().toList())
        .setDataLocation(TensorProto.DataLocation.EXTERNAL)
        .addExternalData(StringStringEntryProto.newBuilder().setKey("location").setValue(file));
  }

  @Test
  void mpnetIsRefusedByNameAndRunsAsItsExportWithTwoPositionsReserved() {
    assertThatThrownBy(() -> Models.load(repository.toString()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("mpnet", "option onnxFile");
    try (StanceModel model = WholeTextModel.onePass(Models.load(repository.toString(), EXPORT))) {
      // Of 48 positions, 2 are reserved, 3 are markers and 1 is the target's.
      assertThat(model.predict("good ".repeat(42), BUSES).truncated()).isFalse();
      assertThat(model.predict("good ".repeat(43), BUSES).truncated()).isTrue();
    }
  }

  @Test
  void aSavedModelHoldsItsExternalData() throws IOException {
    Path file = folder.resolve("m.stance");
    try (StanceModel model = Models.load(repository.toString(), EXPORT)) {
      model.save(file);
    }
    FileUtils.deleteDirectory(repository.toFile());
    try (StanceModel saved = StanceModel.load(file)) {
      assertThat(saved.predict("good", BUSES).confidence()).isCloseTo(0.75, within(1e-6));
    }
  }

  @Test
  void externalDataIsFetchedFromTheHub() throws Exception {
    Files.delete(repository.resolve("model.safetensors"));
    HttpServer hub =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    hub.createContext("/org/name/resolve/", this::serve);
    hub.start();
    try {
      ProcessBuilder child = ChildJvm.of(FromHub.class);
      child
          .environment()
          .keySet()
          .removeIf(name -> name.matches("(?i)HF_.*|HUGGING.*|TRANSFORMERS_.*|.*_PROXY"));
      child.environment().put("HF_HOME", folder.resolve("home").toString());
      child.environment().put("HF_ENDPOINT", "http://127.0.0.1:" + hub.getAddress().getPort());
      assertThat(ChildJvm.output(child.start())).endsWith("favor 75 exit 0");
    } finally {
      hub.stop(0);
    }
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Path file =
          repository.resolve(
              exchange.getRequestURI().getPath().replaceFirst(".*/resolve/\\w+/", ""));
      if (!Files.exists(file)) {
        exchange.getResponseHeaders().add("X-Error-Code", "EntryNotFound");
        exchange.sendResponseHeaders(404, -1);
        return;
      }
      exchange.getResponseHeaders().add("X-Repo-Commit", "a".repeat(40));
      exchange.getResponseHeaders().add("ETag", Hashes.sha256(file));
      exchange.getResponseHeaders().add("X-Linked-Size", "" + Files.size(file));
      boolean head = exchange.getRequestMethod().equals("HEAD");
      exchange.sendResponseHeaders(200, head ? -1 : 0);
      if (!head) {
        Files.copy(file, exchange.getResponseBody());
      }
    }
  }

  static final class FromHub {
    private FromHub() {}

    public static void main(String[] args) {
      try (StanceModel model = Models.load("org/name")) {
        Prediction answer = model.predict("good", BUSES);
        System.out.print(answer.label() + " " + Math.round(100 * answer.confidence()) + " ");
      }
    }
  }

  @Test
  void missingOrMisplacedDataAndACutGraphAreNamed() throws IOException {
    writeGraph("absent.bin");
    assertRefused("onnx/absent.bin");
    writeGraph("../config.json");
    assertRefused("outside its folder");
    writeGraph(repository.resolve("onnx/model.onnx_data").toString());
    assertRefused("outside its folder");
    Path graph = repository.resolve("onnx/model.onnx");
    Files.write(graph, Arrays.copyOf(Files.readAllBytes(graph), 20));
    assertRefused("not a whole ONNX graph");
  }

  private void assertRefused(String cause) {
    assertThatThrownBy(() -> Models.load(repository.toString(), EXPORT))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }
}
