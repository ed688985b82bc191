package io.github.stancekit.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.evaluation.Correlation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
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
