package io.github.stancekit.internal.onnx;

import io.github.stancekit.internal.architecture.Ops;
import io.github.stancekit.internal.onnx.OnnxMessages.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes attention within each sequence as ONNX nodes. Its inputs are [position, sequence, head,
 * feature], which {@code transBatch} lets a product read as [sequence, head, position, feature]
 * without a copy.
 */
final class OnnxAttention {
  private static final String PRODUCT = OnnxMessages.MICROSOFT + ":FusedMatMul";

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

  /** With {@code pooled}, each sequence has one query. */
  String write(
      String query, String key, String value, boolean pooled, Ops.Attention<GraphValue> form) {
    String split = graph.shapeAfter(-1, sequences, form.heads(), form.width() / form.heads());
    String q = graph.op("Reshape", query, split);
    String k = graph.op("Reshape", key, split);
    String scores = scaledProduct(q, k, form);
    Ops.Relative<GraphValue> relative = form.relative();
    if (relative != null) {
      Lookup lookup =
          lookups.computeIfAbsent(pooled, any -> lookup(pooled, form.heads(), relative));
      String toPosition = positional(q, relative.keys(), lookup, false, form);
      String fromPosition = positional(k, relative.queries(), lookup, true, form);
      scores = graph.op("Add", graph.op("Add", scores, toPosition), fromPosition);
    }
    if (form.causal()) {
      scores = graph.op("Add", scores, causalMask());
    }
    String mixed =
        graph.op(
            PRODUCT,
            Map.of("transBatchB", 1),
            graph.op("Softmax", scores),
            graph.op("Reshape", value, split));
    return graph.op(
        "Reshape",
        graph.op("Transpose", Map.of("perm", List.of(2, 0, 1, 3)), mixed),
        graph.longs(-1, 1, form.width()));
  }

  private String scaledProduct(String left, String right, Ops.Attention<GraphValue> form) {
    return graph.op(
        PRODUCT,
        Map.of("transBatchA", 1, "transBatchB", 1, "transB", 1, "alpha", form.scale()),
        left,
        right);
  }

  /** Scores tokens against only the distances that occur, then picks each pair's own score. */
  private String positional(
      String tokens,
      GraphValue table,
      Lookup lookup,
      boolean byKey,
      Ops.Attention<GraphValue> form) {
    Matrix rows = table.constant();
    String used =
        graph.op(
            "Slice",
            graph.floats(rows.values, rows.rows, 1, form.heads(), rows.columns / form.heads()),
            lookup.from,
            lookup.to,
            graph.longs(0));
    String scores = byKey ? scaledProduct(used, tokens, form) : scaledProduct(tokens, used, form);
    return graph.op("GatherElements", Map.of("axis", byKey ? 2 : 3), scores, lookup.indices);
  }

  private Lookup lookup(boolean pooled, int heads, Ops.Relative<GraphValue> relative) {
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
