package io.github.stancekit.annotation;

import io.github.stancekit.BadInputException;
import io.github.stancekit.annotation.internal.layouts.PlainVotes;
import io.github.stancekit.annotation.internal.layouts.ProlificArchive;
import io.github.stancekit.annotation.internal.layouts.VoteLayout;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableOptions;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.cells.TableSource;
import io.github.stancekit.internal.text.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads votes from a table in any format. A long table has a row for each vote, with the columns
 * {@code item}, {@code worker} and {@code label}. One with no worker column is wide: it has a row
 * for each item and a column for each worker. An empty cell or {@code NA} is no vote.
 *
 * <p>The items may also be in {@code item_id}, {@code id}, {@code guid} or {@code task}; the
 * workers in {@code worker_id}, {@code annotator}, {@code annotator_id}, {@code rater}, {@code
 * coder}, {@code participant_id} or {@code prolific_pid}; and the labels in {@code vote}, {@code
 * rating}, {@code answer}, {@code stance} or a sample sheet's {@code gold}.
 *
 * <p>The exports of Mechanical Turk, Prolific, Qualtrics and Label Studio are recognised by their
 * fields. What was recognised, and what was left out, is logged.
 */
public final class VotesReader {
  private final VoteLayout.Columns columns;
  private final List<String> order;
  private final boolean keepLast;
  private final TableOptions options;
  private final @Nullable Path itemsFile;
  private final boolean describesItems;
  private final @Nullable String idColumn;
  private final @Nullable String textColumn;

  private VotesReader(Builder builder) {
    columns =
        new VoteLayout.Columns(
            builder.itemColumn,
            builder.workerColumn,
            builder.labelColumn,
            builder.workerColumns,
            builder.itemColumns);
    order = builder.order;
    keepLast = builder.keepLast;
    options = builder.options;
    itemsFile = builder.itemsFile;
    describesItems = builder.describesItems;
    idColumn = builder.idColumn;
    textColumn = builder.textColumn;
  }

  /** Starts a reader that finds the layout and the columns by itself. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Reads a file, or standard input for {@code -}. In a folder, a zip or {@linkplain
   * TableOptions#withMoreFiles several files} with no column of workers, each file is one worker's.
   */
  public Votes read(Path file) {
    boolean own = file.equals(itemsFile);
    try (TableSource source = TableSource.of(file)) {
      return ProlificArchive.open(file, (bytes, name) -> read(bytes, name, own))
          .orElseGet(() -> read(source, own));
    }
  }

  /** Reads a stream and closes it. Messages call it {@code name}. */
  public Votes read(InputStream bytes, String name) {
    return read(bytes, name, false);
  }

  private Votes read(InputStream bytes, String name, boolean own) {
    try (bytes;
        TableSource source = TableSource.of(bytes, name)) {
      return read(source, own);
    } catch (IOException e) {
      throw new BadInputException("cannot read " + name + ": " + e, e);
    }
  }

  /** With {@code own}, the file that was named for the items is this one. */
  private Votes read(TableSource source, boolean own) {
    Table table = source.open(options, columns.expected());
    BallotBox ballots = new BallotBox(table.source(), order, keepLast, true, namesTargets(table));
    PlainVotes plain = new PlainVotes(options.hasHeader());
    try (table) {
      VoteLayout.withTexts(table, columns).orElse(plain).read(table, columns, ballots);
    }
    Votes votes = ballots.finish();
    if (itemsFile != null && !own) {
      return withSheet(votes, table, readItems(itemsFile));
    }
    String id = idColumn == null ? columns.item() : idColumn;
    if (own || describesItems || textColumn != null || VoteLayout.isSheet(table)) {
      return votes.withTexts(readItems(source, options, id));
    }
    return (plain.hadFilePerWorker()
            ? Optional.of(readItems(source, options, id))
            : ballots.items(null))
        .map(items -> BallotBox.withTexts(votes, items, table.source()))
        .orElse(votes);
  }

  private static Votes withSheet(Votes votes, Table table, ItemTable items) {
    if (VoteLayout.isSheet(table) && !items.isSheet()) {
      throw new BadInputException(
          table.source()
              + " is a sample sheet, whose own columns must stay with its labels; give no other file"
              + " of items (option items)");
    }
    return votes.withTexts(items);
  }

