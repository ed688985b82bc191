package io.github.stancekit.prevalence;

import io.github.stancekit.Polarity;
import io.github.stancekit.internal.charts.DotChart;
import io.github.stancekit.internal.charts.Mark;
import io.github.stancekit.internal.charts.TrendChart;
import io.github.stancekit.internal.estimation.Rate;
import io.github.stancekit.internal.files.Palette;
import io.github.stancekit.timeline.TimeStep;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The figures of a {@link Prevalence}. */
record ShareChart(List<String> labels, @Nullable TimeStep period, double confidence) {
  void writeShares(List<GroupShares> groups, Path file) {
    if (period == null) {
      writeDots(k -> groups.stream().map(group -> line(group, k)), "Share (%)", false, file);
    } else {
      List<GroupShares> dated =
          groups.stream().filter(g -> !g.period.equals(RowDates.UNDATED)).toList();
      String caption = "Corrected shares, with " + Mark.level(confidence) + ".";
      writeTrend(
          dated,
          file,
          period,
          caption + (dated.size() < groups.size() ? " Undated rows are left out." : ""));
    }
  }

  void writeDifferences(List<Prevalence.Pair> pairs, Path file) {
    writeDots(
        k ->
            pairs.stream()
                .filter(pair -> pair.label() == k)
                .map(this::line)
                .sorted(Comparator.comparing(DotChart.Line::section)),
        "Difference in percentage points",
        true,
        file);
  }

  /**
   * The labels' numbers with favor first and against next, so that each keeps its place and shape.
   */
  private List<Integer> order() {
    return IntStream.range(0, labels.size())
        .boxed()
        .sorted(Comparator.comparing(k -> Polarity.ofWord(labels.get(k)).orElse(Polarity.NONE)))
        .toList();
  }

  private void writeDots(
      IntFunction<Stream<DotChart.Line>> lines, String unit, boolean effects, Path file) {
    List<String> colours = Palette.of(labels);
    List<DotChart.Panel> panels =
        order().stream()
            .map(k -> new DotChart.Panel(labels.get(k), colours.get(k), lines.apply(k).toList()))
            .toList();
    String title = unit + ", with " + Mark.level(confidence);
    DotChart.of(panels, title, effects).write(file, title);
  }

  /** Two groups compared period by period are a section, with a row for each period. */
  private DotChart.Line line(Prevalence.Pair pair) {
    GroupShares first = pair.group();
    GroupShares second = pair.versus();
    Optional<Mark> gap =
        first.rates.isEmpty() || second.rates.isEmpty()
            ? Optional.empty()
            : Optional.of(
                    first.rates.get(pair.label()).minus(second.rates.get(pair.label()), confidence))
                .map(found -> Mark.percent(found.value(), found.interval()));
    String groups = first.group + " − " + second.group;
    if (period == null) {
      return new DotChart.Line(first.target, groups, gap);
    }
    String when = name(first.period, period);
    return first.period.equals(second.period)
        ? new DotChart.Line(first.target + (first.target.isEmpty() ? "" : ": ") + groups, when, gap)
        : new DotChart.Line(first.target, when + " − " + name(second.period, period), gap);
  }

  private Mark percent(Rate rate) {
    return Mark.percent(rate.value(), rate.interval(confidence));
  }

  /** With no groups, the targets are the rows. */
  private DotChart.Line line(GroupShares group, int label) {
    boolean grouped = !group.group.equals(Observation.ALL);
    return new DotChart.Line(
        grouped ? group.target : "",
        grouped ? group.group : group.name(),
        group.rates.stream().skip(label).findFirst().map(this::percent));
  }

  private void writeTrend(List<GroupShares> groups, Path file, TimeStep step, String caption) {
    List<LocalDate> seen = groups.stream().map(group -> LocalDate.parse(group.period)).toList();
    List<LocalDate> days =
        Collections.min(seen).datesUntil(Collections.max(seen).plusDays(1), step.length()).toList();
    List<Integer> order = order();
    Map<String, SortedMap<Integer, List<Mark>>> panels = new LinkedHashMap<>();
    for (GroupShares group : groups) {
      String name = group.group.equals(Observation.ALL) ? "" : group.group;
      String title = group.target + (group.target.isEmpty() || name.isEmpty() ? "" : ": ") + name;
      SortedMap<Integer, List<Mark>> periods = panels.computeIfAbsent(title, t -> new TreeMap<>());
      if (!group.rates.isEmpty()) {
        periods.put(
            Collections.binarySearch(days, LocalDate.parse(group.period)),
            order.stream().map(group.rates::get).map(this::percent).toList());
      }
    }
    TrendChart.of(
            panels.entrySet().stream()
                .map(e -> new TrendChart.Panel(e.getKey(), e.getValue()))
                .toList(),
            days.stream().map(day -> name(day, step)).toList(),
            order.stream().map(labels::get).toList(),
            caption)
        .write(file, caption);
  }

  private static String name(String start, TimeStep step) {
    return start.equals(RowDates.UNDATED) ? "no date" : name(LocalDate.parse(start), step);
  }

  private static String name(LocalDate day, TimeStep step) {
    return switch (step) {
      case YEAR -> Integer.toString(day.getYear());
      case QUARTER -> day.getYear() + " Q" + day.get(IsoFields.QUARTER_OF_YEAR);
      case MONTH -> day.toString().substring(0, 7);
      case WEEK, DAY -> day.toString();
    };
  }
}
