package io.github.stancekit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.evaluation.Correlation;
import io.github.stancekit.internal.Texts;
import io.github.stancekit.timeline.Day;
import io.github.stancekit.timeline.SignalComparison;
import io.github.stancekit.timeline.Timeline;
import io.github.stancekit.timeline.TimelineReader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "timeline",
    description = "Counts labels by day, or correlates two dated signals such as news and posts.")
final class TimelineCommand implements Runnable {
  @Parameters(
      paramLabel = "FILE",
      description = "Rows with a date, a label and optionally a target.")
  private Path file = Path.of("-");

  @Option(
      names = "--against",
      paramLabel = "FILE",
      description = "A second signal. Prints the Spearman correlation of the daily counts.")
  private @Nullable Path against;

  @Option(names = "--chart", paramLabel = "FILE.html", description = "Also write a chart.")
  private @Nullable Path chart;

  @Option(names = "--pool", description = "Add all targets together.")
  private boolean pool;

  @Option(names = "--date-column", paramLabel = "NAME", description = "Default: date.")
  private @Nullable String dateColumn;

  @Option(names = "--target-column", paramLabel = "NAME", description = "Default: target.")
  private @Nullable String targetColumn;

  @Option(names = "--label-column", paramLabel = "NAME", description = "Default: label.")
  private @Nullable String labelColumn;

  @Option(
      names = "--item-column",
      paramLabel = "NAME",
      description = "Rows with the same value here are annotators' votes on one text.")
  private @Nullable String itemColumn;

  @Option(
      names = "--date-format",
      paramLabel = "PATTERN",
      description = "Such as dd/MM/yyyy. Needed only for ambiguous dates.")
  private @Nullable String dateFormat;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "Count days in this zone, such as UTC. Default: each day as written.")
  private @Nullable ZoneId zone;

  @Option(names = "--encoding", paramLabel = "NAME", description = "Default: UTF-8.")
  private Charset encoding = UTF_8;

  @Mixin FormatOptions format;

  @Override
  public void run() {
    Timeline timeline = read(file);
    if (against == null) {
      Optional.ofNullable(chart).ifPresent(timeline::writeChart);
      printCounts(timeline);
      return;
    }
    SignalComparison signals = SignalComparison.of(timeline, read(against));
    if (!signals.unpaired().isEmpty()) {
      Console.warn(
          "not compared, as only one file has them: "
              + Texts.quote(String.join(", ", signals.unpaired())));
    }
    if (chart != null) {
      signals.writeChart(
          chart, String.valueOf(file.getFileName()), String.valueOf(against.getFileName()));
    }
    printCorrelations(signals);
  }

  private Timeline read(Path path) {
    TimelineReader.Builder reader = TimelineReader.builder().encoding(encoding);
    Optional.ofNullable(dateColumn).ifPresent(reader::dateColumn);
    Optional.ofNullable(targetColumn).ifPresent(reader::targetColumn);
    Optional.ofNullable(labelColumn).ifPresent(reader::labelColumn);
    Optional.ofNullable(itemColumn).ifPresent(reader::itemColumn);
    Optional.ofNullable(dateFormat).ifPresent(reader::dateFormat);
    Optional.ofNullable(zone).ifPresent(reader::zone);
    Timeline timeline = reader.build().read(path);
    return pool ? timeline.pooled() : timeline;
  }

  private void printCounts(Timeline timeline) {
    boolean votes = timeline.hasVotes();
    List<String> fixed = List.of("date", "target", "total", "rated", "disputed");
    List<String> columns = new ArrayList<>(fixed.subList(0, 2));
    timeline
        .labels()
        .forEach(label -> columns.add(fixed.contains(label) ? "label " + label : label));
    columns.addAll(fixed.subList(2, votes ? 5 : 3));
    try (RowPrinter printer = new RowPrinter(format.orByTerminal(), columns)) {
      for (String target : timeline.targets()) {
        for (Day day : timeline.days(target)) {
          List<Object> cells = new ArrayList<>(List.of(day.date(), target));
          cells.addAll(day.counts().values());
          cells.addAll(List.of(day.total(), day.rated(), day.disputed()));
          printer.row(cells.subList(0, columns.size()));
        }
      }
    }
  }

  private void printCorrelations(SignalComparison signals) {
    List<String> columns =
        List.of(
            "target",
            "days",
            "spearman",
            "standard_error",
            "related_spearman",
            "related_standard_error");
    try (RowPrinter printer = new RowPrinter(format.orByTerminal(), columns)) {
      for (String target : signals.targets()) {
        Correlation all = signals.correlation(target, Day::total);
        Correlation related = signals.correlation(target, Day::related);
        if (Double.isNaN(all.coefficient())) {
          Console.warn("the correlation for " + Texts.quote(target) + " is " + all);
        }
        printer.row(
            List.of(
                target,
                all.pairs(),
                all.coefficient(),
                all.standardError(),
                related.coefficient(),
                related.standardError()));
      }
    }
  }
}
