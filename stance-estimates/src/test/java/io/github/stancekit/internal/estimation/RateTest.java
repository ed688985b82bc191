package io.github.stancekit.internal.estimation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.stancekit.evaluation.Interval;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class RateTest {
  private static Subset rows(int count, int perCluster) {
    SampledCorpus.Builder corpus = SampledCorpus.builder();
    for (int n = 0; n < count; n++) {
      corpus.add("article " + n / perCluster);
    }
    return corpus.build().subset(row -> true);
  }

  @Test
  void criticalValuesAreThoseOfTheTables() {
    assertThat(StudentT.critical(0.95, 1)).isCloseTo(12.7062, within(1e-4));
    assertThat(StudentT.critical(0.99, 30)).isCloseTo(2.7500, within(1e-4));
    assertThat(StudentT.critical(0.95, 1e6)).isCloseTo(1.9600, within(1e-4));
  }

  @Test
  void anUncorrectedRateCountsAnArticlesLikeRowsOnce() {
    Rate single = rows(100, 1).uncorrected(row -> row < 30 ? 1 : 0, row -> 1).orElseThrow();
    Rate fourfold = rows(400, 4).uncorrected(row -> row < 120 ? 1 : 0, row -> 1).orElseThrow();
    assertThat(single.standardError()).isCloseTo(Math.sqrt(0.3 * 0.7 / 99), within(1e-12));
    assertThat(fourfold.standardError()).isCloseTo(single.standardError(), within(1e-12));
    assertThat(rows(4, 4).uncorrected(row -> 1, row -> 1)).isEmpty();
  }

  @Test
  void aDifferenceWithinTheSameRowsAllowsForTheirCorrelation() {
    Subset rows = rows(100, 1);
    Rate some = rows.uncorrected(row -> row < 30 ? 1 : 0, row -> 1).orElseThrow();
    Rate rest = rows.uncorrected(row -> row < 30 ? 0 : 1, row -> 1).orElseThrow();
    assertThat(some.minus(rest, 0.95).standardError())
        .isCloseTo(2 * some.standardError(), within(1e-12));
  }

  /** Strata of 900 and 100 rows, with 10 labelled in each, of which 1 and 8 are positive. */
  @Test
  void aStratifiedShareHasTheTextbookVariance() {
    SampledCorpus.Builder corpus = SampledCorpus.builder();
    for (int n = 0; n < 1000; n++) {
      corpus.add(null);
      if (n < 10 || n >= 990) {
        corpus.label(n, new Draw(n < 10 ? 10.0 / 900 : 0.1, n < 10 ? "large" : "small", null));
      }
    }
    Rate rate =
        corpus
            .build()
            .subset(row -> true)
            .corrected(new Measure(row -> 0.5, row -> row == 0 || row >= 992 ? 1 : 0), Measure.ONE)
            .orElseThrow();
    double design = 0.81 * (1 - 1 / 90.0) * 0.09 / 9 + 0.01 * 0.9 * 0.16 / 9;
    double process = 0.17 * 0.83 / 1000;
    assertThat(rate.value()).isCloseTo(0.17, within(1e-12));
    assertThat(rate.standardError())
        .isCloseTo(Math.sqrt((design + process) * 19 / 18), within(1e-9));
  }

  /** A third of the rows oppose, a fifth of those are doubted, and the model is often wrong. */
  @Test
  void aRatioWhoseDenominatorIsPredictedIsCovered() {
    SplittableRandom random = new SplittableRandom(3);
    int covered = 0;
    for (int run = 0; run < 600; run++) {
      double[] opposes = new double[1200];
      double[] guess = new double[1200];
      double[] doubted = new double[1200];
      SampledCorpus.Builder corpus = SampledCorpus.builder();
      for (int n = 0; n < 1200; n++) {
        opposes[n] = random.nextDouble() < 1 / 3.0 ? 1 : 0;
        guess[n] = random.nextDouble() < 0.15 + 0.6 * opposes[n] ? 1 : 0;
        doubted[n] = random.nextDouble() < 0.04 + 0.16 * opposes[n] ? 1 : 0;
        corpus.add("article " + n / 3);
        double chance = doubted[n] > 0 ? 0.5 : 0.2;
        if (random.nextDouble() < chance) {
          corpus.label(n, new Draw(chance, null, null));
        }
      }
      Interval interval =
          corpus
              .build()
              .subset(row -> true)
              .corrected(
                  new Measure(n -> guess[n] * doubted[n], n -> opposes[n] * doubted[n]),
                  new Measure(n -> guess[n], n -> opposes[n]))
              .orElseThrow()
              .interval(0.95);
      covered += interval.lower() <= 0.2 && 0.2 <= interval.upper() ? 1 : 0;
    }
    assertThat(covered / 600.0).isBetween(0.93, 0.97);
  }
}
