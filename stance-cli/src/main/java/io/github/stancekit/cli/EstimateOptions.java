package io.github.stancekit.cli;

import io.github.stancekit.prevalence.PrevalenceReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A corpus's predictions and its labelled sample, and the flags that say how to read them. */
final class EstimateOptions {
  @Parameters(
      paramLabel = "PREDICTIONS",
      description = "What predict printed for the corpus. - reads standard input.")
  Path predictions;

  @Option(
      names = {"--labelled", "--labeled"},
      paramLabel = "FILE",
      description =
          "The sheet of `stance sample`, filled in, or a random sample's ids and true labels."
              + " Repeat it for each coder and round. Default: the rows with a gold cell.")
  List<Path> labelled = new ArrayList<>();

  @Option(
      names = "--cluster",
      paramLabel = "COLUMN",
      description =
          "Rows that are not independent, such as those of one article. Default: a passage's document.")
  private @Nullable String cluster;

  @Option(names = "--confidence", paramLabel = "P", description = "Default: 0.95.")
  double confidence = 0.95;

  @Option(names = "--id-column", paramLabel = "NAME", description = "Default: id.")
  private @Nullable String id;

  @Option(
      names = "--label-column",
      paramLabel = "NAME",
      description = "The predicted label. Default: label.")
  private @Nullable String label;

  @Option(
      names = "--gold-column",
      paramLabel = "NAME",
      split = ",",
      description = "The true label, or each coder's. Default: gold, label or the coders' columns.")
  private List<String> gold = new ArrayList<>();

  @Option(
      names = "--chart",
      paramLabel = "FILE.svg",
      description = "Also draw the estimates with their intervals.")
  @Nullable Path chart;

  @Mixin private DateOptions dates;
  @Mixin private InputOptions files;

  PrevalenceReader.Builder reader() {
    PrevalenceReader.Builder reader =
        PrevalenceReader.builder()
            .confidence(confidence)
            .goldColumns(gold)
            .tableOptions(files.table());
    Optional.ofNullable(cluster).ifPresent(reader::clusterColumn);
    Optional.ofNullable(id).ifPresent(reader::idColumn);
    Optional.ofNullable(label).ifPresent(reader::labelColumn);
    dates.apply(reader::dateColumn, reader::dateFormat);
    return reader;
  }
}
