package io.github.stancekit.bench.quality;

import io.github.stancekit.Example;
import io.github.stancekit.Prediction;
import io.github.stancekit.internal.reader.Plan;
import io.github.stancekit.internal.reader.Pools;
import io.github.stancekit.internal.reader.Ranker;
import io.github.stancekit.internal.shipped.EnglishReading;
import io.github.stancekit.internal.shipped.Leaning;
import io.github.stancekit.internal.shipped.ReadingWeights;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Chooses the {@link Leaning}. Commons speeches all have a side on their own motion, so they are
 * also asked about others, on which they have none.
 */
final class MotionFit {
  private static final List<Double> ODDS = List.of(0.5, 0.25, 0.1, 0.03);
  private static final List<Double> MOST_UNRELATED = List.of(0.1, 0.15, 0.2, 0.3, 0.4);

  /** The mildest that comes within so many rows of the best is chosen. */
  private static final int NEAR = 1;

  private record Answered(List<Example> rows, List<Prediction> answers) {
    long right(Leaning leaning) {
      return IntStream.range(0, rows.size())
          .filter(
              i ->
                  Pools.withoutSplitVote(leaning.apply(answers.get(i).distribution()))
                          .top()
                          .polarity()
                      == rows.get(i).label().polarity())
          .count();
    }
  }

  private MotionFit() {}

  static Leaning choose(Remembered.Default model, Ranker ranker) {
    List<Example> speeches = LongTextSets.choosingHalf("handeset");
    Answered own = answer(speeches, model, ranker);
    Answered others = answer(LongTextSets.otherMotions(speeches), model, ranker);
    Map<Leaning, Long> right = new LinkedHashMap<>();
    for (double odds : ODDS) {
      for (double unrelated : MOST_UNRELATED) {
        Leaning leaning = new Leaning(odds, unrelated);
        right.put(leaning, own.right(leaning) + others.right(leaning));
      }
    }
    long enough = Collections.max(right.values()) - NEAR;
    Leaning chosen =
        right.entrySet().stream()
            .filter(e -> e.getValue() >= enough)
            .findFirst()
            .orElseThrow()
            .getKey();
    for (Leaning leaning : List.of(Leaning.NONE, chosen)) {
      System.out.printf(
          "%s: right on %d of %d speeches, and %d of %d on other motions%n",
          leaning, own.right(leaning), own.rows.size(), others.right(leaning), others.rows.size());
    }
    return chosen;
  }

  private static Answered answer(List<Example> rows, Remembered.Default model, Ranker ranker) {
    EnglishReading reading =
        new EnglishReading(model, ranker, ReadingWeights.usual()::verdict, Leaning.NONE);
    return new Answered(
        rows,
        Plan.run(model.inFourLabels(), rows.stream().map(e -> reading.plan(e.query())).toList()));
  }
}
