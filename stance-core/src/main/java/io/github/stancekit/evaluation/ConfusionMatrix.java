package io.github.stancekit.evaluation;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;

/**
 * Counts of gold against predicted labels, and the scores that follow from them. As in
 * scikit-learn, a ratio with nothing under it is 0, and a macro average runs over the labels that
 * occur as gold or as predicted. A row that got no answer counts as wrong.
 */
public final class ConfusionMatrix {
  private final LabelScheme scheme;

  /** Row by row, with the gold label as the row; and then each gold label's unanswered rows. */
  private final long[] counts;

  ConfusionMatrix(LabelScheme scheme, long[] counts) {
    this.scheme = scheme;
    this.counts = counts;
  }

  /** Returns the labels of the rows and the columns. */
  public LabelScheme scheme() {
    return scheme;
  }

  /** Returns how many rows have this gold label and got this answer. */
  public long count(Label gold, Label predicted) {
    return counts[scheme.indexOf(gold) * scheme.size() + scheme.indexOf(predicted)];
  }

  /** Returns the number of rows that were scored. */
  public long total() {
    return Arrays.stream(counts).sum();
  }

  /** Returns how many rows have this gold label. */
  public long support(Label gold) {
    return unanswered(gold)
        + scheme.labels().stream().mapToLong(predicted -> count(gold, predicted)).sum();
  }

  long unanswered(Label gold) {
    return counts[scheme.size() * scheme.size() + scheme.indexOf(gold)];
  }

  private long predicted(Label label) {
    return scheme.labels().stream().mapToLong(gold -> count(gold, label)).sum();
  }

  /** Returns the share of the rows whose answer is their gold label. */
  public double accuracy() {
    return ratio(scheme.labels().stream().mapToLong(label -> count(label, label)).sum(), total());
  }

  /** Returns the share of the answers with this label that were right. */
  public double precision(Label label) {
    return ratio(count(label, label), predicted(label));
  }

  /** Returns the share of the rows with this gold label that got it as their answer. */
  public double recall(Label label) {
    return ratio(count(label, label), support(label));
  }

  /** Returns the harmonic mean of a label's precision and recall. */
  public double f1(Label label) {
    return ratio(2 * count(label, label), support(label) + predicted(label));
  }

  /** Averages {@link #precision} over the labels that occur, each counting the same. */
  public double macroPrecision() {
    return mean(occurring(), this::precision);
  }

  /** Averages {@link #recall} over the labels that occur, each counting the same. */
  public double macroRecall() {
    return mean(occurring(), this::recall);
  }

  /** Averages {@link #f1} over the labels that occur, each counting the same. */
  public double macroF1() {
    return macroF1(occurring());
  }

  /** Averages F1 over chosen labels, such as favor and against in SemEval-2016. */
  public double macroF1(List<Label> labels) {
    return mean(labels, this::f1);
  }

  /** Returns the 95% percentile interval of a score over 1,000 seeded resamplings of the rows. */
  public Interval interval(ToDoubleFunction<ConfusionMatrix> score) {
    return interval(score, 0.95, 1000, 0);
  }

  /**
   * Returns a percentile bootstrap interval of a score, such as {@code ConfusionMatrix::accuracy}.
   */
  public Interval interval(
      ToDoubleFunction<ConfusionMatrix> score, double level, int resamples, long seed) {
    if (!(level > 0 && level < 1) || resamples < 1) {
      throw new BadInputException(
          "an interval needs a level between 0 and 1 and at least one resample");
    }
    SplittableRandom random = new SplittableRandom(seed);
    double[] scores = new double[resamples];
    for (int i = 0; i < resamples; i++) {
      scores[i] = score.applyAsDouble(resample(random));
    }
    Arrays.sort(scores);
    int tail = (int) ((1 - level) / 2 * resamples);
    return Interval.of(scores[tail], scores[resamples - 1 - tail]);
  }

  /** Drawing rows with replacement is one multinomial draw over the cells, taken cell by cell. */
  private ConfusionMatrix resample(SplittableRandom random) {
    long[] drawn = new long[counts.length];
    long rowsLeft = total();
    long weightLeft = rowsLeft;
    for (int cell = 0; cell < counts.length && weightLeft > 0; cell++) {
      drawn[cell] = binomial(rowsLeft, (double) counts[cell] / weightLeft, random);
      rowsLeft -= drawn[cell];
      weightLeft -= counts[cell];
    }
    return new ConfusionMatrix(scheme, drawn);
  }

  private static long binomial(long trials, double p, SplittableRandom random) {
    if (p == 0 || p == 1) {
      return p == 0 ? 0 : trials;
    }
    double variance = trials * p * (1 - p);
    if (variance > 1000) {
      // At this size the normal curve is as good, and the time no longer grows with the rows.
      return Math.max(
          0,
          Math.min(trials, Math.round(trials * p + Math.sqrt(variance) * random.nextGaussian())));
    }
    if (p > 0.5) {
      return trials - binomial(trials, 1 - p, random);
    }
    long successes = -1;
    for (double at = 0; at <= trials; successes++) {
      at += 1 + Math.floor(Math.log1p(-random.nextDouble()) / Math.log1p(-p));
    }
    return successes;
  }

  private List<Label> occurring() {
    return scheme.labels().stream().filter(label -> support(label) + predicted(label) > 0).toList();
  }

  private static double mean(List<Label> labels, ToDoubleFunction<Label> score) {
    return labels.stream().mapToDouble(score).average().orElse(0);
  }

  private static double ratio(long part, long whole) {
    return whole == 0 ? 0 : (double) part / whole;
  }
}
