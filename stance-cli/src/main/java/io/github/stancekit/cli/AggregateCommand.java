package io.github.stancekit.cli;

import io.github.stancekit.annotation.Aggregation;
import io.github.stancekit.annotation.Aggregator;
import io.github.stancekit.annotation.Votes;
import io.github.stancekit.annotation.report.AnnotatorReport;
import io.github.stancekit.data.OutputGuard;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "aggregate",
    description = "Combines annotators' votes into soft labels.",
    footer = {"", "Example:", "  stance aggregate votes.csv --items texts.csv --out labels.tsv"})
final class AggregateCommand implements Runnable {
  @Mixin private VotesOptions input;
  @Mixin private SamplingOptions sampling;
  @Mixin private ResultOptions result;

  @Option(
      names = "--method",
      paramLabel = SamplingOptions.METHODS,
      description = "Default: vigilance.")
  private String method = "vigilance";

  @Option(
      names = "--items",
      paramLabel = "FILE",
      description = "Add each item's text from this file, so that `stance train` reads the result.")
  private @Nullable Path items;

  @Option(
      names = "--id-column",
      paramLabel = "NAME",
      description = "In the items' file. Default: item or id.")
  private @Nullable String idColumn;

  @Option(
      names = "--text-column",
      paramLabel = "NAME",
      description = "In the items' file. Default: text.")
  private @Nullable String textColumn;

  @Option(
      names = "--workers-out",
      paramLabel = "FILE",
      description = "Also write each worker's reliability and bias.")
  private @Nullable Path workersOut;

  @Option(names = "--report", paramLabel = "FILE.html", description = "Also write a report.")
  private @Nullable Path report;

  @Override
  public void run() {
    result.check(workersOut);
    OutputGuard.requireWritable(report);
    Aggregator aggregator = sampling.aggregator(method);
    Votes votes = input.read(items, false, idColumn, textColumn);
    if (items != null || textColumn != null) {
      // A missing text is better found before the fit than after it.
      votes.items().forEach(votes.texts().orElseThrow()::document);
    }
    Aggregation labels = aggregator.aggregate(votes);
    result.print(votes.texts().map(labels::table).orElseGet(labels::table));
    warnOf(
        "ties between labels",
        labels.ties(),
        votes,
        method.equalsIgnoreCase("vigilance")
            ? "the fit cannot tell their two likeliest labels apart"
            : "each went to the more reliable voters, or else the first label");
    Set<String> reported = Set.copyOf(labels.ties());
    warnOf(
        "ties between votes",
        labels.tiedVotes().stream().filter(item -> !reported.contains(item)).toList(),
        votes,
        "each was settled by what the fit makes of its voters, which is little if they have few votes");
    if (workersOut != null) {
      labels.workerTable().write(workersOut);
    }
    if (report != null) {
      AnnotatorReport.of(labels).write(report);
    }
  }

  private static void warnOf(String kind, List<String> ties, Votes votes, String outcome) {
    if (!ties.isEmpty()) {
      Console.warn(
          kind
              + ": "
              + ties.size()
              + " of "
              + votes.items().size()
              + " items ("
              + String.join(", ", ties.stream().limit(5).map(Quoted::of).toList())
              + (ties.size() > 5 ? ", ..." : "")
              + "); "
              + outcome);
    }
  }
}
