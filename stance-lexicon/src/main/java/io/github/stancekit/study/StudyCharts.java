package io.github.stancekit.study;

import io.github.stancekit.FramingDevice.Effect;
import io.github.stancekit.FramingDevice.Slot;
import io.github.stancekit.internal.charts.Axis;
import io.github.stancekit.internal.charts.Svg;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** Figures 3 to 6 of Luo et al. (2020). */
final class StudyCharts {
  static final String AFFIRMING = "#009e73";
  static final String DOUBTING = "#b8508a";

  static final List<String> GROUP_COLOURS =
      List.of("#0072b2", "#d55e00", "#8a8f98", "#e69f00", "#56b4e9", "#1c2330");

  /** A chart shows this many groups, the largest. */
  static final int MAX_GROUPS = GROUP_COLOURS.size();

  private static final int WIDTH = 860;
  private static final int LEFT = 210;
  private static final int RIGHT = WIDTH - 50;
  private static final int TOP = 30;
  private static final int BELOW = 42;
  private static final int LONGEST_LABEL = 18;
  private static final String LOG_ODDS =
      "← frames opinions against · log odds · frames opinions in favor →";

  private final List<GroupResult> groups;

  StudyCharts(List<GroupResult> groups) {
    this.groups = groups.subList(0, Math.min(MAX_GROUPS, groups.size()));
  }

  /** Figure 3: each group's shares of self-affirming and opponent-doubting opinions. */
  Svg coverage() {
    double most = 0;
    for (GroupResult group : groups) {
      most = Math.max(most, group.selfAffirmingShare().orElse(0));
      most = Math.max(most, group.opponentDoubtingShare().orElse(0));
    }
    int bottom = TOP + 48 * groups.size();
    Axis axis = new Axis(0, 100 * most, LEFT, RIGHT);
    Svg svg =
        new Svg(WIDTH, bottom + BELOW)
            .xAxis(axis, TOP, bottom, "% of the opinions that take a side (uncorrected)");
    legend(svg, List.of("self-affirming", "opponent-doubting"), List.of(AFFIRMING, DOUBTING));
    int y = TOP + 6;
    for (GroupResult group : groups) {
      svg.text(LEFT - 10, y + 18, "end", label(group.name()));
      bar(svg, axis, y, group.selfAffirmingShare(), AFFIRMING);
      bar(svg, axis, y + 19, group.opponentDoubtingShare(), DOUBTING);
      y += 48;
    }
    return svg;
  }

  private static void bar(Svg svg, Axis axis, int y, OptionalDouble share, String colour) {
    double end = axis.at(100 * share.orElse(0));
    String text = StudySummary.percent(share);
    svg.rect(LEFT, y, end, y + 17, colour, text).text(end + 5, y + 8.5, "start", text);
  }

  boolean hasDevices(Slot slot) {
    return groups.stream().anyMatch(group -> !group.devices(slot).isEmpty());
  }

  /** Figure 4: the spread of log odds among affirming and among doubting devices. */
  Svg spread(Slot slot) {
    int bottom = TOP + 60 * groups.size();
    Axis axis = logOddsAxis(slot);
    Svg svg = frame(axis, bottom);
    legend(svg, List.of("affirming", "doubting"), List.of(AFFIRMING, DOUBTING));
    long most =
        groups.stream()
            .flatMap(g -> g.devices(slot).stream())
            .mapToLong(StudyCharts::uses)
            .max()
            .orElse(1);
    int y = TOP + 17;
    for (GroupResult group : groups) {
      svg.text(LEFT - 14, y + 13, "end", label(group.name()));
      for (TermBias bias : group.devices(slot)) {
        boolean affirming = bias.effect().orElseThrow() == Effect.AFFIRMING;
        svg.circle(
            axis.at(bias.logOdds()),
            y + (affirming ? 0 : 26),
            Math.max(2.5, 12 * Math.sqrt((double) uses(bias) / most)),
            affirming ? AFFIRMING : DOUBTING,
            bias + ", " + uses(bias) + " uses");
      }
      y += 60;
      svg.line(LEFT, y - 17, RIGHT, y - 17, Svg.GRID, 1);
    }
    return svg;
  }

  /** Figures 5 and 6: each device's log odds in each group, in the largest group's order. */
  Svg devices(Slot slot) {
    Map<String, Map<Integer, TermBias>> byTerm = new LinkedHashMap<>();
    for (int g = 0; g < groups.size(); g++) {
      for (TermBias bias : groups.get(g).devices(slot)) {
        byTerm.computeIfAbsent(bias.term(), term -> new LinkedHashMap<>()).put(g, bias);
      }
    }
    int row = 8 + 7 * groups.size();
    Axis axis = logOddsAxis(slot);
    Svg svg = frame(axis, TOP + row * byTerm.size());
    legend(svg, groups.stream().map(group -> label(group.name())).toList(), GROUP_COLOURS);
    int top = TOP;
    for (Map<Integer, TermBias> inGroups : byTerm.values()) {
      List<TermBias> biases = new ArrayList<>(inGroups.values());
      String stars = "*".repeat((int) biases.stream().filter(TermBias::significant).count());
      boolean affirming = biases.get(0).effect().orElseThrow() == Effect.AFFIRMING;
      svg.text(LEFT - 24, top + row / 2.0, "end", stars + label(biases.get(0).term()))
          .circle(
              LEFT - 14,
              top + row / 2.0,
              4,
              affirming ? AFFIRMING : DOUBTING,
              affirming ? "affirming" : "doubting");
      for (Map.Entry<Integer, TermBias> entry : inGroups.entrySet()) {
        int g = entry.getKey();
        double y = top + 4 + 7.0 * g;
        double end = axis.at(entry.getValue().logOdds());
        svg.rect(
            axis.at(0),
            y,
            end,
            y + 6,
            GROUP_COLOURS.get(g),
            groups.get(g).name() + ": " + entry.getValue());
      }
      top += row;
    }
    return svg;
  }

  private Axis logOddsAxis(Slot slot) {
    DoubleSummaryStatistics range =
        groups.stream()
            .flatMap(g -> g.devices(slot).stream())
            .mapToDouble(TermBias::logOdds)
            .summaryStatistics();
    return new Axis(
        Math.min(-0.5, range.getMin() - 0.1), Math.max(0.5, range.getMax() + 0.1), LEFT, RIGHT);
  }

  private static Svg frame(Axis axis, int bottom) {
    return new Svg(WIDTH, bottom + BELOW)
        .xAxis(axis, TOP, bottom, LOG_ODDS)
        .line(axis.at(0), TOP, axis.at(0), bottom, Svg.INK, 1);
  }

  private static void legend(Svg svg, List<String> names, List<String> colours) {
    double x = names.size() > 4 ? 10 : LEFT;
    for (int i = 0; i < names.size(); i++) {
      svg.rect(x, 7, x + 11, 18, colours.get(i), names.get(i))
          .text(x + 16, 12.5, "start", names.get(i));
      x += 32 + 6.6 * names.get(i).length();
    }
  }

  private static long uses(TermBias bias) {
    return bias.firstCount() + bias.secondCount();
  }

  static String label(String name) {
    return name.codePointCount(0, name.length()) <= LONGEST_LABEL
        ? name
        : name.substring(0, name.offsetByCodePoints(0, LONGEST_LABEL - 1)) + "…";
  }
}
