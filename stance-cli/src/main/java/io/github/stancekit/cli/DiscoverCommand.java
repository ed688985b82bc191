package io.github.stancekit.cli;

import io.github.stancekit.Document;
import io.github.stancekit.Encoder;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.data.OutputGuard;
import io.github.stancekit.taxonomy.DiscoveredFrames;
import io.github.stancekit.taxonomy.FrameDiscovery;
import io.github.stancekit.transformer.SentenceEncoder;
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
    name = "discover",
    description = "Finds the reasons that recur on each side of a topic, and writes a taxonomy.",
    footer = {
      "",
      "Example:",
      "  stance discover posts.csv --topic \"school uniforms\" --out uniforms.json"
    },
    sortOptions = false)
final class DiscoverCommand implements Runnable {
  private static final List<String> COLUMNS =
      List.of("id", "aspect", "side", "count", "text", "examples");

  @Parameters(paramLabel = "FILE", description = InputOptions.FILE)
  private Path file;

  @Option(
      names = "--topic",
      paramLabel = "TEXT",
      required = true,
      description = "What the texts argue about.")
  private String topic = "";

  @Option(
      names = "--out",
      paramLabel = "TAXONOMY.json",
      description = "Write a taxonomy that infer reads and you can edit.")
  private @Nullable Path out;

  @Option(names = "--frames", paramLabel = "N", description = "The most frames. Default: 20.")
  private @Nullable Integer frames;

  @Option(
      names = "--sample",
      paramLabel = "N",
      description = "The most passages to pick frames from. Default: 2000.")
  private @Nullable Integer sample;

  @Option(names = "--seed", paramLabel = "N", description = "Chooses the sample. Default: 0.")
  private long seed;

  @Mixin private ColumnOptions columns;
  @Mixin private ModelOptions models;
  @Mixin private FormatOptions format;

  @Override
  public void run() {
    Topic subject = Topic.of(topic);
    OutputGuard.requireWritable(out);
    List<Document> texts = columns.withDocuments(file, Stream::toList);
    try (StanceModel model = models.open();
        Encoder encoder = SentenceEncoder.load()) {
      FrameDiscovery.Builder builder =
          FrameDiscovery.builder(model, encoder).seed(seed).progress(Console.progress());
      Optional.ofNullable(frames).ifPresent(builder::frames);
      Optional.ofNullable(sample).ifPresent(builder::sample);
      DiscoveredFrames found = builder.build().find(subject, texts);
      Optional.ofNullable(out).ifPresent(found::write);
      print(found);
    }
  }

  private void print(DiscoveredFrames found) {
    try (RowPrinter printer = format.findings(COLUMNS)) {
      for (DiscoveredFrames.Finding frame : found.frames()) {
        printer.row(
            List.of(
                frame.id(),
                frame.aspect(),
                frame.side(),
                frame.count(),
                frame.frame().text(),
                frame.examples()));
      }
    }
    Console.flush();
    Console.warn(found.toString());
  }
}
