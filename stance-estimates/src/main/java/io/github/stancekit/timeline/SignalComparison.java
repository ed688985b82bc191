package io.github.stancekit.timeline;

import io.github.stancekit.BadInputException;
import io.github.stancekit.evaluation.Correlation;
import io.github.stancekit.evaluation.Interval;
import io.github.stancekit.internal.files.HtmlPage;
import io.github.stancekit.internal.text.Texts;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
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
    if (first.step != second.step) {
      throw new BadInputException(
          "one timeline counts by "
              + first.step
              + " and the other by "
              + second.step
              + "; choose one period");
    }
    targets = first.targets().stream().filter(target -> second.find(target).isPresent()).toList();
    if (targets.isEmpty()) {
      throw new BadInputException(
          "the two timelines share no target: one has "
              + Texts.quote(String.join(", ", first.targets()))
              + " and the other "
              + Texts.quote(String.join(", ", second.targets()))
              + "; name them alike, or pool them (option pool)");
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
    return correlation(target, count, 0);
  }

  /**
   * Correlates the first signal's count with the second's so many periods later. A peak at a
   * positive lag means that the first signal leads.
   */
  public Correlation correlation(String target, ToLongFunction<Day> count, int lag) {
    return Correlation.spearman(
        series(first, target, count, -lag), series(second, target, count, lag));
  }

  /**
   * Returns a 95% interval for a {@link #correlation} that allows for bursts, by a block bootstrap.
   * It is empty for a constant signal, or under eight periods. The same input gives the same
   * result.
   */
  public Optional<Interval> interval(String target, ToLongFunction<Day> count, int lag) {
    return BlockBootstrap.spearman(
        series(first, target, count, -lag), series(second, target, count, lag), 0.95);
  }

  /** Drops so many periods from the start, or if negative from the end. */
  private double[] series(Timeline signal, String target, ToLongFunction<Day> count, int drop) {
    List<Day> days = aligned(signal, target);
    int kept = (int) Math.max(0, days.size() - Math.abs((long) drop));
    return days.stream()
        .skip(Math.max(0, drop))
        .limit(kept)
        .mapToDouble(day -> (double) count.applyAsLong(day))
        .toArray();
  }

  /** Writes a page with both signals' charts and their correlation for each target. */
  public void writeChart(Path file, String firstName, String secondName) {
    HtmlPage page = new HtmlPage("Stance over time");
    for (String target : targets) {
      page.heading(target)
          .paragraph("Spearman correlation of all texts: " + describe(target, Day::total))
          .paragraph("Of related texts only: " + describe(target, Day::related));
      TimelineChart.add(page, firstName, aligned(first, target), first.step);
      TimelineChart.add(page, secondName, aligned(second, target), first.step);
    }
    page.write(file);
  }

  private String describe(String target, ToLongFunction<Day> count) {
    return correlation(target, count)
        + interval(target, count, 0)
            .map(
                i ->
                    String.format(
                        Locale.ROOT,
                        ". Allowing for bursts, the 95%% interval is %.3f to %.3f.",
                        i.lower(),
                        i.upper()))
            .orElse(".");
  }

  private List<Day> aligned(Timeline signal, String target) {
    List<LocalDate> ends =
        List.of(first.first(target), first.last(target), second.first(target), second.last(target));
    return signal.days(target, Collections.min(ends), Collections.max(ends));
  }
}
