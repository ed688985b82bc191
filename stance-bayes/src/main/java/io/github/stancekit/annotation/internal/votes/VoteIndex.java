package io.github.stancekit.annotation.internal.votes;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Votes as numbers, grouped both by item and by worker. Nothing may write to the arrays.
 *
 * <p>Votes {@code itemStart[i]} up to {@code itemStart[i + 1]} are item i's. Entries {@code
 * workerStart[j]} up to {@code workerStart[j + 1]} of {@code byWorker} are worker j's votes.
 */
public final class VoteIndex {
  public final int items;
  public final int workers;
  public final int labels;
  public final int[] item;
  public final int[] worker;
  public final int[] label;
  public final int[] itemStart;
  public final int[] workerStart;
  public final int[] byWorker;

  /** Indexes votes given in any order; the three arrays have an entry a vote. */
  public VoteIndex(int items, int workers, int labels, int[] item, int[] worker, int[] label) {
    this.items = items;
    this.workers = workers;
    this.labels = labels;
    this.itemStart = starts(item, items);
    int[] byItem = grouped(item, itemStart);
    this.item = select(item, byItem);
    this.worker = select(worker, byItem);
    this.label = select(label, byItem);
    this.workerStart = starts(worker, workers);
    this.byWorker = grouped(this.worker, workerStart);
  }

  /** Numbers items and workers in the order of their ids, and sorts each item's votes by worker. */
  public VoteIndex sorted(List<String> itemIds, List<String> workerIds) {
    int[] rankedWorker = select(NaturalOrder.ranks(workerIds), worker);
    int[] order = grouped(rankedWorker, starts(rankedWorker, workers));
    return new VoteIndex(
        items,
        workers,
        labels,
        select(NaturalOrder.ranks(itemIds), select(item, order)),
        select(rankedWorker, order),
        select(label, order));
  }

  /** The number of votes. */
  public int size() {
    return label.length;
  }

  /** The number of votes on item i. */
  public int votesOn(int i) {
    return itemStart[i + 1] - itemStart[i];
  }

  /** The number of votes by worker j. */
  public int votesBy(int j) {
    return workerStart[j + 1] - workerStart[j];
  }

  /** An item's number of votes for each label. */
  public int[] counts(int i) {
    int[] counts = new int[labels];
    for (int n = itemStart[i]; n < itemStart[i + 1]; n++) {
      counts[label[n]]++;
    }
    return counts;
  }

  /** The number of votes for each label over all items. */
  public int[] totals() {
    int[] totals = new int[labels];
    for (int k : label) {
      totals[k]++;
    }
    return totals;
  }

  /** Each item's share of votes for each label. */
  public double[][] shares() {
    return IntStream.range(0, items).mapToObj(this::shares).toArray(double[][]::new);
  }

  public double[] shares(int i) {
    return Arrays.stream(counts(i)).mapToDouble(count -> (double) count / votesOn(i)).toArray();
  }

  /** The most votes in any one group. */
  public static int longest(int[] starts) {
    return IntStream.range(1, starts.length).map(g -> starts[g] - starts[g - 1]).max().orElse(0);
  }

  public static int[] select(int[] values, int[] positions) {
    return Arrays.stream(positions).map(n -> values[n]).toArray();
  }

  /** Where each group's votes start once they are grouped, and lastly where they all end. */
  public static int[] starts(int[] groupOfVote, int groups) {
    int[] starts = new int[groups + 1];
    for (int group : groupOfVote) {
      starts[group + 1]++;
    }
    for (int g = 0; g < groups; g++) {
      starts[g + 1] += starts[g];
    }
    return starts;
  }

  /** The votes' positions, group by group and otherwise in order. */
  public static int[] grouped(int[] groupOfVote, int[] starts) {
    int[] next = starts.clone();
    int[] order = new int[groupOfVote.length];
    for (int n = 0; n < order.length; n++) {
      order[next[groupOfVote[n]]++] = n;
    }
    return order;
  }
}
