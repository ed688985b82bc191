package io.github.stancekit.evaluation;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Example;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.StanceModel;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.internal.answers.Schemes;
import io.github.stancekit.internal.answers.Unanswered;
import io.github.stancekit.internal.limits.Batches;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** How well predictions match gold labels. Memory does not grow with the number of rows. */
public final class Evaluation {
  private static final int BINS = 10;

  private final ConfusionMatrix matrix;
  private final double calibrationError;
  private final long truncated;
  private final long unanswered;

  private Evaluation(Tally tally) {
    matrix = new ConfusionMatrix(tally.scheme, tally.counts);
    if (matrix.total() == 0) {
      throw new BadInputException("there are no labelled rows to score; give some");
    }
    unanswered = tally.scheme.labels().stream().mapToLong(matrix::unanswered).sum();
    calibrationError =
        Arrays.stream(tally.gaps).map(Math::abs).sum() / (matrix.total() - unanswered);
    truncated = tally.truncated;
  }

  /**
   * Returns the labels to score a model in on a file: the file's own, or else the model's. It reads
   * any file that is not a pipe, which also finds a bad row before the model has run for long.
   */
  public static LabelScheme schemeFor(StanceModel model, DatasetReader reader, Path file) {
    LabelScheme known = Schemes.covering(model.scheme(), LabelScheme.FAVOR_AGAINST);
    return Files.isRegularFile(file) ? reader.findScheme(file, known) : known;
  }

  /** Runs a model on a data set, and scores it in the data's labels. */
  public static Evaluation of(StanceModel model, Dataset gold) {
    return of(model, gold.scheme(), gold.examples().stream());
  }

  /** Runs a model on examples as they stream by, and scores it in the given labels. */
  public static Evaluation of(StanceModel model, LabelScheme scheme, Stream<Example> gold) {
    return of(model, scheme, gold, (example, prediction) -> {});
  }

  /** Also passes on each wrong answer, in the labels that it was scored in. */
  static Evaluation of(
      StanceModel model,
      LabelScheme scheme,
      Stream<Example> gold,
      BiConsumer<Example, Prediction> wrong) {
    Tally tally = new Tally(Schemes.covering(scheme, model.scheme()), wrong);
    Unanswered skipped = new Unanswered();
    Batches.map(
            gold,
            128,
            batch -> {
              Iterator<Optional<Prediction>> answers =
                  skipped.predict(model, batch.stream().map(Example::query).toList()).iterator();
              batch.forEach(
                  example ->
                      answers
                          .next()
                          .ifPresentOrElse(
                              answer -> tally.add(example, answer), () -> tally.miss(example)));
              return batch;
            })
        .forEach(example -> {});
    skipped.report(Arrays.stream(tally.counts).sum() - skipped.count());
    return new Evaluation(tally);
  }

  /** Scores predictions already made, one for each example and in the same order. */
  public static Evaluation of(Dataset gold, List<Prediction> predictions) {
    Tally tally =
        new Tally(
            predictions.isEmpty()
                ? gold.scheme()
                : Schemes.covering(gold.scheme(), predictions.get(0).distribution().scheme()),
            (example, prediction) -> {});
    if (gold.size() != predictions.size()) {
      throw new BadInputException(
          predictions.size() + " predictions were given for " + gold.size() + " examples");
    }
    for (int i = 0; i < gold.size(); i++) {
      tally.add(gold.examples().get(i), predictions.get(i));
    }
    return new Evaluation(tally);
  }

  /** Returns the counts, which give every per-label score and the bootstrap intervals. */
  public ConfusionMatrix matrix() {
    return matrix;
  }

  /** Returns the share of the rows whose most probable label is their gold label. */
  public double accuracy() {
    return matrix.accuracy();
  }

  /** Averages F1 over the labels that occur, each counting the same. */
  public double macroF1() {
    return matrix.macroF1();
  }

  /** Returns the expected calibration error of the top label, over ten bins of equal width. */
  public double calibrationError() {
    return calibrationError;
  }

  /** Returns how many texts were too long for the model to read whole. */
  public long truncated() {
    return truncated;
  }

  /** Returns how many rows the model gave no answer for. They count as wrong. */
  public long unanswered() {
    return unanswered;
  }

  /** Returns the per-label scores and the confusion matrix as a table to print. */
  @Override
  public String toString() {
    return ScoreTable.of(this);
  }

  private static final class Tally {
    private final LabelScheme scheme;
    private final long[] counts;
    private final double[] gaps = new double[BINS];
    private final BiConsumer<Example, Prediction> wrong;
    private long truncated;

    Tally(LabelScheme scheme, BiConsumer<Example, Prediction> wrong) {
      this.wrong = wrong;
      this.scheme = scheme;
      counts = new long[(scheme.size() + 1) * scheme.size()];
    }

    void miss(Example example) {
      counts[scheme.size() * scheme.size() + gold(example)]++;
    }

    private int gold(Example example) {
      return scheme.indexOf(example.distribution().to(scheme).top());
    }

    void add(Example example, Prediction prediction) {
      Distribution predicted = prediction.distribution().to(scheme);
      int gold = gold(example);
      int top = scheme.indexOf(predicted.top());
      double confidence = predicted.probability(top);
      counts[gold * scheme.size() + top]++;
      gaps[Math.min(BINS - 1, (int) Math.ceil(confidence * BINS) - 1)] +=
          confidence - (gold == top ? 1 : 0);
      truncated += prediction.truncated() ? 1 : 0;
      if (gold != top) {
        wrong.accept(example, prediction.withDistribution(predicted));
      }
    }
  }
}
