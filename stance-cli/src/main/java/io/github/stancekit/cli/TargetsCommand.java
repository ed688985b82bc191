package io.github.stancekit.cli;

import io.github.stancekit.Document;
import io.github.stancekit.Encoder;
import io.github.stancekit.StanceModel;
import io.github.stancekit.data.OutputGuard;
import io.github.stancekit.taxonomy.DebatedTarget;
import io.github.stancekit.taxonomy.TargetDiscovery;
import io.github.stancekit.transformer.SentenceEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "targets",
    description = "Lists what the texts take sides on, the most debated first.",
    footer = {"", "Example:", "  stance targets posts.csv --out targets.txt"},
    sortOptions = false)
final class TargetsCommand implements Runnable {
  private static final List<String> COLUMNS =
      List.of("target", "texts", "favor", "against", "examples");

  @Parameters(paramLabel = "FILE", description = InputOptions.FILE)
  private Path file;

  @Option(
      names = "--out",
      paramLabel = "LIST",
      description = "Also write a list that you can edit and --targets reads.")
  private @Nullable Path out;

  @Option(names = "--top", paramLabel = "N", description = "The most targets. Default: 20.")
  private @Nullable Integer top;

  @Option(
      names = "--sample",
      paramLabel = "N",
      description = "The most passages that the model reads. Default: 1200.")
  private @Nullable Integer sample;

  @Option(names = "--seed", paramLabel = "N", description = "Chooses the sample. Default: 0.")
  private long seed;

  @Mixin private ColumnOptions columns;
  @Mixin private ModelOptions models;
  @Mixin private FormatOptions format;

  @Override
  public void run() {
    // Whether an old list may be replaced is known once the new one can be compared with it.
    OutputGuard.requireWritable(out == null || Files.exists(out) ? null : out);
    List<DebatedTarget> found = columns.withDocuments(file, this::find);
    try (RowPrinter printer = format.findings(COLUMNS)) {
      for (DebatedTarget one : found) {
        printer.row(
            List.of(one.target().text(), one.texts(), one.favor(), one.against(), one.examples()));
      }
    }
    Optional.ofNullable(out).ifPresent(list -> DebatedTarget.write(found, list));
  }

  private List<DebatedTarget> find(Stream<Document> texts) {
    try (StanceModel model = models.open();
        Encoder encoder = SentenceEncoder.load()) {
      TargetDiscovery discovery =
          TargetDiscovery.of(model, encoder).withSeed(seed).withProgress(Console.progress());
      discovery = top == null ? discovery : discovery.withTop(top);
      discovery = sample == null ? discovery : discovery.withSample(sample);
      return discovery.find(texts);
    }
  }
}
