package io.github.stancekit.annotation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.stancekit.BadInputException;
import io.github.stancekit.posterior.Estimate;
import io.github.stancekit.testing.SharedData;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BiasModelTest {
  private static final Votes FOUR_WORKERS = Crowd.of("0121", "0221", "1120", "0011");

  @TempDir Path folder;

  @Test
  void recoversKnownParametersWithFiveLabelsAndMixedCovariates() {
    SplittableRandom random = new SplittableRandom(5);
    double[] thresholds = {-2, -0.5, 0.7, 2.2};
    Map<String, Double> born = new HashMap<>();
    Map<String, String> party = new HashMap<>();
    double[] w = new double[90];
    for (int j = 0; j < w.length; j++) {
      born.put("w" + j, 1950.0 + j % 45);
      party.put("w" + j, List.of("red", "green", "blue").get(j % 3));
      w[j] = 0.03 * (j % 45 - 22) + (j % 3 == 0 ? 0.8 : 0) + 0.4 * random.nextGaussian();
    }
    Votes.Builder votes = Votes.builder();
    for (int i = 0; i < 400; i++) {
      double q = 1.5 * random.nextGaussian();
      for (int j : random.ints(0, w.length).distinct().limit(8).toArray()) {
        double u = random.nextDouble();
        double seen = q + w[j] + Math.log(u / (1 - u));
        votes.add("i" + i, "w" + j, "" + Arrays.stream(thresholds).filter(c -> seen > c).count());
      }
    }

    BiasFit fit =
        BiasModel.fit(
            votes.build(),
            Covariates.builder()
                .numeric("born", born)
                .categorical("party", party)
                .baseline("party", "Green")
                .build(),
            Crowd.QUICK);

    assertThat(fit.warning()).isEmpty();
    assertNear(fit.effect("born").coefficient(), 0.03, 0.006);
    assertNear(fit.effect("party=red").coefficient(), 0.8, 0.2);
    assertNear(fit.effect("party=blue").coefficient(), 0, 0.2);
    assertNear(fit.parameter("sigma_q"), 1.5, 0.1);
    assertNear(fit.parameter("sigma_w"), 0.4, 0.1);
    IntStream.range(0, 4)
        .forEach(k -> assertNear(fit.parameter("c" + (k + 1)), thresholds[k], 0.2));
    assertThat(fit.effect("party=red").contrast()).isEqualTo("red vs green");
    assertThat(fit.effect("party=red").propensityRatio("4").mean()).isGreaterThan(1.3);
    assertThat(fit.effect("party=red").propensityRatio("0").mean()).isLessThan(0.75);
    assertThat(fit.workerBiases().get("w42")).isCloseTo(w[42], within(0.7));
  }

  private static void assertNear(Estimate estimate, double truth, double largestSd) {
    assertThat(estimate.sd()).as(estimate.name()).isLessThan(largestSd);
    assertThat(estimate.mean()).as(estimate.name()).isCloseTo(truth, within(3 * estimate.sd()));
  }

  @Test
  void modelM8MatchesStanAndTable7() {
    Map<String, List<Double>> stanAndPaper =
        Map.of(
            "over34", List.of(-0.062, 0.98, 0.96),
            "female", List.of(0.150, 1.04, 1.11),
            "college_plus", List.of(-0.003, 1.00, 1.00),
            "democrat", List.of(-0.069, 0.98, 0.95),
            "republican", List.of(0.160, 1.05, 1.12));

    BiasFit fit =
        BiasModel.fit(
            Votes.read(SharedData.path("gwsd/ratings.tsv")),
            Covariates.read(
                SharedData.path("gwsd/workers.tsv"),
                stanAndPaper.keySet().stream().sorted().toArray(String[]::new)),
            Crowd.QUICK);

    assertThat(fit.warning()).isEmpty();
    Map.of("sigma_q", 1.981, "sigma_w", 0.338, "c1", -2.277, "c2", 0.842)
        .forEach((name, stan) -> assertMatches(fit.parameter(name), stan));
    double shift = fit.parameter("mean_position").mean() + fit.parameter("c2").mean();
    stanAndPaper.forEach(
        (name, expected) -> {
          CovariateEffect effect = fit.effect(name);
          assertMatches(effect.coefficient(), expected.get(0));
          // The authors' script adds c2, where equation 1 subtracts it.
          double authors =
              (1 + Math.exp(-shift)) / (1 + Math.exp(-shift - effect.coefficient().mean()));
          assertThat(authors).as(name).isCloseTo(expected.get(1), within(0.01));
          assertThat(effect.propensityRatio("agree").mean())
              .isCloseTo(expected.get(2), within(0.015));
        });
  }

  private static void assertMatches(Estimate estimate, double stan) {
    assertThat(estimate.mean()).as(estimate.name()).isCloseTo(stan, within(estimate.sd() / 4));
  }

  private BiasFit fit(String workers, String... names) {
    return BiasModel.fit(
        FOUR_WORKERS, Covariates.read(Crowd.file(folder, workers), names), Crowd.QUICK);
  }

  private void assertRefused(String workers, String names, String... message) {
    assertThatThrownBy(() -> fit(workers, names.split(",", -1)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(message);
  }

  @Test
  void spellingsOfCovariatesDoNotMatterNorDoWorkersWithoutVotes() {
    BiasFit clean = fit("worker,a,b\nw0,1,1.5\nw1,0,2\nw2,1,7\nw3,0,3\n", "a", "b");
    BiasFit typed =
        fit("Staff\n\nWorker;A;B\nw9;;\nw0;Yes;1,5\nw1;no;2\nw2;TRUE;7\nw3;0.0;3\n", "a", "b");
    assertThat(typed.table(0.9).rows().toList()).isEqualTo(clean.table(0.9).rows().toList());
  }

  @Test
  void numbersBecomeCategoriesGivenABaseline() {
    Path file = Crowd.file(folder, "worker,zone\nw0,1\nw1,2\nw2,3\nw3,3\n");
    Covariates zones =
        Covariates.builder().file(file, List.of("zone")).baseline("zone", "1").build();
    assertThat(BiasModel.fit(FOUR_WORKERS, zones, Crowd.QUICK).effects())
        .extracting(CovariateEffect::name)
        .containsExactly("zone=2", "zone=3");
  }

  @Test
  void unusableCovariatesGetAMessageThatNamesTheCause() {
    assertRefused("worker,a\nw0,1\nw1,0\nw3,1\n", "a", "\"w2\"", "missing");
    assertRefused("worker,a\nw0,1\nw1,1\nw2,1\nw3,1\nw9,0\n", "a", "\"a\" is constant");
    assertRefused("worker,a\nw0,x\nw1,X\nw2,x\nw3,x\n", "a", "\"a\" is constant");
    assertRefused(
        "worker,a,b,c\nw0,1,0,5\nw1,0,1,2\nw2,1,0,3\nw3,0,1,9\n",
        "a,c,b",
        "\"b\" is collinear with \"a\", so");
    assertRefused("worker,a\nw0,1\nw1,0\nw2,1\nw3,1\n", "a,a", "collinear");
    assertRefused("worker,a\nw0,31\nw1,NA\nw2,40\nw3,52\n", "a", "row 2", "missing");
    assertRefused("worker,a\nw0,31\nw1,4o\nw2,40\nw3,52\n", "a", "row 2", "not a number");
    assertRefused("worker,a\nw0,1\nw1,0\nw0,0\n", "a", "row 3", "another a in row 1");
    assertRefused("worker,a\nw0,1\n", "age", "no column \"age\"");
  }

  @Test
  void labelsMustFormAScale() {
    Covariates none = Covariates.builder().build();
    assertThatThrownBy(() -> BiasModel.fit(Crowd.of("abc", "abb"), none))
        .hasMessageContaining("order of the labels a, b, c");
    assertThatThrownBy(() -> BiasModel.fit(Crowd.of("11", "11"), none))
        .hasMessageContaining("every vote is \"1\"");
  }
}
