package io.github.stancekit.cli;

import io.github.stancekit.agreement.Agreement;
import io.github.stancekit.agreement.HumanPerformance;
import io.github.stancekit.agreement.Statistic;
import io.github.stancekit.annotation.Aggregator;
import io.github.stancekit.annotation.ItemTable;
import io.github.stancekit.annotation.Votes;
import io.github.stancekit.annotation.report.AnnotatorReport;
import io.github.stancekit.data.OutputGuard;
import io.github.stancekit.data.ResultTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "agreement",
    description = "Measures how far annotators agree.",
    footer = {"", "Example:", "  stance agreement votes.csv --group round"})
final class AgreementCommand implements Runnable {
  @Mixin private VotesOptions input;
  @Mixin private SamplingOptions sampling;
  @Mixin private ResultOptions result;

  @Option(
      names = "--group",
      paramLabel = "COLUMN",
      description = "Also measure each group of items, such as each round.")
  private @Nullable String group;

  @Option(
      names = "--items",
      paramLabel = "FILE",
      description = "The file with the items' groups. Default: the votes' own.")
  private @Nullable Path items;

  @Option(
      names = "--id-column",
      paramLabel = "NAME",
      description = "In the items' file. Default: item or id.")
  private @Nullable String idColumn;

  @Option(
      names = "--pair",
      arity = "2",
      paramLabel = "WORKER",
      description = "Also give Cohen's kappa of these two workers.")
  private String @Nullable [] pair;

  @Option(
      names = "--human",
      description = "Also estimate a careful annotator's accuracy, which takes ten fits.")
  private boolean human;

  @Option(
      names = "--method",
      paramLabel = SamplingOptions.METHODS,
      description = "For --human and --report. Default: vigilance.")
  private String method = "vigilance";

  @Option(
      names = "--matrix-out",
      paramLabel = "FILE",
      description = "Also write the matrix of disagreements between labels.")
  private @Nullable Path matrixOut;

  @Option(
      names = "--items-out",
      paramLabel = "FILE",
      description = "Also write each item's entropy, the most disputed first.")
  private @Nullable Path itemsOut;

  @Option(names = "--report", paramLabel = "FILE.html", description = "Also write a report.")
  private @Nullable Path report;

  @Override
  public void run() {
    result.check(matrixOut, itemsOut);
    OutputGuard.requireWritable(report);
    Aggregator aggregator = sampling.aggregator(method);
    Votes votes = group == null ? input.read() : input.read(items, true, idColumn, null);
    Agreement agreement = Agreement.of(votes);
    Map<String, Statistic> overall = new LinkedHashMap<>(agreement.summary());
    Map<String, Map<String, Statistic>> byGroup = new LinkedHashMap<>(Map.of("all", overall));
    if (group != null) {
      String column = group;
      ItemTable table = votes.texts().orElseThrow();
      votes
          .groupBy(vote -> column + "=" + table.get(vote.item(), column))
          .forEach((name, part) -> byGroup.put(name, Agreement.of(part).summary()));
    }
    if (pair != null) {
      byGroup.put(
          pair[0] + " and " + pair[1],
          Map.of("cohen_kappa", agreement.cohenKappa(pair[0], pair[1])));
    }
    if (human) {
      overall.putAll(
          HumanPerformance.estimate(votes, aggregator, sampling.sampling().seed()).summary());
    }
    result.print(table(byGroup));
    if (matrixOut != null) {
      agreement.confusionTable().write(matrixOut);
    }
    if (itemsOut != null) {
      agreement.itemTable().write(itemsOut);
    }
    if (report != null) {
      AnnotatorReport.of(aggregator.aggregate(votes)).write(report);
    }
  }

  private static ResultTable table(Map<String, Map<String, Statistic>> byGroup) {
    List<List<Object>> rows = new ArrayList<>();
    byGroup.forEach(
        (group, statistics) ->
            statistics.forEach(
                (name, statistic) ->
                    rows.add(
                        List.of(
                            name,
                            statistic.isDefined() ? statistic.value() : "undefined",
                            group,
                            statistic.whyUndefined().orElse("")))));
    return ResultTable.of(List.of("statistic", "value", "group", "note"), rows, row -> row);
  }
}
