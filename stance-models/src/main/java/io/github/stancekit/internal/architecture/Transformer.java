package io.github.stancekit.internal.architecture;

import io.github.stancekit.internal.architecture.Family.Block;
import io.github.stancekit.internal.architecture.Ops.Activation;
import io.github.stancekit.internal.architecture.Ops.Attention;
import io.github.stancekit.internal.architecture.Ops.Relative;
import io.github.stancekit.internal.checkpoint.Config;
import java.util.List;
import java.util.function.UnaryOperator;

/** The forward pass of a post-norm transformer (Vaswani et al., 2017) of any supported family. */
public final class Transformer<T> {
  /** The config field, set by fine-tuning, that puts the classifier on the mean of the tokens. */
  public static final String MEAN_POOLING = "stancekit_mean_pooling";

  private final Ops<T> ops;
  private final Config config;
  private final Family family;
  private final int width;
  private final float epsilon;

  public Transformer(Config config, Ops<T> ops) {
    this.ops = ops;
    this.config = config;
    family = Family.of(config);
    width = width(config);
    epsilon =
        (float)
            config.number(
                "layer_norm_eps",
                family == Family.BART ? 1e-5 : family == Family.DEBERTA ? 1e-7 : 1e-12);
    for (String field : List.of("hidden_act", "activation", "activation_function")) {
      config.require(field, "gelu", "gelu");
    }
    config.require("position_embedding_type", "absolute", "absolute");
    config.require("pooler_hidden_act", "gelu", "gelu");
    config.require("is_decoder", "false", "false");
    config.require("scale_embedding", "false", "false");
  }

  public static int width(Config config) {
    return config.size("hidden_size", "dim", "d_model");
  }

  public static int layers(Config config) {
    return config.size("encoder_layers", "num_hidden_layers", "n_layers");
  }

  public T forward(Output output) {
    if (output == Output.MEAN) {
      return ops.mean(tokens());
    }
    if (output == Output.FIRST) {
      return encode(ops::first);
    }
    Family.Head head = family.head();
    if (config.text(MEAN_POOLING, "false").equals("true")) {
      return ops.linear(ops.dropout(ops.mean(tokens())), head.output());
    }
    T pooled = family == Family.BART ? decode(tokens()) : encode(ops::first);
    return ops.linear(
        ops.dropout(ops.activate(ops.linear(pooled, head.dense()), head.activation())),
        head.output());
  }

  /** Returns the encoder's vector for every token. */
  public T tokens() {
    return encode(UnaryOperator.identity());
  }

  /** Prepares token vectors for comparison with the token table. */
  public T maskedHead(T tokens) {
    Family.MaskedHead head = family.maskedHead();
    return ops.layerNorm(
        ops.activate(ops.linear(tokens, head.dense()), Activation.GELU), head.norm(), epsilon);
  }

  /** The last layer computes only the tokens that {@code keep} selects, as no others are read. */
  private T encode(UnaryOperator<T> keep) {
    Block block = family.block();
    int heads = config.size("num_attention_heads", "n_heads", "encoder_attention_heads");
    T positions = family == Family.DEBERTA ? relativePositions() : null;
    T x = embed();
    for (int i = 0, layers = layers(config); i < layers; i++) {
      String layer = block.layers() + i + ".";
      UnaryOperator<T> queries = i == layers - 1 ? keep : UnaryOperator.identity();
      Relative<T> relative =
          positions == null
              ? null
              : new Relative<>(
                  ops.linear(positions, layer + block.key()),
                  ops.linear(positions, layer + block.query()),
                  relativeRow());
      x =
          ops.layer(
              x,
              in ->
                  feedForward(
                      attend(
                          queries.apply(in),
                          in,
                          layer,
                          block,
                          new Attention<>(heads, width, false, relative)),
                      layer,
                      block));
    }
    return x;
  }