  /** A column that the user named for another part holds no targets. */
  private boolean namesTargets(Table table) {
    Set<String> named =
        Stream.concat(
                Stream.of(columns.item(), columns.worker(), columns.label())
                    .flatMap(Stream::ofNullable),
                Stream.concat(columns.workers().stream(), columns.items().stream()))
            .map(Texts::key)
            .collect(Collectors.toSet());
    return VoteLayout.TARGET.stream().filter(table::has).limit(1).anyMatch(c -> !named.contains(c));
  }

  /** Reads a second file, which has the votes' encoding and no other of their options. */
  ItemTable readItems(Path file) {
    try (TableSource source = TableSource.of(file)) {
      return readItems(source, TableOptions.defaults().withEncoding(options.encoding()), idColumn);
    }
  }

  private ItemTable readItems(TableSource source, TableOptions how, @Nullable String id) {
    VoteLayout.Columns named = new VoteLayout.Columns(id, null, null, List.of(), List.of());
    String[] expected =
        Cells.expected(
            Stream.concat(Stream.of(textColumn, "text", "sentence"), Stream.of(named.expected())));
    try (Table table = source.open(how, expected)) {
      VoteLayout export = VoteLayout.withTexts(table, named).orElse(null);
      if (export == null) {
        return new ItemTable(table, id, textColumn);
      }
      BallotBox ballots = new BallotBox(table.source(), List.of(), false, false, false);
      export.read(table, named, ballots);
      return ballots
          .items(textColumn)
          .orElseThrow(() -> new BadInputException(table.source() + " has no items; give some"));
    }
  }

  /** Options of a {@link VotesReader}. */
  public static final class Builder {
    private @Nullable String itemColumn;
    private @Nullable String workerColumn;
    private @Nullable String labelColumn;
    private List<String> workerColumns = List.of();
    private List<String> order = List.of();
    private boolean keepLast;
    private List<String> itemColumns = List.of();
    private TableOptions options = TableOptions.defaults();
    private @Nullable Path itemsFile;
    private boolean describesItems;
    private @Nullable String idColumn;
    private @Nullable String textColumn;

    private Builder() {}

    /** Names the column of the items' ids. */
    public Builder itemColumn(String name) {
      itemColumn = name;
      return this;
    }

    /** Names the column of the workers' ids, in a table with a row for each vote. */
    public Builder workerColumn(String name) {
      workerColumn = name;
      return this;
    }

    /** Names the column of labels, in a table with a row for each vote. */
    public Builder labelColumn(String name) {
      labelColumn = name;
      return this;
    }

    /** Reads a wide file, in which these columns hold one worker's votes each. */
    public Builder workerColumns(List<String> names) {
      workerColumns = names.stream().map(Texts::strip).toList();
      return this;
    }

    /** Reads a survey, with a row for each worker, in which these columns are the items. */
    public Builder itemColumns(List<String> names) {
      itemColumns = names.stream().map(Texts::strip).toList();
      return this;
    }

    /** Lists the labels from lowest to highest, and refuses any other. */
    public Builder order(List<String> labels) {
      order = List.copyOf(labels);
      return this;
    }

    /** Keeps a worker's newest vote on an item, by the export's times or else by its rows. */
    public Builder keepLast(boolean keepLast) {
      this.keepLast = keepLast;
      return this;
    }

    /**
     * Names a file with the items' texts or other columns, which {@link Votes#texts} then gives.
     */
    public Builder items(Path file) {
      itemsFile = file;
      return this;
    }

    /** Takes the items' other columns from the votes' own table, if no file is named for them. */
    public Builder describeItems(boolean describe) {
      describesItems = describe;
      return this;
    }

    /** Names the column of ids in the file of items. */
    public Builder idColumn(String name) {
      idColumn = name;
      return this;
    }

    /** Names the column of texts, in the file of items or else in the votes' own. */
    public Builder textColumn(String name) {
      textColumn = name;
      return this;
    }

    /** Says how the votes are encoded and laid out. */
    public Builder tableOptions(TableOptions options) {
      this.options = options;
      return this;
    }

    /** Makes the reader, which can read any number of files. */
    public VotesReader build() {
      return new VotesReader(this);
    }
  }
}
