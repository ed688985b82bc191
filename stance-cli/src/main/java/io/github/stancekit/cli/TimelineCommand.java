package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.OutputGuard;
import io.github.stancekit.data.TableOptions;
import io.github.stancekit.evaluation.Correlation;
import io.github.stancekit.evaluation.Interval;
import io.github.stancekit.timeline.Day;
import io.github.stancekit.timeline.SignalComparison;
import io.github.stancekit.timeline.TimeStep;
import io.github.stancekit.timeline.Timeline;
import io.github.stancekit.timeline.TimelineReader;
import java.nio.file.Path;
import java.time.LocalDate;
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
    description =
        "Counts labels over time, or correlates two dated signals such as news and posts.",
    footer = {"", "Example:", "  stance timeline news.csv --against posts.csv --by week --lags 2"})
final class TimelineCommand implements Runnable {
  private static final int MAX_LAGS = 366;

  @Parameters(
      paramLabel = "FILE",
      description = "Rows with a date, a label and optionally a target.")
  private Path file = Path.of("-");

  @Option(
      names = "--against",
      paramLabel = "FILE",
      description = "A second signal. Prints the Spearman correlation of the counts.")
  private @Nullable Path against;

  @Option(
      names = "--by",
      paramLabel = "day|week|month|quarter|year",
      description = "The period. Default: day.")
  private TimeStep by = TimeStep.DAY;

  @Option(names = "--shares", description = "Also print each label's share of the period's texts.")
  private boolean shares;

  @Option(
      names = "--lags",
      paramLabel = "N",
      description = "With --against: also shift the second signal by up to N periods each way.")
  private int lags;

  @Option(names = "--from", paramLabel = "YYYY-MM-DD", description = "Leave out earlier rows.")
  private @Nullable LocalDate from;

  @Option(names = "--to", paramLabel = "YYYY-MM-DD", description = "Leave out later rows.")
  private @Nullable LocalDate to;

  @Option(names = "--chart", paramLabel = "FILE.html", description = "Also write a chart.")
  private @Nullable Path chart;

  @Option(names = "--pool", description = "Add all targets together.")
  private boolean pool;

  @Mixin private DateOptions dates;

  @Option(names = "--skip-undated", description = "Set aside rows with no date, and count them.")
  private boolean skipUndated;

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
      names = "--zone",
      paramLabel = "ZONE",
      description = "Count days in this zone, such as UTC. Default: each day as written.")
  private @Nullable ZoneId zone;

  @Mixin private InputOptions files;

  @Mixin private ResultOptions result;

  @Override
  public void run() {
    if (lags < 0 || lags > MAX_LAGS || (lags > 0 && against == null)) {
      throw new BadInputException(
          "--lags needs --against, and a number from 0 to the limit of " + MAX_LAGS);
    }
    result.check();
    OutputGuard.requireWritable(chart);
    Timeline timeline = read(file, files.table());
    if (against == null) {
      Optional.ofNullable(chart).ifPresent(timeline::writeChart);
      result.stream(countColumns(timeline), printer -> printCounts(timeline, printer));
      return;
    }
    SignalComparison signals =
        SignalComparison.of(
            timeline, read(against, TableOptions.defaults().withEncoding(files.encoding())));
    if (!signals.unpaired().isEmpty()) {
      Console.warn(
          "not compared, as only one file has them: "
              + Quoted.of(String.join(", ", signals.unpaired())));
    }
    if (chart != null) {
      signals.writeChart(
          chart, String.valueOf(file.getFileName()), String.valueOf(against.getFileName()));
    }
    result.stream(correlationColumns(), printer -> printCorrelations(signals, printer));
  }

  private Timeline read(Path path, TableOptions options) {
    TimelineReader.Builder reader = TimelineReader.builder().tableOptions(options);
    dates.apply(reader::dateColumn, reader::dateFormat);
    Optional.ofNullable(targetColumn).ifPresent(reader::targetColumn);
    Optional.ofNullable(labelColumn).ifPresent(reader::labelColumn);
    Optional.ofNullable(itemColumn).ifPresent(reader::itemColumn);
    Optional.ofNullable(zone).ifPresent(reader::zone);
    Optional.ofNullable(from).ifPresent(reader::from);
    Optional.ofNullable(to).ifPresent(reader::to);
    Timeline all = reader.by(by).skipUndated(skipUndated).build().read(path);
    return pool ? all.pooled() : all;
  }

  private List<String> countColumns(Timeline timeline) {
    List<String> fixed = List.of("date", "target", "total", "rated", "disputed");
    List<String> columns = new ArrayList<>(fixed.subList(0, 2));
    timeline
        .labels()
        .forEach(label -> columns.add(fixed.contains(label) ? "label " + label : label));
    columns.addAll(fixed.subList(2, timeline.hasVotes() ? 5 : 3));
    if (shares) {
      timeline.labels().forEach(label -> columns.add("share_" + label));
    }
    return columns;
  }

  private void printCounts(Timeline timeline, RowPrinter printer) {
    boolean votes = timeline.hasVotes();
    List<String> shared = shares ? timeline.labels() : List.of();
    for (String target : timeline.targets()) {
      for (Day day : timeline.days(target)) {
        List<@Nullable Object> cells = new ArrayList<>(List.of(day.date(), target));
        cells.addAll(day.counts().values());
        cells.addAll(List.of(day.total(), day.rated(), day.disputed()).subList(0, votes ? 3 : 1));
        shared.forEach(
            label -> cells.add(day.total() == 0 ? null : day.share(label).orElseThrow()));
        printer.row(cells);
      }
    }
  }

  private List<String> correlationColumns() {
    return List.of(
        "target",
        by + "s",
        "spearman",
        "standard_error",
        "related_spearman",
        "related_standard_error",
        "lower",
        "upper",
        "related_lower",
        "related_upper",
        "lag");
  }

  private void printCorrelations(SignalComparison signals, RowPrinter printer) {
    for (String target : signals.targets()) {
      int periods = signals.correlation(target, Day::total).pairs();
      // A correlation needs three pairs.
      int reach = Math.max(0, Math.min(lags, periods - 3));
      for (int lag = -reach; lag <= reach; lag++) {
        printer.row(correlations(signals, target, lag));
      }
    }
  }

  private static List<@Nullable Object> correlations(
      SignalComparison signals, String target, int lag) {
    Correlation all = signals.correlation(target, Day::total, lag);
    Correlation related = signals.correlation(target, Day::related, lag);
    if (lag == 0 && Double.isNaN(all.coefficient())) {
      Console.warn("the correlation for " + Quoted.of(target) + " is " + all);
    }
    List<@Nullable Object> cells =
        new ArrayList<>(
            List.of(
                target,
                all.pairs(),
                all.coefficient(),
                all.standardError(),
                related.coefficient(),
                related.standardError()));
    for (Optional<Interval> interval :
        List.of(
            signals.interval(target, Day::total, lag),
            signals.interval(target, Day::related, lag))) {
      cells.add(interval.map(Interval::lower).orElse(null));
      cells.add(interval.map(Interval::upper).orElse(null));
    }
    cells.add(lag);
    return cells;
  }
}
