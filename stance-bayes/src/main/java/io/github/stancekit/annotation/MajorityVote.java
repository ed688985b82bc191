package io.github.stancekit.annotation;

import io.github.stancekit.annotation.internal.votes.VoteIndex;
import java.util.List;
import java.util.Optional;

/** Counts votes. A worker's reliability is the mean share of an item's votes that match theirs. */
final class MajorityVote implements Aggregator {
  @Override
  public Aggregation aggregate(Votes given) {
    Votes votes = given.sorted();
    VoteIndex index = votes.index();
    double[][] shares = index.shares();
    double[] reliability = new double[index.workers];
    double[][] bias = new double[index.workers][index.labels];
    for (int n = 0; n < index.size(); n++) {
      int j = index.worker[n];
      double weight = 1.0 / index.votesBy(j);
      reliability[j] += weight * shares[index.item[n]][index.label[n]];
      bias[j][index.label[n]] += weight;
    }
    return new Aggregation(
        "majority",
        given,
        votes,
        shares,
        j -> new WorkerProfile.Traits(reliability[j], Double.NaN, bias[j]),
        List.of(),
        Optional.empty(),
        i -> false);
  }
}
