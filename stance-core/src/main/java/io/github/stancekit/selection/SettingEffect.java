package io.github.stancekit.selection;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.training.Ranks;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.Erfc;

/**
 * The mean change between paired scores, with a two-sided Wilcoxon signed-rank test. Pairs with no
 * change are left out of the test. It is exact for up to 50 pairs, and normal beyond.
 */
public final class SettingEffect {
  private static final int EXACT_PAIRS = 50;

  private final double meanChange;
  private final double pValue;

  private SettingEffect(double meanChange, double pValue) {
    this.meanChange = meanChange;
    this.pValue = pValue;
  }

  /** Compares scores that are paired by position, such as two models' on the same folds. */
  public static SettingEffect of(double[] before, double[] after) {
    if (before.length != after.length || before.length == 0) {
      throw new BadInputException(
          "scores must come in pairs, but there are " + before.length + " and " + after.length);
    }
    double[] changes =
        IntStream.range(0, before.length).mapToDouble(i -> after[i] - before[i]).toArray();
    if (!Arrays.stream(changes).allMatch(Double::isFinite)) {
      throw new BadInputException("a score is not a finite number; leave its pair out");
    }
    return new SettingEffect(
        Arrays.stream(changes).average().orElseThrow(), signedRankTest(changes));
  }

  private static double signedRankTest(double[] changes) {
    // Rounding keeps 0.3 - 0.2 and 0.2 - 0.1 tied.
    double[] d = Arrays.stream(changes).map(x -> Math.rint(x * 1e12)).filter(x -> x != 0).toArray();
    // Ranks are doubled, so that the mean rank of a tie is a whole number.
    int[] ranks =
        Arrays.stream(Ranks.of(Arrays.stream(d).map(Math::abs).toArray()))
            .mapToInt(rank -> (int) (2 * rank))
            .toArray();
    long total = Arrays.stream(ranks).asLongStream().sum();
    long positive =
        IntStream.range(0, d.length).filter(i -> d[i] > 0).mapToLong(i -> ranks[i]).sum();
    long smaller = Math.min(positive, total - positive);
    if (d.length <= EXACT_PAIRS) {
      return Math.min(1, 2 * exactTail(ranks, (int) smaller));
    }
    double variance = Arrays.stream(ranks).mapToDouble(rank -> rank / 4.0 * rank).sum();
    return Erfc.value((total / 2.0 - smaller) / Math.sqrt(2 * variance));
  }

  /** Returns the chance that the ranks with a random plus sign sum to at most this. */
  private static double exactTail(int[] ranks, int most) {
    double[] chance = new double[most + 1];
    chance[0] = 1;
    for (int rank : ranks) {
      for (int sum = most; sum >= 0; sum--) {
        chance[sum] = (chance[sum] + (sum >= rank ? chance[sum - rank] : 0)) / 2;
      }
    }
    return Arrays.stream(chance).sum();
  }

  /** Returns the mean of after minus before. */
  public double meanChange() {
    return meanChange;
  }

  /** Returns the two-sided p-value. A small one means that chance hardly explains the change. */
  public double pValue() {
    return pValue;
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%+.3f (p = %.2g)", meanChange, pValue);
  }
}
