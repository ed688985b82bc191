package io.github.stancekit.cli;

import io.github.stancekit.annotation.ItemReader;
import io.github.stancekit.annotation.ItemTable;
import io.github.stancekit.annotation.Votes;
import io.github.stancekit.annotation.VotesReader;
import io.github.stancekit.internal.cells.TableSource;
import java.nio.charset.Charset;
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
              + " worker, or an export of MTurk, Prolific, Qualtrics or Label Studio. - reads"
              + " standard input.")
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
      description = "Keep a worker's last vote on an item, instead of refusing a repeat.")
  private boolean keepLast;

  @Mixin private InputOptions files;

  /** Votes, and what a file says of their items. */
  record WithItems(Votes votes, ItemTable items) {}

  Votes read() {
    return reader().read(file);
  }

  /** Also reads a file about the items, or the votes' own file if none is given. */
  WithItems read(@Nullable Path items, @Nullable String idColumn, @Nullable String textColumn) {
    ItemReader.Builder options = ItemReader.builder();
    Optional.ofNullable(textColumn).ifPresent(options::textColumn);
    if (items != null && !items.equals(file)) {
      Optional.ofNullable(idColumn).ifPresent(options::idColumn);
      return new WithItems(read(), options.encoding(encoding()).build().read(items));
    }
    Optional.ofNullable(idColumn == null ? item : idColumn).ifPresent(options::idColumn);
    ItemReader own = options.tableOptions(files.table()).build();
    VotesReader reader = reader();
    try (TableSource source = TableSource.of(file)) {
      return new WithItems(
          source.read(reader::read, reader::read), source.read(own::read, own::read));
    }
  }

  private VotesReader reader() {
    VotesReader.Builder reader =
        VotesReader.builder().tableOptions(files.table()).keepLast(keepLast);
    Optional.ofNullable(item).ifPresent(reader::itemColumn);
    Optional.ofNullable(worker).ifPresent(reader::workerColumn);
    Optional.ofNullable(label).ifPresent(reader::labelColumn);
    Optional.ofNullable(workers).ifPresent(reader::workerColumns);
    Optional.ofNullable(questions).ifPresent(reader::itemColumns);
    Optional.ofNullable(order).ifPresent(reader::order);
    return reader.build();
  }

  Charset encoding() {
    return files.encoding();
  }
}
