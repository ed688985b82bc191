package io.github.stancekit.internal.onnx;

import io.github.stancekit.internal.checkpoint.SafeTensors;
import io.github.stancekit.internal.files.AtomicFile;
import io.github.stancekit.internal.onnx.OnnxMessages.DataType;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.commons.io.output.CountingOutputStream;

/**
 * An ONNX graph being written. Weights stream to a second file, which the runtime maps, so neither
 * writing nor loading holds them on the heap.
 */
final class GraphFile implements Closeable {
  static final String GRAPH = "graph.onnx";
  static final String WEIGHTS = "weights.bin";

  private static final int ALIGNMENT = 64;

  private final Path folder;
  private final CountingOutputStream weights;
  private final Proto graph = new Proto();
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
    graph.message(
        OnnxMessages.INPUT, OnnxMessages.value(name, DataType.INT64, "sequences", "tokens"));
    return name;
  }

  String op(String type, String... inputs) {
    return op(type, Map.of(), inputs);
  }

  /** Adds a node and returns its output. A type of the form {@code domain:Name} is not standard. */
  String op(String type, Map<String, Object> attributes, String... inputs) {
    int colon = type.indexOf(':');
    String domain = type.substring(0, Math.max(0, colon));
    String output = name();
    graph.message(
        OnnxMessages.NODE,
        OnnxMessages.node(domain, type.substring(colon + 1), attributes, inputs, output));
    return output;
  }

  String longs(long... values) {
    return initializer(
        DataType.INT64, tensor -> tensor.integers(OnnxMessages.INT64_DATA, values), values.length);
  }

  /** Returns a shape whose first sizes are known only when the graph runs. */
  String shape(String first, long... rest) {
    return shapes.computeIfAbsent(
        first + Arrays.toString(rest), key -> op("Concat", Map.of("axis", 0), first, longs(rest)));
  }

  /** Returns a shape that starts with a fixed size, and goes on as {@link #shape} does. */
  String shapeAfter(long first, String next, long... rest) {
    String tail = rest.length == 0 ? next : shape(next, rest);
    return shapes.computeIfAbsent(
        first + " " + tail, key -> op("Concat", Map.of("axis", 0), longs(first), tail));
  }

  String scalar(long value) {
    return initializer(DataType.INT64, tensor -> tensor.integers(OnnxMessages.INT64_DATA, value));
  }

  String unsignedByte(int value) {
    return initializer(DataType.UINT8, tensor -> tensor.integers(OnnxMessages.INT32_DATA, value));
  }

  String scalar(float value) {
    return initializer(DataType.FLOAT, tensor -> tensor.real(OnnxMessages.FLOAT_DATA, value));
  }

  String floats(float[] values, long... shape) {
    return tensor(DataType.FLOAT, shape, out -> SafeTensors.write(values, false, out));
  }

  String tensor(DataType type, long[] shape, AtomicFile.Content content) {
    try {
      weights.write(new byte[(int) (-weights.getByteCount() & (ALIGNMENT - 1))]);
      long offset = weights.getByteCount();
      content.writeTo(weights);
      long length = weights.getByteCount() - offset;
      return initializer(
          type, tensor -> OnnxMessages.external(tensor, WEIGHTS, offset, length), shape);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String initializer(DataType type, UnaryOperator<Proto> values, long... shape) {
    String name = name();
    graph.message(OnnxMessages.INITIALIZER, values.apply(OnnxMessages.tensor(name, type, shape)));
    return name;
  }

  private String name() {
    return "v" + names++;
  }

  void finish(String output) throws IOException {
    graph.message(OnnxMessages.OUTPUT, OnnxMessages.value(output, DataType.FLOAT));
    Files.write(folder.resolve(GRAPH), OnnxMessages.model(graph).bytes());
  }

  @Override
  public void close() throws IOException {
    weights.close();
  }
}
