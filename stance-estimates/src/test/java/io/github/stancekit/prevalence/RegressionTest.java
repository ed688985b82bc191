package io.github.stancekit.prevalence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.stancekit.evaluation.Interval;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RegressionTest {
  /** Every text is labelled and the model says nothing, so the textbook's figures apply. */
  private static List<Observation> labelled(IntPredicate favors) {
    return IntStream.range(0, 200)
        .mapToObj(
            n ->
                Observation.of(Map.of("favor", 1.0, "against", 1.0))
                    .withGold(favors.test(n) ? "favor" : "against")
                    .withCovariate("paid", n < 100 ? "no" : "yes")
                    .withCovariate("year", n < 100 ? 2020 : 2022)
                    .withCovariate("country", "Wales"))
        .toList();
  }

  private final List<Observation> texts = labelled(n -> n < 20 || n >= 150);

  @Test
  void aTwoByTwoTableHasItsKnownOddsRatioAndError() {
    RegressionFit fit = Regression.logistic("agree", List.of("paid")).fit(texts);
    assertThat(fit.estimate("paid")).isCloseTo(Math.log(4), within(1e-8));
    assertThat(fit.standardError("paid"))
        .isCloseTo(Math.sqrt((1 / 20.0 + 1 / 80.0 + 2 / 50.0) * 200 / 198), within(1e-8));
    assertThat(fit.pValue("paid")).isLessThan(1e-4);
  }

  @Test
  void aNumberKeepsItsOwnUnit() {
    RegressionFit fit = Regression.linear("favor", List.of("year")).fit(texts);
    assertThat(fit.estimate("year")).isCloseTo(0.15, within(1e-10));
    assertThat(fit.estimate("intercept")).isCloseTo(0.2 - 0.15 * 2020, within(1e-8));
  }

  @Test
  void whatCannotBeFittedIsNamed() {
    assertThatThrownBy(() -> Regression.linear("favor", List.of("paid", "year")).fit(texts))
        .hasMessageContaining("\"year\" follows from");
    assertThatThrownBy(() -> Regression.linear("favor", List.of("country")).fit(texts))
        .hasMessageContaining("constant");
    assertThatThrownBy(() -> Regression.linear("maybe", List.of("paid")).fit(texts))
        .hasMessageContaining("none of the labels");
    assertThatThrownBy(
            () -> Regression.logistic("favor", List.of("paid")).fit(labelled(n -> n > 150)))
        .hasMessageContaining("no finite coefficients");
  }

  @Test
  void errorsThatDifferByGroupAreNotTakenForAnEffect() {
    SplittableRandom random = new SplittableRandom(5);
    int[] covered = new int[3];
    for (int run = 0; run < 400; run++) {
      Prevalence.Builder shares = Prevalence.builder();
      List<Observation> corpus =
          IntStream.range(0, 600)
              .mapToObj(
                  n -> {
                    String group = n % 3 == 0 ? "b" : "a";
                    boolean favors = random.nextDouble() < 0.4;
                    boolean said =
                        random.nextDouble() < (favors ? 0.75 : 0.05) + (n % 3 == 0 ? 0.2 : 0);
                    Observation text =
                        Observation.of(Map.of(said ? "favor" : "against", 1.0))
                            .inGroup(group)
                            .withCovariate("group", group);
                    double chance = said ? 0.45 : 0.25;
                    return random.nextDouble() < chance
                        ? text.withGold(favors ? "favor" : "against").withInclusion(chance)
                        : text;
                  })
              .toList();
      corpus.forEach(shares::add);
      List<Interval> intervals =
          List.of(
              shares.build().difference("b", "a", "favor").orElseThrow().interval(),
              Regression.linear("favor", List.of("group")).fit(corpus).interval("group=b"),
              Regression.logistic("favor", List.of("group")).fit(corpus).interval("group=b"));
      for (int i = 0; i < 3; i++) {
        covered[i] += intervals.get(i).lower() <= 0 && 0 <= intervals.get(i).upper() ? 1 : 0;
      }
    }
    assertThat(IntStream.of(covered)).allSatisfy(count -> assertThat(count).isBetween(370, 390));
  }
}
