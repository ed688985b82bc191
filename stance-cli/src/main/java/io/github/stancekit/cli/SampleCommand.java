package io.github.stancekit.cli;

import io.github.stancekit.data.ResultTable;
import io.github.stancekit.prevalence.SamplePlan;
import io.github.stancekit.timeline.TimeStep;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "sample",
    description = "Draws the rows that people should label, as a sheet for prevalence and regress.",
    sortOptions = false,
    footer = {
      "",
      "Example:",
      "  stance sample predictions.jsonl --rows 300 --by outlet --uncertain --out sheet.csv"
    })
final class SampleCommand implements Runnable {
  @Parameters(
      paramLabel = "FILE",
      description = "The corpus, or what `predict --keep text` printed. " + InputOptions.FILE)
  private Path file;

  @Option(names = "--rows", paramLabel = "N", description = "How many rows to draw.")
  private @Nullable Integer rows;

  @Option(
      names = "--width",
      paramLabel = "W",
      description = "Or draw enough for an interval this wide, such as 0.1 for plus or minus 0.05.")
  private @Nullable Double width;

  @Option(names = "--confidence", paramLabel = "P", description = "For --width. Default: 0.95.")
  private double confidence = 0.95;

  @Option(
      names = "--by",
      paramLabel = "COLUMN",
      split = ",",
      description = "Draw equally from each value of these columns.")
  private List<String> by = new ArrayList<>();

  @Option(
      names = "--period",
      paramLabel = "day|week|month|quarter|year",
      description = "Draw equally from each period.")
  private @Nullable TimeStep period;

  @Option(names = "--proportional", description = "With --by or --period: draw by size instead.")
  private boolean proportional;

  @Option(names = "--uncertain", description = "Draw more of the rows that the model is unsure of.")
  private boolean uncertain;

  @Option(
      names = "--cluster",
      paramLabel = "COLUMN",
      description = "Draw whole clusters, such as articles. Default: a passage's document.")
  private @Nullable String cluster;

  @Option(
      names = "--exclude",
      paramLabel = "SHEET",
      description = "Draw a further round, with none of this sheet's rows. Repeat it for each.")
  private List<Path> excluded = new ArrayList<>();

  @Option(names = "--seed", paramLabel = "N", description = "Default: 1.")
  private long seed = 1;

  @Option(
      names = "--keep",
      paramLabel = "COLUMN",
      split = ",",
      description = "Copy these columns to the sheet.")
  private List<String> kept = new ArrayList<>();

  @Option(names = "--id-column", paramLabel = "NAME", description = "Default: id.")
  private @Nullable String id;

  @Option(names = "--text-column", paramLabel = "NAME", description = "Default: text.")
  private @Nullable String text;

  @Mixin private DateOptions dates;

  @Mixin private InputOptions files;

  @Mixin private ResultOptions result;

  @Override
  public void run() {
    result.check();
    SamplePlan.Builder plan =
        SamplePlan.builder()
            .confidence(confidence)
            .strataColumns(by)
            .proportional(proportional)
            .uncertain(uncertain)
            .seed(seed)
            .keep(kept)
            .tableOptions(files.table());
    excluded.forEach(plan::exclude);
    Optional.ofNullable(rows).ifPresent(plan::rows);
    Optional.ofNullable(width).ifPresent(plan::width);
    Optional.ofNullable(period).ifPresent(plan::period);
    Optional.ofNullable(cluster).ifPresent(plan::clusterColumn);
    Optional.ofNullable(id).ifPresent(plan::idColumn);
    Optional.ofNullable(text).ifPresent(plan::textColumn);
    dates.apply(plan::dateColumn, plan::dateFormat);
    ResultTable sheet = plan.build().draw(file);
    result.print(sheet);
    Console.warn(
        "drew " + sheet.rows().count() + " rows; fill in gold, and leave id, inclusion and draw");
  }
}
