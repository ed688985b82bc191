package io.github.stancekit.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.evaluation.Correlation;
import io.github.stancekit.evaluation.Interval;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SignalComparisonTest {
  private static Timeline signal(String target, String label, int... days) {
    Timeline.Builder builder = Timeline.builder();
    Arrays.stream(days)
        .forEach(
            day -> builder.add(LocalDate.of(2020, 3, day), target, day == 3 ? "unrelated" : label));
    return builder.build();
  }

  @Test
  void comparesOverBothPeriodsWithZerosBetween() {
    SignalComparison signals =
        SignalComparison.of(
            signal("A", "support", 2, 2, 5), signal("a", "refute", 1, 2, 2, 3, 3, 3, 6));
    double[] first = {0, 2, 0, 0, 1, 0};
    assertThat(signals.correlation("A", Day::total))
        .hasToString(Correlation.spearman(first, new double[] {1, 2, 3, 0, 0, 1}).toString());
    assertThat(signals.correlation("A", Day::related))
        .hasToString(Correlation.spearman(first, new double[] {1, 2, 0, 0, 0, 1}).toString());
    assertThatThrownBy(() -> SignalComparison.of(signal("A", "x", 1), signal("B", "x", 1)))
        .hasMessageContaining("share no target");
  }

  /** Bursts of about ten days. */
  private static Timeline bursts(long seed, int delay) {
    SplittableRandom random = new SplittableRandom(seed);
    Timeline.Builder builder = Timeline.builder();
    double level = 0;
    for (int day = 0; day < 300; day++) {
      level = 0.9 * level + 0.44 * random.nextGaussian();
      for (int left = 1 + (int) (3 * Math.exp(level)); left > 0; left--) {
        builder.add(LocalDate.EPOCH.plusDays(day + delay), "A", "favor");
      }
    }
    return builder.build();
  }

  @Test
  void aFollowerPeaksAtAPositiveLag() {
    SignalComparison signals = SignalComparison.of(bursts(1, 0), bursts(1, 2));
    assertThat(signals.correlation("A", Day::total, 2).coefficient()).isEqualTo(1);
    assertThat(signals.correlation("A", Day::total, 2).pairs()).isEqualTo(300);
    assertThat(signals.correlation("A", Day::total, -2).coefficient()).isLessThan(0.8);
    assertThatThrownBy(() -> SignalComparison.of(bursts(1, 0), bursts(1, 0).by(TimeStep.WEEK)))
        .hasMessageContaining("choose one period");
  }

  @Test
  void unrelatedBurstsSeldomLookRelated() {
    int byFormula = 0;
    int byBlocks = 0;
    for (int n = 0; n < 40; n++) {
      SignalComparison signals = SignalComparison.of(bursts(n, 0), bursts(100 + n, 0));
      Correlation r = signals.correlation("A", Day::total);
      Interval interval = signals.interval("A", Day::total, 0).orElseThrow();
      byFormula += Math.abs(r.coefficient()) > 1.96 * r.standardError() ? 1 : 0;
      byBlocks += interval.lower() > 0 || interval.upper() < 0 ? 1 : 0;
    }
    assertThat(byFormula).isGreaterThan(12);
    assertThat(byBlocks).isLessThan(6);
  }

  @Test
  void theChartKeepsNamesAsText(@TempDir Path folder) throws IOException {
    Timeline timeline = signal("<b>A</b>", "<i>x", 1, 2, 2);
    SignalComparison.of(timeline, timeline)
        .writeChart(folder.resolve("c.html"), "<u>news", "posts");
    assertThat(Files.readString(folder.resolve("c.html")))
        .contains("<svg", "2020-03-02: 2 &lt;i&gt;x")
        .doesNotContain("<b>", "<i>", "<u>");
  }
}
