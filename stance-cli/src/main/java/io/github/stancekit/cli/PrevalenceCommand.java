package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.prevalence.Prevalence;
import io.github.stancekit.prevalence.PrevalenceReader;
import io.github.stancekit.timeline.TimeStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "prevalence",
    description = "Estimates each stance's share of a corpus, corrected for the model's errors.",
    footer = {
      "",
      "Example:",
      "  stance prevalence predictions.jsonl --labelled sheet.csv --group outlet --differences"
    })
final class PrevalenceCommand implements Runnable {
  @Mixin private EstimateOptions input;
  @Mixin private ResultOptions result;

  @Option(
      names = "--group",
      paramLabel = "COLUMN",
      split = ",",
      description = "Such as the outlet, or region,year.")
  private List<String> group = new ArrayList<>();

  @Option(
      names = "--period",
      paramLabel = "day|week|month|quarter|year",
      description = "Shares over time.")
  private @Nullable TimeStep period;

  @Option(names = "--differences", description = "Compare each pair of groups instead.")
  private boolean differences;

  @Option(
      names = "--width",
      paramLabel = "W",
      description = "Also say how many labels an interval this wide needs, such as 0.1.")
  private @Nullable Double width;

  @Override
  public void run() {
    result.check();
    if (differences && width != null) {
      throw new BadInputException("--width is for shares; leave out --differences");
    }
    PrevalenceReader.Builder reader = input.reader().groupColumns(group);
    Optional.ofNullable(period).ifPresent(reader::period);
    Prevalence prevalence = reader.build().read(input.predictions, input.labelled);
    Optional.ofNullable(input.chart)
        .ifPresent(differences ? prevalence::writeDifferenceChart : prevalence::writeChart);
    result.print(
        differences
            ? prevalence.differenceTable()
            : width == null ? prevalence.table() : prevalence.table(width));
  }
}
