package io.github.stancekit.internal.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto.Dimension;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import io.github.stancekit.internal.checkpoint.SafeTensors;
import io.github.stancekit.internal.files.AtomicFile;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.output.CountingOutputStream;

/**
 * An ONNX graph being written. Weights stream to a second file, which the runtime maps, so neither
 * writing nor loading holds them on the heap.
 */
final class GraphFile implements Closeable {
  static final String GRAPH = "graph.onnx";
  static final String MICROSOFT = "com.microsoft";
  static final String WEIGHTS = "weights.bin";

  private static final int ALIGNMENT = 64;

  private final Path folder;
  private final CountingOutputStream weights;
  private final GraphProto.Builder graph = GraphProto.newBuilder().setName("stancekit");
  private final Map<String, String> shapes = new TreeMap<>();
  private int names;

  GraphFile(Path folder) throws IOException {
    this.folder = folder;
    weights =
        new CountingOutputStream(
            new BufferedOutputStream(Files.newOutputStream(folder.resolve(WEIGHTS)), 1 << 16));
  }

  /** Declares token ids or types: any number of sequences, all of one length. */
  String input(String name) {
    ValueInfoProto.Builder input = graph.addInputBuilder().setName(name);
    input
        .getTypeBuilder()
        .getTensorTypeBuilder()
        .setElemType(TensorProto.DataType.INT64_VALUE)
        .getShapeBuilder()
        .addDim(Dimension.newBuilder().setDimParam("sequences"))
        .addDim(Dimension.newBuilder().setDimParam("tokens"));
    return name;
  }

  String op(String type, String... inputs) {
    return op(type, Map.of(), inputs);
  }

  /** Adds a node and returns its output. A type of the form {@code domain:Name} is not standard. */
  String op(String type, Map<String, Object> attributes, String... inputs) {
    return op(type, 1, attributes, inputs).get(0);
  }

  List<String> op(String type, int outputs, Map<String, Object> attributes, String... inputs) {
    int colon = type.indexOf(':');
    NodeProto.Builder node =
        graph
            .addNodeBuilder()
            .setDomain(type.substring(0, Math.max(0, colon)))
            .setOpType(type.substring(colon + 1))
            .addAllInput(List.of(inputs));
    for (int i = 0; i < outputs; i++) {
      node.addOutput(name());
    }
    new TreeMap<>(attributes)
        .forEach(
            (name, value) -> {
              AttributeProto.Builder attribute = node.addAttributeBuilder().setName(name);
              if (value instanceof Float number) {
                attribute.setType(AttributeProto.AttributeType.FLOAT).setF(number);
              } else if (value instanceof Integer number) {
                attribute.setType(AttributeProto.AttributeType.INT).setI(number);
              } else {
                attribute.setType(AttributeProto.AttributeType.INTS);
                ((List<?>) value).forEach(item -> attribute.addInts((Integer) item));
              }
            });
    return node.getOutputList();
  }

  String longs(long... values) {
    TensorProto.Builder tensor = initializer(TensorProto.DataType.INT64).addDims(values.length);
    Arrays.stream(values).forEach(tensor::addInt64Data);
    return tensor.getName();
  }

  /** Returns a shape whose first sizes are known only when the graph runs. */
  String shape(String first, long... rest) {
    return shapes.computeIfAbsent(
        first + Arrays.toString(rest), key -> op("Concat", Map.of("axis", 0), first, longs(rest)));
  }

  String scalar(long value) {
    return initializer(TensorProto.DataType.INT64).addInt64Data(value).getName();
  }

  String unsignedByte(int value) {
    return initializer(TensorProto.DataType.UINT8).addInt32Data(value).getName();
  }

  String scalar(float value) {
    return initializer(TensorProto.DataType.FLOAT).addFloatData(value).getName();
  }

  String floats(float[] values, long... shape) {
    return tensor(TensorProto.DataType.FLOAT, shape, out -> SafeTensors.write(values, false, out));
  }

  String tensor(TensorProto.DataType type, long[] shape, AtomicFile.Content content) {
    try {
      weights.write(new byte[(int) (-weights.getByteCount() & (ALIGNMENT - 1))]);
      long offset = weights.getByteCount();
      content.writeTo(weights);
      TensorProto.Builder tensor =
          initializer(type).setDataLocation(TensorProto.DataLocation.EXTERNAL);
      Arrays.stream(shape).forEach(tensor::addDims);
      tensor.addExternalDataBuilder().setKey("location").setValue(WEIGHTS);
      tensor.addExternalDataBuilder().setKey("offset").setValue(Long.toString(offset));
      tensor
          .addExternalDataBuilder()
          .setKey("length")
          .setValue(Long.toString(weights.getByteCount() - offset));
      return tensor.getName();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private TensorProto.Builder initializer(TensorProto.DataType type) {
    return graph.addInitializerBuilder().setName(name()).setDataType(type.getNumber());
  }

  private String name() {
    return "v" + names++;
  }

  void finish(String output) throws IOException {
    graph
        .addOutputBuilder()
        .setName(output)
        .getTypeBuilder()
        .getTensorTypeBuilder()
        .setElemType(TensorProto.DataType.FLOAT_VALUE);
    ModelProto.Builder model =
        ModelProto.newBuilder().setIrVersion(8).setProducerName("stancekit").setGraph(graph);
    model.addOpsetImportBuilder().setDomain("").setVersion(17);
    model.addOpsetImportBuilder().setDomain(MICROSOFT).setVersion(1);
    Files.write(folder.resolve(GRAPH), model.build().toByteArray());
  }

  @Override
  public void close() throws IOException {
    weights.close();
  }
}
