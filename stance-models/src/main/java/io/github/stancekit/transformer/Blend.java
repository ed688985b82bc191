package io.github.stancekit.transformer;

import io.github.stancekit.Dataset;
import io.github.stancekit.Example;
import io.github.stancekit.Prediction;
import io.github.stancekit.evaluation.ConfusionMatrix;
import io.github.stancekit.evaluation.Evaluation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How much of the adapter that training went on from is kept, as a few labels overfit. It is chosen
 * on rows that a trial training has not seen.
 *
 * @param share from 0, for the trained adapter alone, to 1, for the start alone
 * @param startF1 the start's macro-F1 on the rows
 * @param blendF1 the blend's, on each row by a trial that had not seen it
 */
record Blend(double share, double startF1, double blendF1) {
  /** Each fold costs a trial on the other rows, so two double the time of a training. */
  static final int FOLDS = 2;

  /** The shares that are tried, of which the last is the start itself. */
  static final List<Double> SHARES = List.of(0.0, 0.25, 0.5, 0.75, 1.0);

  private static final int START = SHARES.size() - 1;
  private static final int HALF = SHARES.indexOf(0.5);
  private static final double LEAST_PROBABILITY = 1e-6;

  /**
   * Cross-validates.
   *
   * @param trial trains on its first rows, and answers its second with each of {@link #SHARES}
   */
  static Blend choose(
      Dataset data, long seed, BiFunction<Dataset, Dataset, List<List<Prediction>>> trial) {
    List<Example> dealt = new ArrayList<>(data.examples());
    Collections.shuffle(dealt, new Random(seed));
    dealt.sort(Comparator.comparingInt(row -> data.scheme().indexOf(row.label())));
    List<Example> held = new ArrayList<>();
    List<List<Prediction>> answers =
        Stream.<List<Prediction>>generate(ArrayList::new).limit(SHARES.size()).toList();
    for (int fold = 0; fold < FOLDS; fold++) {
      List<Example> in = new ArrayList<>();
      List<Example> out = new ArrayList<>();
      for (int i = 0; i < dealt.size(); i++) {
        (i % FOLDS == fold ? out : in).add(dealt.get(i));
      }
      held.addAll(out);
      List<List<Prediction>> found =
          trial.apply(Dataset.of(data.scheme(), in), Dataset.of(data.scheme(), out));
      for (int step = 0; step <= START; step++) {
        answers.get(step).addAll(found.get(step));
      }
    }
    return best(Dataset.of(data.scheme(), held), answers);
  }

  /**
   * Takes the share nearest to a half whose loss is within a standard error of the least, as a few
   * rows seldom tell shares apart. It then grows until its macro-F1 is no lower than the start's.
   */
  private static Blend best(Dataset gold, List<List<Prediction>> byShare) {
    double[][] losses = new double[SHARES.size()][];
    double[] f1 = new double[SHARES.size()];
    int least = 0;
    for (int step = 0; step <= START; step++) {
      List<Prediction> answers = byShare.get(step);
      ConfusionMatrix matrix = Evaluation.of(gold, answers).matrix();
      f1[step] =
          matrix.macroF1(
              gold.scheme().labels().stream().filter(label -> matrix.support(label) > 0).toList());
      losses[step] = balancedLosses(gold, answers, matrix);
      least = mean(losses[step]) < mean(losses[least]) ? step : least;
    }
    int chosen = HALF;
    while (chosen != least && isClearlyWorse(losses[chosen], losses[least])) {
      chosen += Integer.signum(least - chosen);
    }
    while (f1[chosen] < f1[START]) {
      chosen++;
    }
    return new Blend(SHARES.get(chosen), f1[START], f1[chosen]);
  }

  /** Every label counts alike, so that giving up a rare one is no gain. */
  private static double[] balancedLosses(
      Dataset gold, List<Prediction> answers, ConfusionMatrix matrix) {
    double[] losses = new double[gold.size()];
    for (int row = 0; row < losses.length; row++) {
      Example example = gold.examples().get(row);
      for (int label = 0; label < gold.scheme().size(); label++) {
        double said = answers.get(row).distribution().probability(label);
        losses[row] -=
            example.weight()
                * example.distribution().probability(label)
                * Math.log(Math.max(said, LEAST_PROBABILITY))
                / Math.max(1, matrix.support(example.label()));
      }
    }
    return losses;
  }

  private static boolean isClearlyWorse(double[] losses, double[] least) {
    double[] gaps =
        IntStream.range(0, least.length).mapToDouble(i -> losses[i] - least[i]).toArray();
    double gap = mean(gaps);
    double variance = mean(Arrays.stream(gaps).map(one -> (one - gap) * (one - gap)).toArray());
    return gap > Math.sqrt(variance / (gaps.length - 1));
  }

  private static double mean(double[] values) {
    return Arrays.stream(values).average().orElseThrow();
  }

  /** Says how the result compares with where it started. */
  String describe() {
    return share == 1
        ? String.format(
            Locale.ROOT,
            "macro-F1 %.3f at the start; training showed no gain, so the start's answers are kept",
            startF1)
        : String.format(
            Locale.ROOT,
            "macro-F1 %.3f at the start and %.3f after training, keeping %.0f%% of the start",
            startF1,
            blendF1,
            100 * share);
  }
}
