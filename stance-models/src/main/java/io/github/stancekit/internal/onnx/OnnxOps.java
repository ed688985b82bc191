package io.github.stancekit.internal.onnx;

import io.github.stancekit.internal.architecture.Ops;
import io.github.stancekit.internal.checkpoint.SafeTensors;
import io.github.stancekit.internal.onnx.OnnxMessages.DataType;
import io.github.stancekit.internal.runtime.Workers;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes each operation as ONNX nodes. The graph takes sequences of one length, so no work goes to
 * padding, and their tokens are the rows of one matrix.
 */
final class OnnxOps implements Ops<OnnxOps.Value> {
  static final String IDS = "ids";
  static final String TYPES = "types";

  /** A matrix with a row for each token: a node's output, or a constant that is worked out here. */
  static final class Value {
    final String name;
    private final @Nullable Matrix constant;
    private final boolean pooled;

    private Value(String name, @Nullable Matrix constant, boolean pooled) {
      this.name = name;
      this.constant = constant;
      this.pooled = pooled;
    }

    private Value then(String output) {
      return new Value(output, null, pooled);
    }

    Matrix constant() {
      return Objects.requireNonNull(constant);
    }

    boolean pooled() {
      return pooled;
    }
  }

  private final GraphFile graph;
  private final SafeTensors weights;
  private final Arithmetic arithmetic;
  private final Runnable onLayer;
  private final OnnxAttention attention;
  private final Map<String, String> tables = new HashMap<>();
  private final Set<String> afterGelu = new HashSet<>();
  private final Int8Products products;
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
    shape = graph.op("Shape", graph.input(IDS));
    sequences = graph.op("Shape", Map.of("end", 1), IDS);
    positions =
        graph.op(
            "Range",
            graph.scalar(0L),
            graph.op("Gather", shape, graph.scalar(1L)),
            graph.scalar(1L));
    attention = new OnnxAttention(graph, sequences, positions, maxTokens);
  }

  @Override
  public Value embedTokens(String table) {
    return lookUp(table, IDS);
  }

  @Override
  public Value embedPreviousTokens(String table, int start) {
    return lookUp(
        table,
        graph.op(
            "Concat",
            Map.of("axis", 1),
            graph.op("Expand", graph.scalar((long) start), graph.shape(sequences, 1)),
            graph.op("Slice", IDS, graph.longs(0), graph.longs(-1), graph.longs(1))));
  }

  @Override
  public Value embedPositions(String table, int offset) {
    return lookUp(
        table, graph.op("Expand", graph.op("Add", positions, graph.scalar((long) offset)), shape));
  }

  @Override
  public Value embedTypes(String table) {
    return lookUp(table, graph.op("Min", TYPES, graph.scalar(weights.matrixShape(table)[0] - 1L)));
  }

  private Value lookUp(String table, String indices) {
    boolean half = weights.isHalf(table);
    String stored =
        tables.computeIfAbsent(
            table,
            name ->
                graph.tensor(
                    half ? DataType.FLOAT16 : DataType.FLOAT,
                    weights.shape(name),
                    out -> weights.copy(name, out)));
    String rows = graph.op("Gather", stored, graph.op("Reshape", indices, graph.longs(-1)));
    return new Value(
        half ? graph.op("Cast", Map.of("to", DataType.FLOAT.number), rows) : rows, null, false);
  }

  @Override
  public Value relativeRows(String table, java.util.function.IntUnaryOperator row) {
    return new Value("", Matrix.read(weights, table), false);
  }

  @Override
  public Value linear(Value x, String name) {
    Matrix matrix = Matrix.read(weights, name + ".weight").transposed();
    if (x.constant != null) {
      return new Value("", x.constant.times(matrix, weights.floats(name + ".bias")), false);
    }
    // The head costs next to nothing, and its error would reach the answer undiluted.
    if (arithmetic == Arithmetic.FLOAT || (x.pooled && !name.contains("layer"))) {
      return x.then(
          graph.op(
              "Add",
              graph.op("MatMul", x.name, graph.floats(matrix.values, matrix.rows, matrix.columns)),
              vector(name + ".bias")));
    }
    return x.then(
        products.write(x.name, afterGelu.contains(x.name), matrix, vector(name + ".bias")));
  }

  private String vector(String name) {
    return graph.floats(weights.floats(name), weights.count(name));
  }

  @Override
  public Value layerNorm(Value x, String name, float epsilon) {
    if (x.constant != null) {
      return new Value(
          "",
          x.constant.layerNorm(
              weights.floats(name + ".weight"), weights.floats(name + ".bias"), epsilon),
          false);
    }
    return x.then(
        graph.op(
            "LayerNormalization",
            Map.of("epsilon", epsilon),
            x.name,
            vector(name + ".weight"),
            vector(name + ".bias")));
  }

  @Override
  public Value add(Value a, Value b) {
    return a.then(graph.op("Add", a.name, b.name));
  }

  @Override
  public Value activate(Value x, Activation activation) {
    // The GELU's tanh form is twice as fast, and far closer than eight bits can tell.
    boolean fast = !x.pooled && arithmetic != Arithmetic.FLOAT;
    String out =
        graph.op(
            switch (activation) {
              case GELU -> OnnxMessages.MICROSOFT + (fast ? ":FastGelu" : ":Gelu");
              case TANH -> "Tanh";
              case RELU -> "Relu";
            },
            x.name);
    if (activation == Activation.GELU) {
      afterGelu.add(out);
    }
    return x.then(out);
  }

  @Override
  public Value dropout(Value x) {
    return x;
  }

  @Override
  public Value attention(Value query, Value key, Value value, Attention<Value> form) {
    return query.then(attention.write(query, key, value, form));
  }

  @Override
  public Value first(Value x) {
    return token(bySequence(x), 0);
  }

  @Override
  public Value last(Value x) {
    return token(bySequence(x), -1);
  }

  /** A product, as ReduceMean adds in an order that depends on the number of sequences. */
  @Override
  public Value mean(Value x) {
    String length = graph.op("Shape", positions);
    String share =
        graph.op("Reciprocal", graph.op("Cast", Map.of("to", DataType.FLOAT.number), length));
    String shares = graph.op("Unsqueeze", graph.op("Expand", share, length), graph.longs(0));
    return token(graph.op("MatMul", shares, bySequence(x)), 0);
  }

  private String bySequence(Value x) {
    return graph.op("Reshape", x.name, graph.shape(shape, -1));
  }

  private Value token(String sequences, long index) {
    return new Value(
        graph.op("Gather", Map.of("axis", 1), sequences, graph.scalar(index)), null, true);
  }

  @Override
  public Value layer(Value x, UnaryOperator<Value> body) {
    Workers.checkInterrupt();
    Value out = body.apply(x);
    onLayer.run();
    return out;
  }
}
