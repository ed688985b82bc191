package io.github.stancekit.internal.architecture;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The operations that a transformer is made of. A {@code T} holds a vector for each token of each
 * sequence. Weights are named as in the checkpoint.
 */
public interface Ops<T> {
  /** Looks up each token. */
  T embedTokens(String table);

  /** Looks up the token before each one, and {@code start} for the first. */
  T embedPreviousTokens(String table, int start);

  /** Looks up each token's position plus an offset. */
  T embedPositions(String table, int offset);

  /** Looks up each token's segment. */
  T embedTypes(String table);

  /** Returns the table of relative positions, as if its rows were tokens. See {@link Relative}. */
  T relativeRows(String table, java.util.function.IntUnaryOperator row);

  T linear(T x, String name);

  /** A linear map whose result is read only as the values of {@link #attention}. */
  default T attentionValues(T x, String name, int headWidth) {
    return linear(x, name);
  }

  T layerNorm(T x, String name, float epsilon);

  T add(T a, T b);

  T activate(T x, Activation activation);

  /** Does nothing outside training. */
  T dropout(T x);

  /** Multi-head scaled dot-product attention. There may be fewer queries than keys. */
  T attention(T query, T key, T value, Attention<T> form);

  /** Keeps each sequence's first token. */
  T first(T x);

  /** Keeps each sequence's last token. */
  T last(T x);

  /** Averages each sequence's tokens into one. */
  T mean(T x);

  /** Runs one layer, after which its intermediate values may be freed. */
  default T layer(T x, UnaryOperator<T> body) {
    return body.apply(x);
  }

  /** The functions applied to each element. */
  enum Activation {
    GELU,
    TANH,
    RELU
  }

  /**
   * The form of one attention step.
   *
   * @param causal whether a token sees only those up to itself
   * @param relative the terms for relative position, if the architecture has them
   */
  record Attention<T>(int heads, int width, boolean causal, @Nullable Relative<T> relative) {
    /** Each of the three terms of disentangled attention has the variance of one plain term. */
    public float scale() {
      return (float) (1 / Math.sqrt((double) width / heads * (relative == null ? 1 : 3)));
    }
  }

  /**
   * Disentangled attention (He et al., 2021): a key and a query for each relative position.
   *
   * @param row the row of those two for a query's position minus a key's; it never decreases
   */
  record Relative<T>(T keys, T queries, java.util.function.IntUnaryOperator row) {}
}