  private T embed() {
    if (family == Family.BART) {
      return embedBart(ops.embedTokens(family.tokenTable()), "encoder.");
    }
    T x = ops.embedTokens(family.tokenTable());
    if (family != Family.DEBERTA) {
      int offset = family == Family.ROBERTA ? (int) config.number("pad_token_id", 1) + 1 : 0;
      x = ops.add(x, ops.embedPositions("embeddings.position_embeddings.weight", offset));
    }
    if (family == Family.BERT || family == Family.ROBERTA) {
      x = ops.add(x, ops.embedTypes("embeddings.token_type_embeddings.weight"));
    }
    return ops.dropout(ops.layerNorm(x, "embeddings.LayerNorm", epsilon));
  }

  private T embedBart(T tokens, String side) {
    return ops.dropout(
        ops.layerNorm(
            ops.add(tokens, ops.embedPositions(side + "embed_positions.weight", 2)),
            side + "layernorm_embedding",
            epsilon));
  }

  /**
   * BART classifies by the decoder's last token, having fed it the same sequence shifted by one.
   */
  private T decode(T encoded) {
    Block self = Block.bartLike("decoder.layers.", "self_attn");
    Block cross = Block.bartLike("decoder.layers.", "encoder_attn");
    int heads = config.size("decoder_attention_heads");
    T x =
        embedBart(
            ops.embedPreviousTokens(
                family.tokenTable(), (int) config.number("decoder_start_token_id", 2)),
            "decoder.");
    for (int i = 0, layers = config.size("decoder_layers"); i < layers; i++) {
      String layer = self.layers() + i + ".";
      boolean last = i == layers - 1;
      x =
          ops.layer(
              x,
              in -> {
                T seen =
                    attend(
                        last ? ops.last(in) : in,
                        in,
                        layer,
                        self,
                        new Attention<>(heads, width, !last, null));
                return feedForward(
                    attend(seen, encoded, layer, cross, new Attention<>(heads, width, false, null)),
                    layer,
                    self);
              });
    }
    return x;
  }

  private T attend(T x, T context, String layer, Block block, Attention<T> form) {
    T mixed =
        ops.attention(
            ops.linear(x, layer + block.query()),
            ops.linear(context, layer + block.key()),
            ops.attentionValues(context, layer + block.value(), width / form.heads()),
            form);
    return ops.layerNorm(
        ops.add(x, ops.dropout(ops.linear(mixed, layer + block.output()))),
        layer + block.attentionNorm(),
        epsilon);
  }

  private T feedForward(T x, String layer, Block block) {
    T hidden = ops.activate(ops.linear(x, layer + block.up()), Activation.GELU);
    return ops.layerNorm(
        ops.add(x, ops.dropout(ops.linear(hidden, layer + block.down()))),
        layer + block.outputNorm(),
        epsilon);
  }

  private T relativePositions() {
    config.require("relative_attention", "false", "true");
    config.require("share_att_key", "false", "true");
    config.require("position_biased_input", "true", "false");
    config.require("norm_rel_ebd", "none", "layer_norm");
    config.require("conv_kernel_size", "0", "0");
    config.require("type_vocab_size", "0", "0");
    String terms = config.text("pos_att_type", "");
    if (!terms.contains("c2p") || !terms.contains("p2c")) {
      config.require("pos_att_type", "", "p2c|c2p");
    }
    return ops.layerNorm(
        ops.relativeRows("encoder.rel_embeddings.weight", relativeRow()),
        "encoder.LayerNorm",
        epsilon);
  }

  /** Near distances have a row each, and far ones share rows on a logarithmic scale. */
  private java.util.function.IntUnaryOperator relativeRow() {
    int buckets = config.size("position_buckets");
    int farthest = config.size("max_relative_positions", "max_position_embeddings") - 1;
    int near = buckets / 2;
    return distance -> {
      double size = Math.abs(distance);
      double bucket =
          size <= near
              ? size
              : near
                  + Math.ceil(
                      Math.log(size / near) / Math.log((double) farthest / near) * (near - 1));
      return Math.max(
          0, Math.min(2 * buckets - 1, buckets + Integer.signum(distance) * (int) bucket));
    };
  }
}
