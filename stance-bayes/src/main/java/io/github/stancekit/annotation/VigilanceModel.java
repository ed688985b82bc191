package io.github.stancekit.annotation;

import io.github.stancekit.annotation.internal.fitting.VigilanceChain;
import io.github.stancekit.annotation.internal.votes.VoteIndex;
import io.github.stancekit.posterior.Estimate;
import io.github.stancekit.posterior.Sampling;
import io.github.stancekit.posterior.internal.Convergence;
import io.github.stancekit.posterior.internal.Draws;
import io.github.stancekit.posterior.internal.MeanAndSd;
import io.github.stancekit.posterior.internal.Sampler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import smile.math.MathEx;

/**
 * Fits the vigilance model. As in GWSD, an item's distribution is the softmax of the posterior mean
 * of its q. A worker's reliability is v, and their bias the softmax of the posterior mean of w.
 */
record VigilanceModel(Sampling sampling) implements Aggregator {
  /** A cautious guess at what one draw of an item is worth, in independent draws. */
  private static final double EFFECTIVE_SHARE = 0.2;

  @Override
  public Aggregation aggregate(Votes given) {
    Votes votes = given.sorted();
    VoteIndex index = votes.index();
    if (index.labels == 1) {
      // With one label there is nothing to infer.
      return new MajorityVote().aggregate(given);
    }
    Draws draws =
        Sampler.run("Fitting the vigilance model", sampling, r -> new VigilanceChain(index, r));
    List<Estimate> parameters =
        IntStream.range(0, VigilanceChain.GLOBALS.size())
            .mapToObj(p -> draws.estimate(p, VigilanceChain.GLOBALS.get(p)))
            .toList();
    double[][] probabilities = probabilities(draws, index);
    return new Aggregation(
        "vigilance",
        given,
        votes,
        probabilities,
        j -> {
          MeanAndSd v = draws.local((index.items + index.workers) * index.labels + j);
          return new WorkerProfile.Traits(
              v.mean(), v.sd(), softmaxOfRow(draws, index.items + j, index.labels));
        },
        parameters,
        Convergence.check(parameters, draws, local -> owner(local, votes)),
        i -> isTooClose(draws, i, probabilities[i]));
  }

  /**
   * Items with the same votes from the same workers have the same posterior, so they pool draws.
   */
  private static double[][] probabilities(Draws draws, VoteIndex votes) {
    Map<List<Integer>, List<Integer>> alike = new HashMap<>();
    double[][] probabilities = new double[votes.items][];
    for (int i = 0; i < votes.items; i++) {
      List<Integer> pattern =
          IntStream.range(votes.itemStart[i], votes.itemStart[i + 1])
              .mapToObj(n -> votes.worker[n] * votes.labels + votes.label[n])
              .toList();
      alike.computeIfAbsent(pattern, p -> new ArrayList<>()).add(i);
    }
    for (List<Integer> items : alike.values()) {
      double[] scores = new double[votes.labels];
      for (int i : items) {
        Arrays.setAll(
            scores, k -> scores[k] + draws.local(i * votes.labels + k).mean() / items.size());
      }
      MathEx.softmax(scores);
      items.forEach(i -> probabilities[i] = scores);
    }
    return probabilities;
  }

  /** Whether another seed could well have swapped the two most probable labels. */
  private boolean isTooClose(Draws draws, int item, double[] p) {
    List<Integer> ranked =
        IntStream.range(0, p.length)
            .boxed()
            .sorted(Comparator.comparingDouble(k -> -p[k]))
            .toList();
    double spread =
        draws.local(item * p.length + ranked.get(0)).sd()
            + draws.local(item * p.length + ranked.get(1)).sd();
    double error = spread / Math.sqrt(EFFECTIVE_SHARE * sampling.chains() * sampling.draws());
    return Math.log(p[ranked.get(0)] / p[ranked.get(1)]) < 3 * error;
  }

  private static double[] softmaxOfRow(Draws draws, int row, int labels) {
    double[] scores =
        IntStream.range(0, labels).mapToDouble(k -> draws.local(row * labels + k).mean()).toArray();
    MathEx.softmax(scores);
    return scores;
  }

  private static String owner(int local, Votes votes) {
    VoteIndex index = votes.index();
    int row = local / index.labels;
    int rows = index.items + index.workers;
    return votes.describe(row < rows ? row : index.items + local - rows * index.labels);
  }
}
