package io.github.stancekit.testing;

import io.github.stancekit.internal.architecture.Family;
import io.github.stancekit.internal.architecture.Ops;
import io.github.stancekit.internal.architecture.Output;
import io.github.stancekit.internal.architecture.Transformer;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.checkpoint.Config;
import io.github.stancekit.internal.checkpoint.SafeTensors;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.serving.Serving;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes a small checkpoint of any family, with seeded random weights and a word-level tokenizer.
 */
public final class TinyTransformer {
  public static final List<String> ENTAILMENT = List.of("entailment", "neutral", "contradiction");
  private static final int WIDTH = 32;
  private static final List<String> WORDS =
      List.of(
          ("[PAD] [CLS] [SEP] [UNK] [MASK] a the author is in favor of against this text about . good great bad awful "
                  + "bike lanes buses are safe weather today we love hate them")
              .split(" ", -1));

  private TinyTransformer() {}

  public static Path write(Path folder, String type, List<String> labels) {
    try {
      Files.createDirectories(folder);
      Files.writeString(
          folder.resolve("config.json"),
          """
          {"model_type": "%s", "hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4,
           "decoder_layers": %d, "decoder_attention_heads": 4, "max_position_embeddings": 48, "pad_token_id": 1,
           "relative_attention": true, "share_att_key": true, "position_biased_input": false, "position_buckets": 8,
           "norm_rel_ebd": "layer_norm", "pos_att_type": ["p2c", "c2p"], "id2label": %s}"""
              .formatted(
                  type,
                  type.equals("bart") ? 2 : 0,
                  Json.write(
                      IntStream.range(0, labels.size())
                          .boxed()
                          .collect(Collectors.toMap(i -> i, labels::get)))));
      Files.writeString(
          folder.resolve("tokenizer.json"),
          """
          {"version": "1.0", "truncation": null, "padding": null, "decoder": null,
           "added_tokens": [{"id": 2, "content": "[SEP]", "special": true, "single_word": false, "lstrip": false, "rstrip": false, "normalized": false},
                            {"id": 4, "content": "[MASK]", "special": true, "single_word": false, "lstrip": false, "rstrip": false, "normalized": false}],
           "normalizer": {"type": "Lowercase"}, "pre_tokenizer": {"type": "Whitespace"},
           "post_processor": {"type": "BertProcessing", "sep": ["[SEP]", 2], "cls": ["[CLS]", 1]},
           "model": {"type": "WordLevel", "unk_token": "[UNK]", "vocab": %s}}"""
              .formatted(
                  Json.write(
                      new TreeMap<>(
                          WORDS.stream()
                              .collect(Collectors.toMap(word -> word, WORDS::indexOf))))));
      Files.writeString(folder.resolve("model.safetensors"), "");
      Config config = Checkpoint.open(folder.toString(), Serving.defaults()).config();
      Shapes shapes = new Shapes(Family.of(config), labels.size());
      new Transformer<>(config, shapes).forward(Output.LOGITS);
      Random random = new Random(1);
      SafeTensors.write(
          folder.resolve("model.safetensors"),
          shapes.shapes,
          name -> values(name, shapes.shapes.get(name), random),
          false);
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static float[] values(String name, long[] shape, Random random) {
    float[] values = new float[(int) Arrays.stream(shape).reduce(1, (a, b) -> a * b)];
    boolean gain = shape.length == 1 && name.endsWith("weight");
    for (int i = 0; i < values.length; i++) {
      values[i] = (gain ? 1 : 0) + (float) random.nextGaussian() * 0.15f;
    }
    return values;
  }

  /** Runs the architecture on widths alone, to learn which tensors it reads. */
  private static final class Shapes implements Ops<Integer> {
    final Map<String, long[]> shapes = new LinkedHashMap<>();
    final Family family;
    final int labels;

    Shapes(Family family, int labels) {
      this.family = family;
      this.labels = labels;
    }

    private Integer table(String name, int rows) {
      shapes.put(name, new long[] {rows, WIDTH});
      return WIDTH;
    }

    @Override
    public Integer embedTokens(String table) {
      return table(table, WORDS.size());
    }

    @Override
    public Integer embedPreviousTokens(String table, int start) {
      return WIDTH;
    }

    @Override
    public Integer embedPositions(String table, int offset) {
      return table(table, 50);
    }

    @Override
    public Integer embedTypes(String table) {
      return table(table, 2);
    }

    @Override
    public Integer relativeRows(String table, java.util.function.IntUnaryOperator row) {
      return table(table, 16);
    }

    @Override
    public Integer linear(Integer x, String name) {
      int outputs =
          name.equals(family.head().output())
              ? labels
              : name.endsWith(family.block().up()) ? 2 * WIDTH : WIDTH;
      shapes.put(name + ".weight", new long[] {outputs, x});
      shapes.put(name + ".bias", new long[] {outputs});
      return outputs;
    }

    @Override
    public Integer layerNorm(Integer x, String name, float epsilon) {
      shapes.put(name + ".weight", new long[] {x});
      shapes.put(name + ".bias", new long[] {x});
      return x;
    }

    @Override
    public Integer add(Integer a, Integer b) {
      return a;
    }

    @Override
    public Integer activate(Integer x, Activation activation) {
      return x;
    }

    @Override
    public Integer dropout(Integer x) {
      return x;
    }

    @Override
    public Integer attention(Integer query, Integer key, Integer value, Attention<Integer> form) {
      return query;
    }

    @Override
    public Integer first(Integer x) {
      return x;
    }

    @Override
    public Integer last(Integer x) {
      return x;
    }

    @Override
    public Integer mean(Integer x) {
      return x;
    }
  }
}
