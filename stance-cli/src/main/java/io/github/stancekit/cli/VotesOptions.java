package io.github.stancekit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.annotation.ItemReader;
import io.github.stancekit.annotation.ItemTable;
import io.github.stancekit.annotation.Votes;
import io.github.stancekit.annotation.VotesReader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The file of votes, and the flags that say how to read it. */
final class VotesOptions {
  @Parameters(
      paramLabel = "RATINGS",
      description =
          "Votes: a row for each (item, worker, label), or a row for each item and a column for"
              + " each worker. - reads standard input.")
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
      names = "--order",
      paramLabel = "LABEL",
      split = ",",
      description = "The labels from lowest to highest. Any other is refused.")
  private @Nullable List<String> order;

  @Option(
      names = "--keep-last",
      description = "Keep a worker's last vote on an item, instead of refusing a repeat.")
  private boolean keepLast;

  @Option(names = "--encoding", paramLabel = "NAME", description = "Default: UTF-8.")
  private Charset encoding = UTF_8;

  Votes read() {
    VotesReader.Builder reader = VotesReader.builder().encoding(encoding).keepLast(keepLast);
    Optional.ofNullable(item).ifPresent(reader::itemColumn);
    Optional.ofNullable(worker).ifPresent(reader::workerColumn);
    Optional.ofNullable(label).ifPresent(reader::labelColumn);
    Optional.ofNullable(workers).ifPresent(reader::workerColumns);
    Optional.ofNullable(order).ifPresent(reader::order);
    return reader.build().read(file);
  }

  /** Reads a file about the items, or the votes' own file if none is given. */
  ItemTable items(@Nullable Path items, @Nullable String idColumn, @Nullable String textColumn) {
    boolean own = items == null || items.equals(file);
    ItemReader.Builder reader = ItemReader.builder().encoding(encoding);
    Optional.ofNullable(idColumn == null && own ? item : idColumn).ifPresent(reader::idColumn);
    Optional.ofNullable(textColumn).ifPresent(reader::textColumn);
    return reader.build().read(items == null ? file : items);
  }

  Path file() {
    return file;
  }

  Charset encoding() {
    return encoding;
  }
}
