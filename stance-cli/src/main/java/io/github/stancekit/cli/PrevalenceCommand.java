package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.prevalence.Prevalence;
import io.github.stancekit.prevalence.PrevalenceReader;
import io.github.stancekit.timeline.TimeStep;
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

  @Option(names = "--group", paramLabel = "COLUMN", description = "Such as the outlet.")
  private @Nullable String group;

  @Option(names = "--period", paramLabel = "day|week|month", description = "Shares over time.")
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
    PrevalenceReader.Builder options = input.reader();
    Optional.ofNullable(group).ifPresent(options::groupColumn);
    Optional.ofNullable(period).ifPresent(options::period);
    PrevalenceReader reader = options.build();
    Prevalence prevalence =
        input.labelled == null
            ? reader.read(input.predictions)
            : reader.read(input.predictions, input.labelled);
    result.print(
        differences
            ? prevalence.differenceTable()
            : width == null ? prevalence.table() : prevalence.table(width));
    List<String> undefined =
        prevalence.groups().stream().filter(g -> prevalence.whyUndefined(g).isPresent()).toList();
    if (!undefined.isEmpty()) {
      Console.warn(
          "no estimate for "
              + Texts.quote(undefined.get(0))
              + ": "
              + prevalence.whyUndefined(undefined.get(0)).orElseThrow()
              + (undefined.size() > 1 ? " (nor for " + (undefined.size() - 1) + " more)" : ""));
    }
  }
}
