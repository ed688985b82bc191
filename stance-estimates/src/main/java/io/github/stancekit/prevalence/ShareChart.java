package io.github.stancekit.prevalence;

import io.github.stancekit.internal.charts.DotChart;
import io.github.stancekit.internal.charts.Estimate;
import io.github.stancekit.internal.charts.TrendChart;
import io.github.stancekit.internal.estimation.Rate;
import io.github.stancekit.internal.files.Palette;
import io.github.stancekit.timeline.TimeStep;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The figure of a {@link Prevalence}. */
record ShareChart(
    List<GroupShares> groups, List<String> labels, @Nullable TimeStep period, double confidence) {

  void write(Path file) {
    String level = Estimate.level(confidence);
    if (period == null) {
      List<String> colours = Palette.of(labels);
      List<DotChart.Panel> panels =
          IntStream.range(0, labels.size())
              .mapToObj(
                  k ->
                      new DotChart.Panel(
                          labels.get(k),
                          colours.get(k),
                          groups.stream().map(g -> line(g, k)).toList()))
              .toList();
      String title = "Share (%), with " + level;
      DotChart.of(panels, title, false).write(file, title);
    } else {
      writeTrend(file, period, "Corrected shares, with " + level + ".");
    }
  }

  private Estimate percent(Rate rate) {
    return Estimate.percent(rate.value(), rate.interval(confidence));
  }

  /** With no groups, the targets are the rows. */
  private DotChart.Line line(GroupShares group, int label) {
    boolean grouped = !group.group.equals(Observation.ALL);
    return new DotChart.Line(
        grouped ? group.target : "",
        grouped ? group.group : group.name(),
        group.rates.stream().skip(label).findFirst().map(this::percent));
  }

  private void writeTrend(Path file, TimeStep step, String caption) {
    List<LocalDate> seen = groups.stream().map(group -> LocalDate.parse(group.period)).toList();
    List<LocalDate> days =
        Collections.min(seen).datesUntil(Collections.max(seen).plusDays(1), step.length()).toList();
    Map<String, SortedMap<Integer, List<Estimate>>> panels = new LinkedHashMap<>();
    for (GroupShares group : groups) {
      String name = group.group.equals(Observation.ALL) ? "" : group.group;
      String title = group.target + (group.target.isEmpty() || name.isEmpty() ? "" : ": ") + name;
      SortedMap<Integer, List<Estimate>> periods =
          panels.computeIfAbsent(title, t -> new TreeMap<>());
      if (!group.rates.isEmpty()) {
        periods.put(
            Collections.binarySearch(days, LocalDate.parse(group.period)),
            group.rates.stream().map(this::percent).toList());
      }
    }
    TrendChart.of(
            panels.entrySet().stream()
                .map(e -> new TrendChart.Panel(e.getKey(), e.getValue()))
                .toList(),
            days.stream().map(day -> name(day, step)).toList(),
            labels,
            caption)
        .write(file, caption);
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
