package io.github.stancekit.internal.onnx;

import io.github.stancekit.internal.architecture.Ops;
import io.github.stancekit.internal.onnx.OnnxMessages.DataType;
import io.github.stancekit.internal.onnx.OnnxOps.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes attention within each sequence as ONNX nodes. */
final class OnnxAttention {
  private static final Map<String, Object> HEADS_FIRST = Map.of("perm", List.of(0, 2, 1, 3));

  /** Which rows of the position tables a sequence uses, and where each pair of tokens looks. */
  private record Lookup(String from, String to, String indices) {}

  private final GraphFile graph;
  private final String sequences;
  private final String positions;
  private final int maxTokens;

  /** Shared by all layers, and keyed by whether only the first token is a query. */
  private final Map<Boolean, Lookup> lookups = new HashMap<>();

  private @Nullable String causalMask;

  OnnxAttention(GraphFile graph, String sequences, String positions, int maxTokens) {
    this.sequences = sequences;
    this.graph = graph;
    this.positions = positions;
    this.maxTokens = maxTokens;
  }

  String write(Value query, Value key, Value value, Ops.Attention<Value> form) {
    String split = graph.shape(sequences, -1, form.heads(), form.width() / form.heads());
    String q = graph.op("Transpose", HEADS_FIRST, graph.op("Reshape", query.name, split));
    String k = graph.op("Transpose", HEADS_FIRST, graph.op("Reshape", key.name, split));
    String v = graph.op("Transpose", HEADS_FIRST, graph.op("Reshape", value.name, split));
    String scores = scaledProduct(q, k, form);
    Ops.Relative<Value> relative = form.relative();
    if (relative != null) {
      Lookup lookup =
          lookups.computeIfAbsent(query.pooled(), pooled -> lookup(pooled, form.heads(), relative));
      String toPosition = positional(q, relative.keys(), lookup, false, form);
      String fromPosition = positional(k, relative.queries(), lookup, true, form);
      scores = graph.op("Add", graph.op("Add", scores, toPosition), fromPosition);
    }
    if (form.causal()) {
      scores = graph.op("Add", scores, causalMask());
    }
    String mixed = graph.op("MatMul", graph.op("Softmax", scores), v);
    return graph.op(
        "Reshape", graph.op("Transpose", HEADS_FIRST, mixed), graph.longs(-1, form.width()));
  }

  private String scaledProduct(String left, String right, Ops.Attention<Value> form) {
    return graph.op(
        OnnxMessages.MICROSOFT + ":FusedMatMul",
        Map.of("transB", 1, "alpha", form.scale()),
        left,
        right);
  }

  /** Scores tokens against only the distances that occur, then picks each pair's own score. */
  private String positional(
      String tokens, Value table, Lookup lookup, boolean byKey, Ops.Attention<Value> form) {
    Matrix rows = table.constant();
    int size = form.width() / form.heads();
    float[] byHead = new float[rows.values.length];
    for (int head = 0; head < form.heads(); head++) {
      for (int row = 0; row < rows.rows; row++) {
        System.arraycopy(
            rows.values,
            row * rows.columns + head * size,
            byHead,
            (head * rows.rows + row) * size,
            size);
      }
    }
    String used =
        graph.op(
            "Slice",
            graph.floats(byHead, form.heads(), rows.rows, size),
            lookup.from,
            lookup.to,
            graph.longs(1));
    String scores = byKey ? scaledProduct(used, tokens, form) : scaledProduct(tokens, used, form);
    return graph.op("GatherElements", Map.of("axis", byKey ? 2 : 3), scores, lookup.indices);
  }

  private Lookup lookup(boolean pooled, int heads, Ops.Relative<Value> relative) {
    long[] rowOfDistance =
        IntStream.range(-maxTokens, maxTokens).mapToLong(relative.row()::applyAsInt).toArray();
    String rows =
        graph.op(
            "Gather",
            graph.longs(rowOfDistance),
            graph.op(
                "Add",
                distances(pooled ? graph.longs(0) : positions),
                graph.scalar((long) maxTokens)));
    String from = graph.op("Reshape", graph.op("ReduceMin", rows), graph.longs(1));
    String to =
        graph.op(
            "Add",
            graph.op("Reshape", graph.op("ReduceMax", rows), graph.longs(1)),
            graph.scalar(1L));
    String narrow =
        graph.op("Cast", Map.of("to", DataType.INT32.number), graph.op("Sub", rows, from));
    return new Lookup(from, to, graph.op("Expand", narrow, graph.shape(sequences, heads, 1, 1)));
  }

  /** Returns each query's position minus each key's. */
  private String distances(String queries) {
    return graph.op("Sub", graph.op("Unsqueeze", queries, graph.longs(1)), positions);
  }

  private String causalMask() {
    if (causalMask == null) {
      causalMask =
          graph.op(
              "Where",
              graph.op("Less", distances(positions), graph.scalar(0L)),
              graph.scalar(-1e30f),
              graph.scalar(0f));
    }
    return causalMask;
  }
}
