package io.github.stancekit.internal.torch;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.Shape;
import ai.djl.ndarray.types.SparseFormat;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import io.github.stancekit.internal.architecture.Ops;
import io.github.stancekit.internal.checkpoint.Adapter;
import io.github.stancekit.internal.checkpoint.Tokens;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes each operation on one padded batch, as arrays of batch by tokens by width. Everything it
 * makes belongs to the batch's own manager, which closing frees.
 */
final class TorchOps implements Ops<NDArray>, AutoCloseable {
  private final Weights weights;
  private final NDManager manager;
  private final List<Tokens> batch;
  private final int length;
  private final DropoutMasks dropout;
  private final boolean bfloat16;
  private final TorchAttention attention;
  private final IdentityHashMap<NDArray, NDArray> narrowed = new IdentityHashMap<>();

  /** Dropout is 0 outside training. Gradients are recorded only if {@code learning}. */
  TorchOps(Weights weights, List<Tokens> batch, float dropout, boolean learning) {
    this(weights, batch, dropout, learning, false);
  }

  /** With {@code bfloat16}, products take 16 bits. Sums of layers, norms and the head keep 32. */
  TorchOps(Weights weights, List<Tokens> batch, float dropout, boolean learning, boolean bfloat16) {
    this.bfloat16 = bfloat16;
    // The mode belongs to the thread, and a new thread starts with it on.
    JniUtils.setGradMode(learning);
    this.weights = weights;
    this.batch = batch;
    manager = weights.manager().newSubManager();
    this.dropout = new DropoutMasks(manager, dropout);
    length = batch.stream().mapToInt(Tokens::length).max().orElseThrow();
    attention =
        new TorchAttention(
            this,
            floats((row, at) -> at < row.length() ? 0 : TorchAttention.HIDDEN),
            bfloat16 ? weights::narrow : x -> x);
  }

  private interface Cell {
    double of(Tokens row, int position);
  }

  private DoubleStream cells(Cell cell) {
    return batch.stream()
        .flatMapToDouble(row -> IntStream.range(0, length).mapToDouble(at -> cell.of(row, at)));
  }

  private NDArray floats(Cell cell) {
    return constant(cells(cell).toArray(), batch.size(), 1, length);
  }

  /** Makes an input that lives until the batch is closed, and so through the backward pass. */
  NDArray constant(double[] values, long... shape) {
    float[] narrow = new float[values.length];
    for (int i = 0; i < narrow.length; i++) {
      narrow[i] = (float) values[i];
    }
    return manager.create(narrow, new Shape(shape));
  }

  NDArray indices(long[] values, long... shape) {
    return manager.create(values, new Shape(shape));
  }

  int length() {
    return length;
  }

  private NDArray lookUp(String table, Cell row) {
    return rows(
        weights.get(table),
        indices(
            cells((tokens, at) -> at < tokens.length() ? row.of(tokens, at) : 0)
                .mapToLong(x -> (long) x)
                .toArray(),
            batch.size(),
            length));
  }

  /** Picks rows of a matrix. */
  static NDArray rows(NDArray matrix, NDArray indices) {
    return indices.getNDArrayInternal().embedding(indices, matrix, SparseFormat.DENSE).head();
  }

  static NDArray slice(NDArray x, int axis, long from, long count) {
    return count == x.size(axis) ? x : JniUtils.slice((PtNDArray) x, axis, from, from + count, 1);
  }

  @Override
  public NDArray embedTokens(String table) {
    return lookUp(table, (row, at) -> (double) row.ids[at]);
  }

  @Override
  public NDArray embedPreviousTokens(String table, int start) {
    return lookUp(table, (row, at) -> at == 0 ? start : (double) row.ids[at - 1]);
  }

  @Override
  public NDArray embedPositions(String table, int offset) {
    return lookUp(table, (row, at) -> at + offset);
  }

  @Override
  public NDArray embedTypes(String table) {
    long last = weights.get(table).size(0) - 1;
    return lookUp(table, (row, at) -> (double) Math.min(row.types[at], last));
  }

  /** Keeps only the rows of the distances that occur in this batch. */
  @Override
  public NDArray relativeRows(String table, java.util.function.IntUnaryOperator row) {
    long[] used =
        IntStream.rangeClosed(row.applyAsInt(1 - length), row.applyAsInt(length - 1))
            .asLongStream()
            .toArray();
    return rows(weights.get(table), indices(used, used.length));
  }

  @Override
  public NDArray linear(NDArray x, String name) {
    boolean narrow = bfloat16 && name.contains("layer");
    Function<String, NDArray> weight =
        suffix -> narrow ? weights.narrow(name + suffix, manager) : weights.get(name + suffix);
    // The query, the key and the value share one conversion.
    NDArray in = narrow ? narrowed.computeIfAbsent(x, weights::narrow) : x;
    NDArray out = product(in, weight.apply(".weight"), weight.apply(".bias"));
    if (weights.isSupplied(name + Adapter.DOWN)) {
      out.addi(
          product(product(in, weight.apply(Adapter.DOWN), null), weight.apply(Adapter.UP), null));
    }
    return out;
  }

  private static NDArray product(NDArray x, NDArray matrix, @Nullable NDArray bias) {
    return x.getNDArrayInternal().linear(x, matrix, bias).head();
  }

  @Override
  public NDArray layerNorm(NDArray x, String name, float epsilon) {
    NDArray gain = weights.get(name + ".weight");
    return x.getNDArrayInternal()
        .layerNorm(x, gain.getShape(), gain, weights.get(name + ".bias"), epsilon)
        .head();
  }

  @Override
  public NDArray add(NDArray a, NDArray b) {
    return a.add(b);
  }

  @Override
  public NDArray activate(NDArray x, Activation activation) {
    return switch (activation) {
      case GELU -> x.getNDArrayInternal().gelu();
      case TANH -> x.tanh();
      case RELU -> x.getNDArrayInternal().relu();
    };
  }

  @Override
  public NDArray dropout(NDArray x) {
    return dropout.apply(x);
  }

  @Override
  public NDArray attention(NDArray query, NDArray key, NDArray value, Attention<NDArray> form) {
    return attention.apply(query, key, value, form);
  }

  /** Returns an array in 32 bits. */
  NDArray widen(NDArray x) {
    return bfloat16 ? weights.widen(x) : x;
  }

  @Override
  public NDArray first(NDArray x) {
    return floats((row, at) -> at == 0 ? 1 : 0).matMul(x);
  }

  @Override
  public NDArray last(NDArray x) {
    return floats((row, at) -> at == row.length() - 1 ? 1 : 0).matMul(x);
  }

  @Override
  public NDArray mean(NDArray x) {
    return floats((row, at) -> at < row.length() ? 1.0 / row.length() : 0).matMul(x);
  }

  /** Drops the handles to a layer's intermediates. PyTorch keeps those that gradients need. */
  @Override
  public NDArray layer(NDArray x, UnaryOperator<NDArray> body) {
    try (NDManager scope = manager.newSubManager()) {
      x.tempAttach(scope);
      NDArray out = body.apply(x);
      out.attach(manager);
      return out;
    }
  }

  /** Adds the gradient of a loss to each trainable weight's. */
  void backward(NDArray loss) {
    JniUtils.backward((PtNDArray) loss, (PtNDArray) manager.ones(loss.getShape()), false, false);
  }

  @Override
  public void close() {
    JniUtils.setGradMode(false);
    manager.close();
  }
}
