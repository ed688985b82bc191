package io.github.stancekit.internal.architecture;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.architecture.Ops.Activation;
import io.github.stancekit.internal.checkpoint.Config;
import io.github.stancekit.internal.text.Texts;

/** The supported families, which differ mostly in what they call their weights. */
@SuppressWarnings("ImmutableEnumChecker") // The records hold only strings and enums.
public enum Family {
  BERT(
      Block.BERT,
      new Head("pooler.dense", Activation.TANH, "classifier"),
      new MaskedHead(
          "cls.predictions.transform.dense",
          "cls.predictions.transform.LayerNorm",
          "cls.predictions.bias")),
  ROBERTA(
      Block.BERT,
      new Head("classifier.dense", Activation.TANH, "classifier.out_proj"),
      new MaskedHead("lm_head.dense", "lm_head.layer_norm", "lm_head.bias")),
  DISTILBERT(
      new Block(
          "transformer.layer.",
          "attention.q_lin",
          "attention.k_lin",
          "attention.v_lin",
          "attention.out_lin",
          "sa_layer_norm",
          "ffn.lin1",
          "ffn.lin2",
          "output_layer_norm"),
      new Head("pre_classifier", Activation.RELU, "classifier"),
      new MaskedHead("vocab_transform", "vocab_layer_norm", "vocab_projector.bias")),
  DEBERTA(
      Block.bertLike("_proj"),
      new Head("pooler.dense", Activation.GELU, "classifier"),
      new MaskedHead(
          "lm_predictions.lm_head.dense",
          "lm_predictions.lm_head.LayerNorm",
          "lm_predictions.lm_head.bias")),
  BART(
      Block.bartLike("encoder.layers.", "self_attn"),
      new Head("classification_head.dense", Activation.TANH, "classification_head.out_proj"),
      new MaskedHead("lm.dense", "lm.norm", "lm.bias"));

  /** The names within one layer. */
  public record Block(
      String layers,
      String query,
      String key,
      String value,
      String output,
      String attentionNorm,
      String up,
      String down,
      String outputNorm) {
    static final Block BERT = bertLike("");

    static Block bertLike(String suffix) {
      return new Block(
          "encoder.layer.",
          "attention.self.query" + suffix,
          "attention.self.key" + suffix,
          "attention.self.value" + suffix,
          "attention.output.dense",
          "attention.output.LayerNorm",
          "intermediate.dense",
          "output.dense",
          "output.LayerNorm");
    }

    static Block bartLike(String layers, String attention) {
      return new Block(
          layers,
          attention + ".q_proj",
          attention + ".k_proj",
          attention + ".v_proj",
          attention + ".out_proj",
          attention + "_layer_norm",
          "fc1",
          "fc2",
          "final_layer_norm");
    }
  }

  /** The sequence classifier: a dense layer on the pooled token, an activation, and the output. */
  public record Head(String dense, Activation activation, String output) {}

  /** The masked-language-model head, whose output matrix is the token table. */
  public record MaskedHead(String dense, String norm, String bias) {}

  private final Block block;
  private final Head head;
  private final MaskedHead maskedHead;

  Family(Block block, Head head, MaskedHead maskedHead) {
    this.block = block;
    this.head = head;
    this.maskedHead = maskedHead;
  }

  public static Family of(Config config) {
    return switch (config.type()) {
      case "bert" -> BERT;
      case "roberta", "xlm-roberta", "camembert" -> ROBERTA;
      case "distilbert" -> DISTILBERT;
      case "deberta-v2" -> DEBERTA;
      case "bart" -> BART;
      default ->
          throw new BadInputException(
              "the architecture "
                  + Texts.quote(config.type())
                  + " is not supported; use a BERT, RoBERTa, DistilBERT, DeBERTa-v3 or BART model, or the model's own ONNX export (option onnxFile onnx/model.onnx)");
    };
  }

  public Block block() {
    return block;
  }

  public Head head() {
    return head;
  }

  public MaskedHead maskedHead() {
    return maskedHead;
  }

  public String tokenTable() {
    return this == BART ? "shared.weight" : "embeddings.word_embeddings.weight";
  }
}
