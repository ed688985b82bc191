package io.github.stancekit.internal.onnx;

import io.github.stancekit.internal.onnx.OnnxMessages.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes linear maps as products of bytes, with the nodes that round their inputs. */
final class Int8Products {
  private static final String PRODUCT = OnnxMessages.MICROSOFT + ":MatMulIntegerToFloat";
  private static final Map<String, Object> EACH_TOKEN = Map.of("axes", List.of(1));
  private static final float TINY = 1e-12f;

  /** The GELU never falls below minus this, so most of a byte can go to its positive values. */
  private static final float GELU_DIP = 0.171f;

  private static final int GELU_ZERO = 16;

  /** A rounded input, with a scale for all of it and another for each token. */
  private record Bytes(String values, String scale, String zero, String tokenScales) {}

  private final GraphFile graph;
  private final Arithmetic arithmetic;

  /** The query, the key and the value share one rounding. */
  private final Map<String, Bytes> rounded = new HashMap<>();

  Int8Products(GraphFile graph, Arithmetic arithmetic) {
    this.graph = graph;
    this.arithmetic = arithmetic;
  }

  /** Multiplies {@code x} by a matrix with a row for each input, which this overwrites. */
  String write(String x, boolean afterGelu, Matrix matrix, String bias) {
    boolean oneSided = afterGelu && arithmetic == Arithmetic.LEAN;
    boolean rotated = !oneSided && matrix.rows % Rotation.BLOCK == 0;
    if (rotated) {
      Rotation.apply(matrix);
    }
    Int8Weights small = new Int8Weights(matrix);
    Bytes in =
        rounded.computeIfAbsent(
            x, any -> oneSided ? oneSided(x) : round(rotated ? rotate(x, matrix.rows) : x));
    String weights =
        graph.tensor(
            DataType.INT8, new long[] {matrix.rows, matrix.columns}, out -> out.write(small.bytes));
    String scales = graph.floats(small.scales, matrix.columns);
    String product = graph.op(PRODUCT, in.values, weights, in.scale, scales, in.zero);
    return graph.op("Add", graph.op("Mul", product, in.tokenScales), bias);
  }

  private String rotate(String x, int width) {
    return graph.op(
        "Reshape",
        graph.op(
            "MatMul",
            graph.op("Reshape", x, graph.longs(-1, Rotation.BLOCK)),
            graph.floats(Rotation.matrix(), Rotation.BLOCK, Rotation.BLOCK)),
        graph.longs(-1, width));
  }

  /**
   * A few tokens have activations hundreds of times the others', and one scale for all would round
   * those others away.
   */
  private Bytes round(String x) {
    return byToken(x, largest(graph.op("Abs", x), TINY), 128);
  }

  private Bytes oneSided(String x) {
    return byToken(x, largest(x, GELU_DIP * (255 - GELU_ZERO) / GELU_ZERO), GELU_ZERO);
  }

  private String largest(String x, float atLeast) {
    return graph.op("Max", graph.op("ReduceMax", EACH_TOKEN, x), graph.scalar(atLeast));
  }

  /** Rounds so that each token's largest value becomes 255, with the scale inside the kernel. */
  private Bytes byToken(String x, String largest, int zero) {
    String scales = graph.op("Mul", largest, graph.scalar(1f / (255 - zero)));
    String point = graph.unsignedByte(zero);
    String values =
        graph.op(
            "QuantizeLinear",
            Map.of("axis", 0),
            x,
            graph.op("Reshape", scales, graph.longs(-1)),
            graph.op("Expand", point, graph.op("Shape", Map.of("end", 1), x)));
    return new Bytes(values, graph.scalar(1f), point, scales);
  }
}
