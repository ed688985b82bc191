package io.github.stancekit.internal.onnx;

import io.github.stancekit.internal.onnx.GraphValue.Form;
import io.github.stancekit.internal.onnx.OnnxMessages.DataType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes linear maps as products of bytes, with the nodes that round their inputs. */
final class Int8Products {
  private static final String PRODUCT = OnnxMessages.MICROSOFT + ":MatMulIntegerToFloat";
  private static final Map<String, Object> EACH_TOKEN = Map.of("axes", List.of(2));
  private static final float TINY = 1e-12f;

  /** The GELU never falls below minus this, so most of a byte can go to its positive values. */
  private static final float GELU_DIP = 0.171f;

  private static final int GELU_ZERO = 16;

  private static final int MIDDLE = 128;

  /**
   * Few rotated features of a normalized token lie further than this from zero, if none is huge.
   */
  private static final double USUAL_RANGE = 4.2;

  /**
   * Room beside a feature that takes up a whole normalized token, once it is spread over a block.
   */
  private static final double MARGIN = 1.1;

  private static final float LEAST_SHARE = 1e-3f;

  /** A rounded input, with a scale for all of it and perhaps another for each token. */
  private record Bytes(String values, String scale, String zero, @Nullable String tokenScales) {}

  private final GraphFile graph;
  private final Arithmetic arithmetic;

  /** The query, the key and the value share one rounding. */
  private final Map<String, Bytes> rounded = new HashMap<>();

  /** All layers share a list of zero points, by its value and by whether tokens are pooled. */
  private final Map<String, String> zeros = new HashMap<>();

  Int8Products(GraphFile graph, Arithmetic arithmetic) {
    this.graph = graph;
    this.arithmetic = arithmetic;
  }

  /**
   * Multiplies {@code x} by a matrix with a row for each input, which this overwrites.
   *
   * @param rotateOutput whether the weights are to do the next map's rotation too
   */
  GraphValue write(GraphValue x, Matrix matrix, float[] bias, boolean rotateOutput) {
    float[] offset = x.offset();
    float[] sum =
        offset == null ? bias : new Matrix(1, offset.length, offset).times(matrix, bias).values;
    float[] gain = x.gain();
    float[] shares = gain == null ? null : shares(gain);
    if (gain != null && shares != null) {
      for (int row = 0; row < matrix.rows; row++) {
        matrix.scaleRow(row, gain[row] / shares[row]);
      }
    }
    if (isRotated(x, matrix.rows)) {
      Rotation.expectInInputs(matrix);
    }
    Bytes in = rounded.computeIfAbsent(x.node(), any -> round(x, matrix.rows, shares));
    if (!rotateOutput) {
      return product(x, in, matrix, sum);
    }
    Matrix byOutput = matrix.transposed();
    Rotation.applyToOutputs(byOutput);
    Matrix column = new Matrix(sum.length, 1, sum.clone());
    Rotation.applyToOutputs(column);
    return x.then(product(x, in, byOutput.transposed(), column.values).whole(graph))
        .with(Form.ROTATED, null, null);
  }

  private GraphValue product(GraphValue x, Bytes in, Matrix matrix, float[] bias) {
    Int8Weights small = new Int8Weights(matrix);
    String weights =
        graph.tensor(
            DataType.INT8, new long[] {matrix.rows, matrix.columns}, out -> out.write(small.bytes));
    String scales = graph.floats(small.scales, matrix.columns);
    if (in.tokenScales == null) {
      String added = graph.floats(bias, bias.length);
      return x.then(graph.op(PRODUCT, in.values, weights, in.scale, scales, in.zero, "", added));
    }
    String product = graph.op(PRODUCT, in.values, weights, in.scale, scales, in.zero);
    return x.then(graph.op("Mul", product, in.tokenScales)).with(Form.ANY, null, bias);
  }

  /**
   * Returns the part of a norm's gain that is applied before rounding; the weights take the rest. A
   * small gain is how a model silences a huge feature, which must then not use up the bytes. No
   * feature grows, so a token stays within a known range.
   */
  private static float[] shares(float[] gain) {
    double[] sizes = IntStream.range(0, gain.length).mapToDouble(i -> Math.abs(gain[i])).toArray();
    double median = Math.max(TINY, Arrays.stream(sizes).sorted().toArray()[gain.length / 2]);
    float[] shares = new float[gain.length];
    for (int i = 0; i < gain.length; i++) {
      shares[i] = (float) Math.max(LEAST_SHARE, Math.min(1, sizes[i] / median));
    }
    return shares;
  }

  private boolean isOneSided(GraphValue x) {
    return x.form() == Form.AFTER_GELU && arithmetic == Arithmetic.LEAN;
  }

  private boolean isRotated(GraphValue x, int width) {
    return !isOneSided(x) && width % Rotation.BLOCK == 0;
  }

  private Bytes round(GraphValue x, int width, float @Nullable [] shares) {
    String in = shares == null ? x.node() : graph.op("Mul", x.node(), graph.floats(shares, width));
    if (isOneSided(x)) {
      return byToken(
          in, largest(in, GELU_DIP * (255 - GELU_ZERO) / GELU_ZERO), GELU_ZERO, x.pooled());
    }
    if (isRotated(x, width) && x.form() != Form.ROTATED) {
      in = rotate(in, width);
    }
    if (x.form() == Form.NORMALIZED
        && isRotated(x, width)
        && !x.pooled()
        && arithmetic != Arithmetic.GUARDED) {
      return inKnownRange(in, width);
    }
    // A few tokens have activations hundreds of times the others', and one scale for all would
    // round those others away.
    return byToken(in, largest(graph.op("Abs", in), TINY), MIDDLE, x.pooled());
  }

  private String rotate(String x, int width) {
    return graph.op(
        "Reshape",
        graph.op(
            "MatMul",
            graph.op("Reshape", x, graph.longs(-1, Rotation.BLOCK)),
            graph.floats(Rotation.matrix(), Rotation.BLOCK, Rotation.BLOCK)),
        graph.longs(-1, 1, width));
  }

  /** Normalized tokens are all of one length, so a fixed scale serves, and saves most nodes. */
  private Bytes inKnownRange(String x, int width) {
    double range = Math.max(USUAL_RANGE, MARGIN * Math.sqrt((double) width / Rotation.BLOCK));
    String scale = graph.scalar((float) (range / (255 - MIDDLE)));
    String zero = graph.unsignedByte(MIDDLE);
    return new Bytes(graph.op("QuantizeLinear", x, scale, zero), scale, zero, null);
  }

  private String largest(String x, float atLeast) {
    return graph.op("Max", graph.op("ReduceMax", EACH_TOKEN, x), graph.scalar(atLeast));
  }

  /** Rounds so that each token's largest value becomes 255, with the scale inside the kernel. */
  private Bytes byToken(String x, String largest, int zero, boolean pooled) {
    String scales = graph.op("Mul", largest, graph.scalar(1f / (255 - zero)));
    String point = graph.unsignedByte(zero);
    String points =
        zeros.computeIfAbsent(
            zero + " " + pooled,
            any -> graph.op("Expand", point, graph.op("Shape", Map.of("end", 1), x)));
    String values =
        graph.op(
            "QuantizeLinear",
            Map.of("axis", 0),
            x,
            graph.op("Reshape", scales, graph.longs(-1)),
            points);
    return new Bytes(values, graph.scalar(1f), point, scales);
  }
}
