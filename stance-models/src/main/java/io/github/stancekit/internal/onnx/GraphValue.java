package io.github.stancekit.internal.onnx;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A vector for each token: a node's output times a gain plus an offset, or a constant that is
 * worked out as the graph is written. The gain and the offset are put off, as the next linear map
 * can take them into its weights for nothing.
 *
 * @param pooled whether there is only one token for each sequence
 */
@SuppressWarnings("ArrayRecordComponent") // Values are never compared.
record GraphValue(
    String node,
    Form form,
    boolean pooled,
    float @Nullable [] gain,
    float @Nullable [] offset,
    @Nullable Matrix rows) {

  /** What is known of the node's output. */
  enum Form {
    ANY,

    /** Each token has a mean of zero and a variance of one. */
    NORMALIZED,

    AFTER_GELU,

    /** It has been through the {@link Rotation} already. */
    ROTATED
  }

  static GraphValue of(String node, boolean pooled) {
    return new GraphValue(node, Form.ANY, pooled, null, null, null);
  }

  static GraphValue of(Matrix rows) {
    return new GraphValue("", Form.ANY, false, null, null, rows);
  }

  /** Returns a node that was computed from this one, with nothing put off. */
  GraphValue then(String output) {
    return of(output, pooled);
  }

  /** Returns a choice among this one's tokens, or an average of them. */
  GraphValue selected(String output, boolean oneToken) {
    return new GraphValue(output, form, oneToken, gain, offset, null);
  }

  GraphValue with(Form known, float @Nullable [] newGain, float @Nullable [] newOffset) {
    return new GraphValue(node, known, pooled, newGain, newOffset, null);
  }

  Matrix constant() {
    return Objects.requireNonNull(rows);
  }

  /** Writes the product with the gain. */
  String scaled(GraphFile graph) {
    return gain == null ? node : graph.op("Mul", node, graph.floats(gain, gain.length));
  }

  /** Writes what was put off, and returns the node that holds the value itself. */
  String whole(GraphFile graph) {
    String scaled = scaled(graph);
    return offset == null ? scaled : graph.op("Add", scaled, graph.floats(offset, offset.length));
  }
}
