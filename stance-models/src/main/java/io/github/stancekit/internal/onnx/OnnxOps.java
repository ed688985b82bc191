package io.github.stancekit.internal.onnx;

import io.github.stancekit.internal.architecture.Ops;
import io.github.stancekit.internal.checkpoint.SafeTensors;
import io.github.stancekit.internal.onnx.GraphValue.Form;
import io.github.stancekit.internal.onnx.OnnxMessages.DataType;
import io.github.stancekit.internal.runtime.Workers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes each operation as ONNX nodes. The graph takes sequences of one length, so no work goes to
 * padding. A value's shape is [tokens, 1, width], with all first tokens before all second ones: in
 * that order attention can read each head where it lies.
 */
final class OnnxOps implements Ops<GraphValue> {
  static final String IDS = "ids";
  static final String TYPES = "types";

  private final GraphFile graph;
  private final SafeTensors weights;
  private final Arithmetic arithmetic;
  private final Runnable onLayer;
  private final OnnxAttention attention;
  private final Map<String, String> tables = new HashMap<>();
  private final Int8Products products;
  private final String ids;
  private final String shape;
  private final String sequences;
  private final String positions;

  OnnxOps(
      GraphFile graph,
      SafeTensors weights,
      int maxTokens,
      Arithmetic arithmetic,
      Runnable onLayer) {
    this.graph = graph;
    this.weights = weights;
    this.arithmetic = arithmetic;
    this.onLayer = onLayer;
    products = new Int8Products(graph, arithmetic);
    graph.input(TYPES);
    ids = graph.op("Transpose", graph.input(IDS));
    shape = graph.op("Shape", ids);
    sequences = graph.op("Shape", Map.of("end", 1), IDS);
    positions =
        graph.op(
            "Range",
            graph.scalar(0L),
            graph.op("Gather", shape, graph.scalar(0L)),
            graph.scalar(1L));
    attention = new OnnxAttention(graph, sequences, positions, maxTokens);
  }

  /** Returns the node that has a row of this value for each sequence. */
  String output(GraphValue pooled) {
    return graph.op("Flatten", pooled.whole(graph));
  }

  @Override
  public GraphValue embedTokens(String table) {
    return lookUp(table, ids);
  }

  @Override
  public GraphValue embedPreviousTokens(String table, int start) {
    return lookUp(
        table,
        graph.op(
            "Concat",
            Map.of("axis", 0),
            graph.op("Expand", graph.longs(start), graph.shapeAfter(1, sequences)),
            graph.op("Slice", ids, graph.longs(0), graph.longs(-1), graph.longs(0))));
  }

  @Override
  public GraphValue embedPositions(String table, int offset) {
    String rows = graph.op("Add", positions, graph.scalar((long) offset));
    return lookUp(table, graph.op("Expand", graph.op("Unsqueeze", rows, graph.longs(1)), shape));
  }

  @Override
  public GraphValue embedTypes(String table) {
    String last = graph.scalar(weights.matrixShape(table)[0] - 1L);
    return lookUp(table, graph.op("Min", graph.op("Transpose", TYPES), last));
  }

  private GraphValue lookUp(String table, String indices) {
    boolean half = weights.isHalf(table);
    String stored =
        tables.computeIfAbsent(
            table,
            name ->
                graph.tensor(
                    half ? DataType.FLOAT16 : DataType.FLOAT,
                    weights.shape(name),
                    out -> weights.copy(name, out)));
    String rows = graph.op("Gather", stored, graph.op("Reshape", indices, graph.longs(-1, 1)));
    return GraphValue.of(
        half ? graph.op("Cast", Map.of("to", DataType.FLOAT.number), rows) : rows, false);
  }

  @Override
  public GraphValue relativeRows(String table, java.util.function.IntUnaryOperator row) {
    return GraphValue.of(Matrix.read(weights, table));
  }

  @Override
  public GraphValue linear(GraphValue x, String name) {
    return linear(x, name, false);
  }

  /** Attention only averages these, so they can be rotated here for the map that follows it. */
  @Override
  public GraphValue attentionValues(GraphValue x, String name, int headWidth) {
    return linear(x, name, headWidth % Rotation.BLOCK == 0);
  }

