package io.github.stancekit.bench.quality;

import io.github.stancekit.Dataset;
import io.github.stancekit.Example;
import io.github.stancekit.StanceModel;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.models.Models;
import io.github.stancekit.transformer.TransformerTrainer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * Trains on from the default model with a few labels, which each seed draws afresh, and scores 300
 * other rows before and after.
 *
 * <p>Arguments: {@code covid19}, {@code ukp} or {@code gwsd}, the number of labels, and the number
 * of seeds. The property {@code model} names another start, and {@code bfloat16} trains in 16 bits.
 */
public final class FewLabelsQuality {
  private static final int SCORED = 300;

  private FewLabelsQuality() {}

  public static void main(String[] args) {
    String base = System.getProperty("model", "default");
    int labels = Integer.parseInt(args[1]);
    int seeds = Integer.parseInt(args[2]);
    Dataset all = StanceSets.sample(StanceSets.named(args[0], "dev"), Integer.MAX_VALUE);
    Dataset scored =
        Dataset.of(all.scheme(), all.examples().subList(all.size() - SCORED, all.size()));
    try (StanceModel model = Models.builder(base).scheme(all.scheme()).load()) {
      StanceSets.report(base, Evaluation.of(model, scored));
    }
    double sum = 0;
    for (int seed = 0; seed < seeds; seed++) {
      List<Example> rows = new ArrayList<>(all.examples().subList(0, all.size() - SCORED));
      Collections.shuffle(rows, new Random(seed));
      double start = BenchData.cpuSeconds();
      try (StanceModel model =
          TransformerTrainer.builder()
              .base(base)
              .seed(seed)
              .bfloat16(Boolean.getBoolean("bfloat16"))
              .build()
              .train(Dataset.of(all.scheme(), rows.subList(0, labels)))) {
        System.out.printf(Locale.ROOT, "trained in %.0f CPU s%n", BenchData.cpuSeconds() - start);
        Evaluation evaluation = Evaluation.of(model, scored);
        StanceSets.report("seed " + seed, evaluation);
        sum += evaluation.macroF1();
      }
    }
    System.out.printf(Locale.ROOT, "mean macro-F1 %.3f%n", sum / seeds);
  }
}
