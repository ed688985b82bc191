package io.github.stancekit.internal.estimation;

import java.util.Arrays;

/**
 * Combines the rounds of a sample, within one subset of the corpus (Des Raj 1956). Each round gives
 * an estimate: the rows of earlier rounds stand for themselves, and its own for all the rest. Those
 * estimates are uncorrelated whatever each round's design, and are averaged by their precisions.
 * Two simple rounds so come to one simple sample.
 */
final class RoundWeights {
  /** For each round, what its rows' own weights are multiplied by. */
  private final double[] scale;

  /** For each round, the part that later rounds have in the average. */
  private final double[] later;

  /** False if every round leaves out a part of the subset. */
  final boolean covers;

  /** The share of the subset that was kept out of the draw, and has no labels either. */
  final double unseen;

  RoundWeights(SampledCorpus corpus, int[] rows, int[] labelled) {
    int rounds = corpus.rounds;
    double[] total = new double[rounds];
    double[] squares = new double[rounds];
    double[] drawn = new double[rounds];
    double left = rows.length;
    for (int row : labelled) {
      Draw draw = corpus.draw(row);
      if (draw.isGiven()) {
        left--;
      } else {
        total[draw.round()] += 1 / draw.inclusion();
        squares[draw.round()] += 1 / (draw.inclusion() * draw.inclusion());
        drawn[draw.round()] += draw.drawnPerLabel();
      }
    }
    boolean plain = rounds == 1 && left == rows.length;
    boolean[] stranded = new boolean[rounds];
    if (!corpus.stranded.isEmpty()) {
      Arrays.stream(rows)
          .map(row -> corpus.stranded.getOrDefault(row, -1))
          .filter(round -> round >= 0)
          .forEach(round -> stranded[round] = true);
    }
    scale = new double[rounds];
    later = new double[rounds];
    double[] precision = new double[rounds];
    double missed = 0;
    for (int r = 0; r < rounds; r++) {
      if (total[r] == 0) {
        continue;
      }
      // The weights of whole strata add up to their size, and those of a part hardly ever do.
      boolean whole = Math.abs(total[r] - left) <= SheetDesign.ROUNDING * left;
      scale[r] = plain ? 1 : Math.max(1, left) / total[r];
      if (!stranded[r] && (whole || !corpus.partial.get(r))) {
        precision[r] = 1 / Math.max(1e-9, scale[r] * (scale[r] * squares[r] - total[r]));
      }
      double even = (double) corpus.unseen * rows.length / corpus.cluster.length;
      missed = whole ? 0 : Math.max(even, Math.min(corpus.unseen, left - total[r]));
      left -= drawn[r];
    }
    unseen = rows.length == 0 ? 0 : missed / rows.length;
    double sum = Arrays.stream(precision).sum();
    covers = sum > 0;
    double after = 0;
    for (int r = rounds - 1; r >= 0 && covers; r--) {
      later[r] = after;
      scale[r] *= precision[r] / sum;
      after += precision[r] / sum;
    }
  }

  /** Returns the number of rows that one drawn in this way stands for. */
  double of(Draw draw) {
    return draw.isGiven()
        ? 1
        : scale[draw.round()] / draw.inclusion() + later[draw.round()] * draw.drawnPerLabel();
  }
}
