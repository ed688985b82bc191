package io.github.stancekit.internal.torch;

import ai.djl.ndarray.NDArray;
import io.github.stancekit.internal.architecture.Ops;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Computes attention over one padded batch, in arrays of heads by batch by tokens by features. */
final class TorchAttention {
  static final float HIDDEN = -1e9f;

  private final TorchOps ops;
  private final int length;
  private final NDArray padding;
  private final UnaryOperator<NDArray> precision;

  /**
   * Takes the score to add for each token of each sequence, and the conversion of a constant to the
   * type of the queries.
   */
  TorchAttention(TorchOps ops, NDArray padding, UnaryOperator<NDArray> precision) {
    this.ops = ops;
    this.precision = precision;
    length = ops.length();
    this.padding = precision.apply(padding.reshape(1, -1, 1, length));
  }

  NDArray apply(NDArray query, NDArray key, NDArray value, Ops.Attention<NDArray> form) {
    long queries = query.size(1);
    // An array with no dimensions leaves the type of a product as it is.
    NDArray scale = ops.constant(new double[] {form.scale()});
    NDArray q = byHead(query.mul(scale), form);
    NDArray k = byHead(key, form);
    NDArray scores = q.matMul(k.transpose(0, 1, 3, 2)).addi(padding);
    Ops.Relative<NDArray> relative = form.relative();
    if (relative != null) {
      NDArray byKey = positional(k, relative.queries().mul(scale), -1, relative, form);
      scores
          .addi(positional(q, relative.keys(), 1, relative, form))
          .addi(TorchOps.slice(byKey, 3, 0, queries).transpose(0, 1, 3, 2));
    }
    if (form.causal()) {
      double[] later =
          IntStream.range(0, length * length)
              .mapToDouble(i -> i % length > i / length ? HIDDEN : 0)
              .toArray();
      scores.addi(precision.apply(ops.constant(later, length, length)));
    }
    // DJL's own softmax asks for the array's type, which it cannot do of bfloat16.
    return precision
        .apply(ops.dropout(ops.widen(scores).softmax(-1)))
        .matMul(byHead(value, form))
        .transpose(1, 2, 0, 3)
        .reshape(-1, queries, form.width());
  }

  /** Copies, so that the several products that read the result need not each do so. */
  private static NDArray byHead(NDArray x, Ops.Attention<NDArray> form) {
    long size = form.width() / form.heads();
    return x.reshape(-1, form.heads(), size)
        .transpose(1, 0, 2)
        .reshape(-1)
        .reshape(form.heads(), x.size(0), x.size(1), size);
  }

  /**
   * Scores each token against its distance to each other. The tokens are scored against every
   * distance in order, and each row is then shifted one place further than the last (Huang et al.,
   * 2019), which is several times faster than picking the scores one by one.
   *
   * @param sign 1 if the tokens are queries, and -1 if they are keys
   */
  private NDArray positional(
      NDArray tokens,
      NDArray table,
      int sign,
      Ops.Relative<NDArray> relative,
      Ops.Attention<NDArray> form) {
    int lowest = relative.row().applyAsInt(1 - length);
    long[] rows =
        IntStream.range(0, 2 * length)
            .map(column -> Math.max(1 - length, length - 1 - column))
            .mapToLong(distance -> relative.row().applyAsInt(sign * distance) - lowest)
            .toArray();
    long heads = form.heads();
    long batch = tokens.size(1);
    long count = tokens.size(2);
    NDArray distances =
        TorchOps.rows(table, ops.indices(rows, rows.length))
            .reshape(rows.length, heads, -1)
            .transpose(1, 2, 0);
    NDArray scores =
        tokens.reshape(heads, batch * count, -1).matMul(distances).reshape(heads, batch, -1);
    long stride = count == 1 ? length : 2L * length - 1;
    return TorchOps.slice(
        TorchOps.slice(scores, 2, length - 1, count * stride).reshape(heads, batch, count, stride),
        3,
        0,
        length);
  }
}
