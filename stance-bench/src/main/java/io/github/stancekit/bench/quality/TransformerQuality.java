package io.github.stancekit.bench.quality;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.StanceModel;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.selection.Split;
import io.github.stancekit.transformer.TransformerTrainer;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Function;

/**
 * Fine-tunes on a training split, and scores the result.
 *
 * <p>Arguments: a recipe, or a model that an earlier run saved; a data set ({@code gwsd} or {@code
 * tweeteval}); the rows to score ({@code dev} or {@code test}); and optionally a file in which to
 * save the model. GWSD has no dev split, so the rows that early stopping holds out stand in.
 */
public final class TransformerQuality {
  private static final double HELD_OUT = 0.1;
  private static final String DEBERTA = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0";
  private static final String DEBERTA_MNLI = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli";

  private TransformerQuality() {}

  public static void main(String[] args) {
    Function<String, Dataset> split =
        args[1].equals("gwsd") ? TransformerQuality::gwsd : StanceSets::tweetEval;
    try (StanceModel model =
        args[0].endsWith(".stance")
            ? StanceModel.load(Path.of(args[0]))
            : train(args[0], split.apply("train"))) {
      if (args.length > 3) {
        model.save(Path.of(args[3]));
      }
      StanceSets.report(args[2], Evaluation.of(model, split.apply(args[2])));
    }
  }

  private static Dataset gwsd(String split) {
    return split.equals("dev")
        ? Split.stratified(StanceSets.gwsd("train"), HELD_OUT, 0).test()
        : StanceSets.gwsd(split);
  }

  private static StanceModel train(String recipe, Dataset data) {
    double start = BenchData.cpuSeconds();
    StanceModel model =
        recipe(recipe)
            .checkpoints(BenchData.root().resolve("stance-bench/target/checkpoints"))
            .build()
            .train(data);
    System.out.printf(
        Locale.ROOT,
        "%s%ntrained in %.0f CPU seconds%n",
        model.provenance(),
        BenchData.cpuSeconds() - start);
    return model;
  }

  private static TransformerTrainer.Builder recipe(String name) {
    return switch (name) {
      case "minilm" -> TransformerTrainer.builder();
      case "minilm-stopped" -> recipe("minilm").earlyStopping(HELD_OUT, 2);
      // Luo et al., appendix H: soft labels, the target as input, 2e-5, and the best of 7 epochs.
      case "bert-paper" ->
          recipe("minilm-stopped")
              .base("google-bert/bert-base-uncased")
              .meanPooling(false)
              .targetAsInput(true)
              .learningRate(2e-5)
              .epochs(7);
      case "roberta" -> recipe("minilm-stopped").base("FacebookAI/roberta-base").epochs(3);
      case "deberta" ->
          recipe("minilm-stopped").base(DEBERTA).frozenLayers(8).learningRate(6e-5).epochs(2);
      case "deberta-mnli" -> recipe("deberta").base(DEBERTA_MNLI);
      case "deberta-whole" -> recipe("minilm-stopped").base(DEBERTA).epochs(3);
      case "deberta-mnli-whole" -> recipe("deberta-whole").base(DEBERTA_MNLI);
      default ->
          throw new BadInputException(
              "unknown recipe " + name + "; docs/transformers.md lists the recipes");
    };
  }
}
