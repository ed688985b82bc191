package io.github.stancekit.annotation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.stancekit.posterior.Sampling;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/**
 * On a few votes the posterior can be had without a Markov chain, by weighting draws from the prior
 * with the paper's likelihood. There the priors and Jacobians matter most, so a slip in one shows.
 */
class ExactPosteriorTest {
  private static final String[] VOTES = {"221", "200"};
  private static final Sampling LONG = Sampling.builder().chains(2).draws(60_000).build();

  /** Each draw is its weight and then the quantities to average. */
  private static double[] weightedMeans(Function<SplittableRandom, double[]> draw) {
    SplittableRandom random = new SplittableRandom(3);
    double[] sums = new double[draw.apply(random).length];
    for (int t = 0; t < 1_500_000; t++) {
      double[] next = draw.apply(random);
      for (int p = 0; p < sums.length; p++) {
        sums[p] += p == 0 ? next[0] : next[0] * next[p];
      }
    }
    return Arrays.stream(sums).skip(1).map(sum -> sum / sums[0]).toArray();
  }

  private static double[] normals(SplittableRandom random, double sd, double... means) {
    return Arrays.stream(means).map(mean -> mean + sd * random.nextGaussian()).toArray();
  }

  @Test
  void theVigilanceChainSamplesThePapersModel() {
    double[] mu = {Math.log(2 / 6.0), Math.log(1 / 6.0), Math.log(3 / 6.0)};
    double[] exact =
        weightedMeans(
            random -> {
              double sigmaQ = Math.abs(random.nextGaussian());
              double sigmaW = Math.abs(random.nextGaussian());
              double[][] q = new double[3][];
              Arrays.setAll(q, i -> normals(random, sigmaQ, mu));
              double[] v = {random.nextDouble(), random.nextDouble()};
              double weight = 1;
              for (int j = 0; j < 2; j++) {
                double[] w = normals(random, sigmaW, 0, 0, 0);
                for (int i = 0; i < 3; i++) {
                  double[] odds = new double[3];
                  for (int k = 0; k < 3; k++) {
                    odds[k] = Math.exp(v[j] * q[i][k] + (1 - v[j]) * w[k]);
                  }
                  weight *= odds[VOTES[j].charAt(i) - '0'] / (odds[0] + odds[1] + odds[2]);
                }
              }
              return new double[] {weight, sigmaQ, sigmaW, v[0], v[1], q[0][2] - q[0][0]};
            });

    Aggregation fit = Aggregator.vigilance(LONG).aggregate(Crowd.of(VOTES));

    Map<String, Double> first = fit.probabilities("i0");
    assertThat(
            new double[] {
              fit.parameters().get(0).mean(),
              fit.parameters().get(1).mean(),
              fit.workers().get(0).reliability(),
              fit.workers().get(1).reliability(),
              Math.log(first.get("2") / first.get("0"))
            })
        .containsExactly(exact, within(0.025));
  }

  @Test
  void theOrdinalChainSamplesThePapersModel() {
    double[] exact =
        weightedMeans(
            random -> {
              double sigmaQ = Math.abs(random.nextGaussian());
              double sigmaW = Math.abs(random.nextGaussian());
              double beta = random.nextGaussian();
              // Thresholds come from a narrower normal than their prior, and the weight makes up.
              double[] c = normals(random, 3, 0, 0);
              Arrays.sort(c);
              double weight = Math.exp((c[0] * c[0] + c[1] * c[1]) * (1 / 18.0 - 1 / 50.0));
              double[] q = normals(random, sigmaQ, 0, 0, 0);
              double[] w = normals(random, sigmaW, beta, 0);
              for (int j = 0; j < 2; j++) {
                for (int i = 0; i < 3; i++) {
                  double low = 1 / (1 + Math.exp(c[0] - q[i] - w[j]));
                  double high = 1 / (1 + Math.exp(c[1] - q[i] - w[j]));
                  weight *= new double[] {1 - low, low - high, high}[VOTES[j].charAt(i) - '0'];
                }
              }
              return new double[] {weight, beta, sigmaQ, sigmaW, c[0], c[1], q[0], w[0]};
            });

    BiasFit fit =
        BiasModel.fit(
            Crowd.of(VOTES),
            Covariates.builder().numeric("x", Map.of("w0", 1, "w1", 0)).build(),
            LONG);

    List<Double> means = fit.parameters().stream().map(p -> p.mean()).toList();
    assertThat(
            new double[] {
              fit.effect("x").coefficient().mean(),
              means.get(0),
              means.get(1),
              means.get(2),
              means.get(3),
              fit.itemPositions().get("i0"),
              fit.workerBiases().get("w0")
            })
        .containsExactly(exact, within(0.025));
  }
}
