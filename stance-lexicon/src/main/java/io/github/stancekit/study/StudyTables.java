package io.github.stancekit.study;

import io.github.stancekit.FramingDevice.Slot;
import io.github.stancekit.Polarity;
import io.github.stancekit.data.TableWriter;
import io.github.stancekit.evaluation.Interval;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;

/** A study's results as CSV files. Rows of the robustness check have "without" as their run. */
record StudyTables(StudyResult result, Path folder) {
  private static final String TEST =
      " log_odds smoothed chi_squared p adjusted_p significant lower upper";

  static void write(StudyResult result, Path folder) {
    StudyTables tables = new StudyTables(result, folder);
    tables.byRun(
        "differences.csv",
        "rate group versus difference lower upper corrected",
        study -> study.comparisons(StudyResult.MAX_PAIRED).stream().map(StudyTables::difference));
    tables.byGroup(
        "rates.csv",
        "rate estimate lower upper corrected count of labelled uncorrected uncorrected_lower uncorrected_upper",
        group -> result.rates().stream().map(rate -> rate(group, rate)));
    tables.byGroup(
        "groups.csv",
        "side side_given articles favor against neutral self_affirming opponent_doubting"
            + " self_affirming_share opponent_doubting_share faithful unfaithful unfaithful_share"
            + " unfaithful_from_errors",
        group -> Stream.of(group(group)));
    tables.byGroup(
        "devices.csv",
        "slot effect term favor favor_total against against_total" + TEST,
        group -> Stream.of(Slot.values()).flatMap(slot -> devices(group, slot)));
    tables.byGroup(
        "predicates.csv",
        "predicate unfaithful unfaithful_total faithful faithful_total" + TEST,
        group -> group.unfaithfulPredicates().stream().map(StudyTables::test));
    tables.byGroup(
        "sources.csv",
        "known_source known_stance faithful unfaithful",
        group ->
            group.entities().stream()
                .map(e -> List.of(e.name(), e.stance(), e.faithful(), e.unfaithful())));
    tables.robustness();
  }

  private void byRun(String name, String columns, Function<StudyResult, Stream<List<?>>> rows) {
    TableWriter.write(
        folder.resolve(name),
        List.of(("run " + columns).split(" ")),
        table -> {
          rows.apply(result).forEach(cells -> table.row(row("all", cells)));
          result.robustnessCheck().stream()
              .flatMap(rows)
              .forEach(cells -> table.row(row("without", cells)));
        });
  }

  private void byGroup(String name, String columns, Function<GroupResult, Stream<List<?>>> rows) {
    byRun(
        name,
        "group " + columns,
        study ->
            study.groups().stream().flatMap(g -> rows.apply(g).map(cells -> row(g.name(), cells))));
  }

  /** Each part is a cell, or a list of cells. */
  private static List<?> row(Object... parts) {
    return Stream.of(parts)
        .<Object>flatMap(part -> part instanceof List<?> cells ? cells.stream() : Stream.of(part))
        .toList();
  }

  private static List<?> difference(Comparison c) {
    return row(c.rate(), c.group().name(), c.versus().name(), cells(c.gap()), c.gap().corrected());
  }

  private static List<?> rate(GroupResult group, FramingRate rate) {
    GroupRates rates = group.rates();
    List<Object> none = List.of("", "", "");
    return row(
        rate,
        group.rate(rate).map(StudyTables::cells).orElse(none),
        group.rate(rate).filter(RateEstimate::corrected).isPresent(),
        rates.numerator(rate),
        rates.denominator(rate),
        rates.labelled(),
        rates.uncorrected(rate).map(StudyTables::cells).orElse(none));
  }

  private static List<Object> cells(RateEstimate estimate) {
    return List.of(estimate.value(), estimate.interval().lower(), estimate.interval().upper());
  }

  private static List<?> group(GroupResult group) {
    return List.of(
        group.side(),
        group.sideWasGiven(),
        group.articles(),
        group.opinions(Polarity.FAVOR),
        group.opinions(Polarity.AGAINST),
        group.opinions(Polarity.NONE),
        group.selfAffirming(),
        group.opponentDoubting(),
        cell(group.selfAffirmingShare()),
        cell(group.opponentDoubtingShare()),
        group.faithful(),
        group.unfaithful(),
        cell(group.unfaithfulShare()),
        cell(group.unfaithfulFromErrors()));
  }

  private static Stream<List<?>> devices(GroupResult group, Slot slot) {
    return group.devices(slot).stream()
        .map(bias -> row(slot, bias.effect().orElseThrow(), test(bias)));
  }

  private static List<Object> test(TermBias bias) {
    Contingency table = bias.table;
    return List.of(
        bias.term(),
        table.a(),
        table.totalA(),
        table.d(),
        table.totalD(),
        bias.logOdds(),
        bias.smoothed(),
        bias.chiSquared(),
        bias.pValue(),
        bias.adjustedPValue(),
        bias.significant(),
        bias.interval().<Object>map(Interval::lower).orElse(""),
        bias.interval().<Object>map(Interval::upper).orElse(""));
  }

  private void robustness() {
    String outlets = String.join("; ", result.checkedWithout());
    TableWriter.write(
        folder.resolve("robustness.csv"),
        List.of("slot", "pairs", "r", "p", "outlets_left_out"),
        table -> {
          for (Slot slot : Slot.values()) {
            result
                .robustnessCheck()
                .flatMap(rest -> result.correlation(rest, slot))
                .ifPresent(
                    c -> table.row(List.of(slot, c.pairs(), c.coefficient(), c.pValue(), outlets)));
          }
        });
  }

  private static Object cell(OptionalDouble share) {
    return share.isPresent() ? (Object) share.getAsDouble() : "";
  }
}
