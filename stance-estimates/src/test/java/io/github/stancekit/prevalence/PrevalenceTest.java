package io.github.stancekit.prevalence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.stancekit.evaluation.Interval;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PrevalenceTest {
  private static final List<String> LABELS = List.of("against", "neutral", "favor");
  private final SplittableRandom random = new SplittableRandom(9);

  /** The true shares are 0.2, 0.5 and 0.3. The model leans toward "favor". */
  private Observation text(boolean labelled) {
    double u = random.nextDouble();
    int truth = u < 0.2 ? 0 : u < 0.7 ? 1 : 2;
    double[] p = {random.nextDouble(), random.nextDouble(), 2 * random.nextDouble()};
    p[truth] += 4;
    Observation seen = Observation.of(Map.of("against", p[0], "neutral", p[1], "favor", p[2]));
    return labelled ? seen.withGold(LABELS.get(truth)) : seen;
  }

  private Prevalence corpus(int rows, int labelled, int copies) {
    Prevalence.Builder builder = Prevalence.builder();
    for (int n = 0; n < rows; n++) {
      Observation seen = text(n < labelled).inCluster("article " + n);
      for (int copy = 0; copy < copies; copy++) {
        builder.add(seen);
      }
    }
    return builder.build();
  }

  private static Interval against(Prevalence prevalence) {
    return prevalence.share("all", "against").orElseThrow().interval();
  }

  private static long covering(Supplier<Prevalence> simulation) {
    return Stream.generate(simulation)
        .limit(1000)
        .map(PrevalenceTest::against)
        .filter(interval -> interval.lower() <= 0.2 && 0.2 <= interval.upper())
        .count();
  }

  @Test
  void intervalsCoverTheTruthDespiteABiasedModel() {
    assertThat(covering(() -> corpus(500, 100, 1))).isBetween(930L, 970L);
  }

  @Test
  void repeatingAnArticlesTextsAddsNoPrecision() {
    assertThat(covering(() -> corpus(200, 80, 4))).isBetween(930L, 970L);
  }

  @Test
  void aUsefulModelNarrowsTheIntervalAndSharesSumToOne() {
    Prevalence prevalence = corpus(5000, 200, 1);
    Interval interval = against(prevalence);
    assertThat(interval.upper() - interval.lower())
        .isLessThan(0.6 * 2 * 1.96 * Math.sqrt(0.16 / 200));
    assertThat(prevalence.shares().stream().mapToDouble(Share::estimate).sum())
        .isCloseTo(1, within(1e-9));
  }

  @Test
  void aUselessModelLeavesTheSamplesOwnShareAndNoneSeenIsNotCertainty() {
    Prevalence.Builder builder = Prevalence.builder();
    for (int n = 0; n < 500; n++) {
      Observation seen = Observation.of(Map.of("favor", 1.0, "against", 0.0, "neutral", 0.0));
      builder.add(n < 100 ? seen.withGold(n < 40 ? "against" : "favor") : seen);
    }
    Prevalence prevalence = builder.build();
    assertThat(against(prevalence).lower()).isCloseTo(0.309, within(0.003));
    assertThat(against(prevalence).upper()).isCloseTo(0.498, within(0.003));
    assertThat(prevalence.share("all", "neutral").orElseThrow().interval().upper())
        .isCloseTo(0.037, within(0.002));
  }

  @Test
  void aGroupWithTooFewLabelsHasNoShares() {
    Prevalence.Builder builder = Prevalence.builder();
    for (int n = 0; n < 50; n++) {
      builder.add(text(n < 20).inGroup("Times")).add(text(n < 2).inGroup("Post"));
    }
    Prevalence prevalence = builder.build();
    assertThat(prevalence.shares()).extracting(Share::group).containsOnly("Times");
    assertThat(prevalence.whyUndefined("Post").orElseThrow()).contains("2 labelled rows");
  }
}
