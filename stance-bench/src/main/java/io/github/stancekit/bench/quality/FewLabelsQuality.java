package io.github.stancekit.bench.quality;

import io.github.stancekit.Dataset;
import io.github.stancekit.Example;
import io.github.stancekit.StanceModel;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.transformer.TransformerTrainer;
import io.github.stancekit.zeroshot.ZeroShot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * Trains on from the default model with a few of GWSD's training labels, which each seed draws
 * afresh.
 *
 * <p>Arguments: {@code dev} or {@code test}, the number of labels, and the number of seeds. The dev
 * rows are 300 other training rows. The property {@code bfloat16} trains in 16 bits.
 */
public final class FewLabelsQuality {
  private FewLabelsQuality() {}

  public static void main(String[] args) {
    int labels = Integer.parseInt(args[1]);
    int seeds = Integer.parseInt(args[2]);
    Dataset all = StanceSets.gwsd("train");
    double sum = 0;
    for (int seed = 0; seed < seeds; seed++) {
      List<Example> rows = new ArrayList<>(all.examples());
      Collections.shuffle(rows, new Random(seed));
      Dataset scored =
          args[0].equals("test")
              ? StanceSets.gwsd("test")
              : Dataset.of(all.scheme(), rows.subList(rows.size() - 300, rows.size()));
      try (StanceModel model = ZeroShot.load()) {
        StanceSets.report("the default", Evaluation.of(model, scored));
      }
      double start = BenchData.cpuSeconds();
      try (StanceModel model =
          TransformerTrainer.builder()
              .base("default")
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
