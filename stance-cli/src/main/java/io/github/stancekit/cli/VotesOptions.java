package io.github.stancekit.cli;

import io.github.stancekit.annotation.Votes;
import io.github.stancekit.annotation.VotesReader;
import io.github.stancekit.data.TableOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The file of votes, and the flags that say how to read it. */
final class VotesOptions {
  @Parameters(
      paramLabel = "RATINGS",
      description =
          "Votes: a row for each (item, worker, label), a row for each item and a column for each"
              + " worker, or an export of MTurk, Prolific, Qualtrics or Label Studio. Or a file for"
              + " each worker, also as a folder or a zip. - reads standard input.")
  private Path file;

  @Option(names = "--item-column", paramLabel = "NAME", description = "Default: item.")
  private @Nullable String item;

  @Option(names = "--worker-column", paramLabel = "NAME", description = "Default: worker.")
  private @Nullable String worker;

  @Option(names = "--label-column", paramLabel = "NAME", description = "Default: label.")
  private @Nullable String label;

  @Option(
      names = "--worker-columns",
      paramLabel = "NAME",
      split = ",",
      description = "The columns of a wide file that hold one worker's votes each.")
  private @Nullable List<String> workers;

  @Option(
      names = "--item-columns",
      paramLabel = "NAME",
      split = ",",
      description = "The columns of a survey that hold the votes on one item each.")
  private @Nullable List<String> questions;

  @Option(
      names = "--order",
      paramLabel = "LABEL",
      split = ",",
      description = "The labels from lowest to highest. Any other is refused.")
  private @Nullable List<String> order;

  @Option(
      names = "--keep-last",
      description = "Keep a worker's newest vote on an item, instead of refusing a repeat.")
  private boolean keepLast;

  @Mixin private InputOptions input;

  Votes read() {
    return reader().build().read(file);
  }

  /** Also reads a file about the items, or with {@code own} the votes' own if none is given. */
  Votes read(@Nullable Path items, boolean own, @Nullable String id, @Nullable String text) {
    VotesReader.Builder reader = reader().describeItems(own);
    Optional.ofNullable(items).ifPresent(reader::items);
    Optional.ofNullable(id).ifPresent(reader::idColumn);
    Optional.ofNullable(text).ifPresent(reader::textColumn);
    return reader.build().read(file);
  }

  private VotesReader.Builder reader() {
    VotesReader.Builder reader =
        VotesReader.builder().tableOptions(input.table()).keepLast(keepLast);
    Optional.ofNullable(item).ifPresent(reader::itemColumn);
    Optional.ofNullable(worker).ifPresent(reader::workerColumn);
    Optional.ofNullable(label).ifPresent(reader::labelColumn);
    Optional.ofNullable(workers).ifPresent(reader::workerColumns);
    Optional.ofNullable(questions).ifPresent(reader::itemColumns);
    Optional.ofNullable(order).ifPresent(reader::order);
    return reader;
  }

  /** Returns the options for a command's other files, which share only the encoding. */
  TableOptions otherFiles() {
    return TableOptions.defaults().withEncoding(input.encoding());
  }
}