  private GraphValue linear(GraphValue x, String name, boolean mayRotate) {
    Matrix matrix = Matrix.read(weights, name + ".weight").transposed();
    float[] bias = weights.floats(name + ".bias");
    if (x.rows() != null) {
      return GraphValue.of(x.constant().times(matrix, bias));
    }
    // The head costs next to nothing, and its error would reach the answer undiluted.
    if (arithmetic == Arithmetic.FLOAT || (x.pooled() && !name.contains("layer"))) {
      String right = graph.floats(matrix.values, matrix.rows, matrix.columns);
      return x.then(graph.op("MatMul", x.whole(graph), right)).with(Form.ANY, null, bias);
    }
    return products.write(x, matrix, bias, mayRotate);
  }

  /** The runtime's instance norm is twice as fast as its layer norm, and leaves the gain to us. */
  @Override
  public GraphValue layerNorm(GraphValue x, String name, float epsilon) {
    float[] gain = weights.floats(name + ".weight");
    float[] bias = weights.floats(name + ".bias");
    if (x.rows() != null) {
      return GraphValue.of(x.constant().layerNorm(gain, bias, epsilon));
    }
    String normalized =
        graph.op(
            "InstanceNormalization",
            Map.of("epsilon", epsilon),
            x.whole(graph),
            graph.floats(new float[] {1}, 1),
            graph.floats(new float[] {0}, 1));
    GraphValue out = x.then(normalized).with(Form.NORMALIZED, gain, bias);
    return arithmetic == Arithmetic.FLOAT ? x.then(out.whole(graph)) : out;
  }

  @Override
  public GraphValue add(GraphValue a, GraphValue b) {
    return a.then(graph.op("Add", a.scaled(graph), b.scaled(graph)))
        .with(Form.ANY, null, sum(a.offset(), b.offset()));
  }

  private static float @Nullable [] sum(float @Nullable [] a, float @Nullable [] b) {
    if (a == null || b == null) {
      return a == null ? b : a;
    }
    float[] sum = new float[Math.max(a.length, b.length)];
    for (int i = 0; i < sum.length; i++) {
      sum[i] = a[i] + b[i];
    }
    return sum;
  }

  @Override
  public GraphValue activate(GraphValue x, Activation activation) {
    // The GELU's tanh form is twice as fast, and far closer than eight bits can tell.
    boolean fast = !x.pooled() && arithmetic != Arithmetic.FLOAT;
    String out =
        graph.op(
            switch (activation) {
              case GELU -> OnnxMessages.MICROSOFT + (fast ? ":FastGelu" : ":Gelu");
              case TANH -> "Tanh";
              case RELU -> "Relu";
            },
            x.whole(graph));
    return x.then(out).with(activation == Activation.GELU ? Form.AFTER_GELU : Form.ANY, null, null);
  }

  @Override
  public GraphValue dropout(GraphValue x) {
    return x;
  }

  /** A token's shares of the values sum to one, so the values' offset passes through. */
  @Override
  public GraphValue attention(
      GraphValue query, GraphValue key, GraphValue value, Attention<GraphValue> form) {
    return value.selected(
        attention.write(query.whole(graph), key.whole(graph), value.node(), query.pooled(), form),
        query.pooled());
  }

  @Override
  public GraphValue first(GraphValue x) {
    return token(x, 0);
  }

  @Override
  public GraphValue last(GraphValue x) {
    return token(x, -1);
  }

  private GraphValue token(GraphValue x, long position) {
    String byPosition = graph.op("Reshape", x.node(), graph.shape(shape, 1, -1));
    return x.selected(graph.op("Gather", byPosition, graph.scalar(position)), true);
  }

  /** A product, as ReduceMean adds in an order that depends on the number of sequences. */
  @Override
  public GraphValue mean(GraphValue x) {
    String length = graph.op("Shape", positions);
    String share =
        graph.op("Reciprocal", graph.op("Cast", Map.of("to", DataType.FLOAT.number), length));
    String shares = graph.op("Unsqueeze", graph.op("Expand", share, length), graph.longs(0));
    String bySequence =
        graph.op(
            "Transpose",
            Map.of("perm", List.of(1, 0, 2)),
            graph.op("Reshape", x.node(), graph.shape(shape, -1)));
    return GraphValue.of(graph.op("MatMul", shares, bySequence), true)
        .with(Form.ANY, x.gain(), x.offset());
  }

  @Override
  public GraphValue layer(GraphValue x, UnaryOperator<GraphValue> body) {
    Workers.checkInterrupt();
    GraphValue out = body.apply(x);
    onLayer.run();
    return out;
  }
}
