package io.github.stancekit.agreement;

import io.github.stancekit.annotation.internal.votes.VoteIndex;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Cohen's kappa between workers, visiting only the pairs who share an item. */
record PairKappas(VoteIndex votes) {
  private static final Logger LOG = LoggerFactory.getLogger(Agreement.class);
  private static final int MIN_SHARED = 10;

  /** Every pair of votes on an item is visited if there are this few, in all or for each vote. */
  private static final int ALWAYS_EXACT = 50_000_000;

  private static final int EXACT_PER_VOTE = 200;

  /** Two workers' votes on the items that they share. */
  private static final class Tally {
    final int[] first;
    final int[] second;
    int shared;
    int same;

    Tally(int labels) {
      first = new int[labels];
      second = new int[labels];
    }

    void add(int mine, int theirs) {
      first[mine]++;
      second[theirs]++;
      shared++;
      same += mine == theirs ? 1 : 0;
    }

    Statistic kappa() {
      double chance = 0;
      for (int k = 0; k < first.length; k++) {
        chance += (double) first[k] * second[k] / shared / shared;
      }
      return PairKappas.kappa((double) same / shared, chance);
    }
  }

  static Statistic kappa(double observed, double chance) {
    return chance > 1 - 1e-12
        ? Agreement.ONE_LABEL
        : Statistic.of((observed - chance) / (1 - chance));
  }

  Statistic of(int worker, int other) {
    Tally tally = tally(worker, other);
    return tally.shared == 0 ? Statistic.undefined("the two workers share no item") : tally.kappa();
  }

  Statistic mean() {
    if (votes.workers == 2) {
      return of(0, 1);
    }
    int needed = Math.min(MIN_SHARED, votes.items);
    // Leaving these out first keeps a screening item that everyone saw from costing a pair each.
    IntPredicate active = j -> votes.votesBy(j) >= needed;
    int[][] voters = new int[votes.items][];
    double[] pairsUpTo = new double[votes.items];
    for (int i = 0; i < votes.items; i++) {
      voters[i] =
          Arrays.stream(votes.worker, votes.itemStart[i], votes.itemStart[i + 1])
              .filter(active)
              .toArray();
      pairsUpTo[i] =
          (i == 0 ? 0 : pairsUpTo[i - 1]) + voters[i].length * (voters[i].length - 1.0) / 2;
    }
    return pairsUpTo[votes.items - 1]
            <= Math.max(ALWAYS_EXACT, (double) EXACT_PER_VOTE * votes.size())
        ? exactMean(active, needed)
        : sampledMean(voters, needed, pairsUpTo);
  }

  /**
   * Draws a random pair of votes on one item. That meets two workers in proportion to the items
   * they share, so their kappa counts for one over that number.
   */
  private Statistic sampledMean(int[][] voters, int needed, double[] pairsUpTo) {
    SplittableRandom random = new SplittableRandom(1);
    Mean mean = new Mean(needed);
    for (long left = (ALWAYS_EXACT + (long) EXACT_PER_VOTE * votes.size()) / 4; left > 0; ) {
      // No bound is a half, so the search finds the item whose range holds the pair.
      double pair = Math.floor(random.nextDouble(pairsUpTo[votes.items - 1])) + 0.5;
      int[] among = voters[-Arrays.binarySearch(pairsUpTo, pair) - 1];
      int first = random.nextInt(among.length);
      int a = among[first];
      int b = among[(first + 1 + random.nextInt(among.length - 1)) % among.length];
      Tally tally = tally(a, b);
      left -= votes.labels + votes.votesBy(a) + votes.votesBy(b);
      mean.add(tally, tally.shared);
    }
    LOG.info(
        "there are too many pairs of workers, so cohen_kappa is the mean of {} drawn at random",
        mean.pairs);
    return mean.value();
  }

  /** Each worker's votes are in the order of their items. */
  private Tally tally(int worker, int other) {
    Tally tally = new Tally(votes.labels);
    int m = votes.workerStart[worker];
    int n = votes.workerStart[other];
    while (m < votes.workerStart[worker + 1] && n < votes.workerStart[other + 1]) {
      int mine = votes.byWorker[m];
      int theirs = votes.byWorker[n];
      if (votes.item[mine] == votes.item[theirs]) {
        tally.add(votes.label[mine], votes.label[theirs]);
      }
      m += votes.item[mine] <= votes.item[theirs] ? 1 : 0;
      n += votes.item[mine] >= votes.item[theirs] ? 1 : 0;
    }
    return tally;
  }

  private Statistic exactMean(IntPredicate active, int needed) {
    Mean mean = new Mean(needed);
    for (int worker : IntStream.range(0, votes.workers).filter(active).toArray()) {
      partners(worker, active.and(other -> other > worker)).values().forEach(t -> mean.add(t, 1));
    }
    return mean.value();
  }

  /** The mean kappa of the pairs of workers who share enough items. */
  private static final class Mean {
    final int needed;
    double sum;
    double weight;
    long pairs;
    boolean compared;

    Mean(int needed) {
      this.needed = needed;
    }

    /** A pair that is met so many times as often as another counts for that much less. */
    void add(Tally tally, int oftener) {
      compared |= tally.shared >= needed;
      if (tally.shared >= needed && tally.kappa().isDefined()) {
        sum += tally.kappa().value() / oftener;
        weight += 1.0 / oftener;
        pairs++;
      }
    }

    Statistic value() {
      return weight > 0
          ? Statistic.of(sum / weight)
          : compared
              ? Agreement.ONE_LABEL
              : Statistic.undefined("no two workers share " + needed + " items");
    }
  }

  private Map<Integer, Tally> partners(int worker, IntPredicate wanted) {
    Map<Integer, Tally> tallies = new HashMap<>();
    for (int m = votes.workerStart[worker]; m < votes.workerStart[worker + 1]; m++) {
      int own = votes.byWorker[m];
      int item = votes.item[own];
      for (int n = votes.itemStart[item]; n < votes.itemStart[item + 1]; n++) {
        if (wanted.test(votes.worker[n])) {
          tallies
              .computeIfAbsent(votes.worker[n], j -> new Tally(votes.labels))
              .add(votes.label[own], votes.label[n]);
        }
      }
    }
    return tallies;
  }
}
