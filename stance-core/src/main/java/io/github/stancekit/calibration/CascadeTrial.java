package io.github.stancekit.calibration;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Prediction;
import io.github.stancekit.Progress;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.answers.Unanswered;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Both models' answers to the same rows, so that each is asked once. */
final class CascadeTrial {
  private static final int CANDIDATES = 100;

  private final StanceModel small;
  private final StanceModel large;
  private final List<Prediction> ofSmall;
  final List<Prediction> ofLarge;

  /** The rows that both models answered, which are the only ones tried. */
  final List<Integer> rows;

  CascadeTrial(StanceModel small, StanceModel large, List<Query> queries) {

    this.small = small;
    this.large = large;
    Unanswered skipped = new Unanswered();
    List<Optional<Prediction>> first = skipped.predict(small, queries, "", Progress.NONE);
    List<Optional<Prediction>> second = skipped.predict(large, queries, "", Progress.NONE);
    rows =
        IntStream.range(0, queries.size())
            .filter(i -> first.get(i).isPresent() && second.get(i).isPresent())
            .boxed()
            .toList();
    skipped.report(rows.size());
    ofSmall = rows.stream().map(i -> first.get(i).orElseThrow()).toList();
    ofLarge = rows.stream().map(i -> second.get(i).orElseThrow()).toList();
  }

  /**
   * Lowers the threshold a percentile at a time, and stops before the first that fails. Going on to
   * a lower one that passes would mostly find luck.
   */
  Cascade lowest(Predicate<List<Prediction>> goodEnough) {
    double[] confidences = sortedConfidences(ofSmall);
    Cascade best = Cascade.of(small, large, Math.nextUp(1.0));
    for (int i = CANDIDATES - 1; i >= 0; i--) {
      Cascade next = Cascade.of(small, large, quantile(confidences, (double) i / CANDIDATES));
      if (!goodEnough.test(answers(next))) {
        break;
      }
      best = next;
    }
    return best;
  }

  private List<Prediction> answers(Cascade cascade) {
    return IntStream.range(0, ofSmall.size())
        .mapToObj(
            i ->
                cascade.isSure(ofSmall.get(i))
                    ? cascade.translated(ofSmall.get(i))
                    : ofLarge.get(i))
        .toList();
  }

  static double[] sortedConfidences(List<Prediction> answers) {
    if (answers.isEmpty()) {
      throw new BadInputException("there are no texts to choose a threshold on; give some");
    }
    return answers.stream().mapToDouble(Prediction::confidence).sorted().toArray();
  }

  static double quantile(double[] sorted, double share) {
    return share == 0 ? 0 : sorted[(int) (share * sorted.length)];
  }
}
