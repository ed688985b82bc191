package io.github.stancekit.timeline;

import io.github.stancekit.BadInputException;
import io.github.stancekit.evaluation.Correlation;
import io.github.stancekit.internal.Texts;
import io.github.stancekit.internal.html.HtmlPage;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Two timelines side by side, target by target (Conforti et al., 2020, table 5). A target's period
 * runs from the first row in either to the last in either.
 */
public final class SignalComparison {
  private final Timeline first;
  private final Timeline second;
  private final List<String> targets;

  private SignalComparison(Timeline first, Timeline second) {
    this.first = first;
    this.second = second;
    targets = first.targets().stream().filter(target -> second.find(target).isPresent()).toList();
    if (targets.isEmpty()) {
      throw new BadInputException(
          "the two timelines share no target: one has "
              + Texts.quote(String.join(", ", first.targets()))
              + " and the other "
              + Texts.quote(String.join(", ", second.targets()))
              + "; name them alike, or pool them (--pool)");
    }
  }

  /** Pairs the targets by name. If one timeline names no targets, the other's are pooled. */
  public static SignalComparison of(Timeline first, Timeline second) {
    List<String> unnamed = List.of(Timeline.ALL);
    return first.targets().equals(unnamed) || second.targets().equals(unnamed)
        ? new SignalComparison(first.pooled(), second.pooled())
        : new SignalComparison(first, second);
  }

  /** Returns the targets that both timelines have. */
  public List<String> targets() {
    return targets;
  }

  /** Returns the targets that only one timeline has, which are not compared. */
  public List<String> unpaired() {
    return Stream.concat(
            first.targets().stream().filter(target -> second.find(target).isEmpty()),
            second.targets().stream().filter(target -> first.find(target).isEmpty()))
        .toList();
  }

  /** Correlates a daily count, such as {@code Day::total} or {@code Day::related}. */
  public Correlation correlation(String target, ToLongFunction<Day> count) {
    return Correlation.spearman(
        aligned(first, target).stream()
            .mapToDouble(day -> (double) count.applyAsLong(day))
            .toArray(),
        aligned(second, target).stream()
            .mapToDouble(day -> (double) count.applyAsLong(day))
            .toArray());
  }

  /** Writes a page with both signals' charts and their correlation for each target. */
  public void writeChart(Path file, String firstName, String secondName) {
    HtmlPage page = new HtmlPage("Stance over time");
    for (String target : targets) {
      page.heading(target)
          .paragraph("Spearman correlation of all texts: " + correlation(target, Day::total) + ".")
          .paragraph("Of related texts only: " + correlation(target, Day::related) + ".");
      TimelineChart.add(page, firstName, aligned(first, target));
      TimelineChart.add(page, secondName, aligned(second, target));
    }
    page.write(file);
  }

  private List<Day> aligned(Timeline signal, String target) {
    List<LocalDate> ends =
        List.of(first.first(target), first.last(target), second.first(target), second.last(target));
    return signal.days(target, Collections.min(ends), Collections.max(ends));
  }
}
