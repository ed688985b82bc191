package io.github.stancekit.annotation;

import io.github.stancekit.BadInputException;
import io.github.stancekit.annotation.internal.layouts.VoteLayout;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableOptions;
import io.github.stancekit.internal.cells.Cells;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an {@link ItemTable} whose ids are in {@code item} or {@code id}, and texts in {@code
 * text}.
 */
public final class ItemReader {
  private final @Nullable String idColumn;
  private final @Nullable String textColumn;
  private final TableOptions options;

  private ItemReader(Builder builder) {
    idColumn = builder.idColumn;
    textColumn = builder.textColumn;
    options = builder.options;
  }

  /** Starts a reader of the usual columns. */
  public static Builder builder() {
    return new Builder();
  }

  /** Reads a file into memory. It may be any export that {@link VotesReader} recognises. */
  public ItemTable read(Path file) {
    try (Table table = Table.open(file, options, expected())) {
      return read(table);
    }
  }

  /** Reads a stream and closes it. Messages call it {@code name}. */
  public ItemTable read(InputStream bytes, String name) {
    try (Table table = Table.open(bytes, name, options, expected())) {
      return read(table);
    }
  }

  private VoteLayout.Columns columns() {
    return new VoteLayout.Columns(idColumn, null, null, List.of(), List.of());
  }

  private String[] expected() {
    return Cells.expected(
        Stream.concat(Stream.of(textColumn, "text", "sentence"), Stream.of(columns().expected())));
  }

  private ItemTable read(Table table) {
    VoteLayout export = VoteLayout.withTexts(table, columns()).orElse(null);
    if (export == null) {
      return new ItemTable(table, idColumn, textColumn);
    }
    BallotBox ballots = new BallotBox(table.source(), List.of(), false, false);
    export.read(table, columns(), ballots);
    return ballots
        .items(textColumn)
        .orElseThrow(() -> new BadInputException(table.source() + " has no items; give some"));
  }

  /** Options of an {@link ItemReader}. */
  public static final class Builder {
    private @Nullable String idColumn;
    private @Nullable String textColumn;
    private TableOptions options = TableOptions.defaults();

    private Builder() {}

    /** Names the column of ids, which must match the items of the votes. */
    public Builder idColumn(String name) {
      idColumn = name;
      return this;
    }

    /** Names the column of texts. */
    public Builder textColumn(String name) {
      textColumn = name;
      return this;
    }

    /** Gives the encoding of a file that is not UTF-8. */
    public Builder encoding(Charset encoding) {
      options = options.withEncoding(encoding);
      return this;
    }

    /** Says how to read the file, in place of any {@link #encoding} given before. */
    public Builder tableOptions(TableOptions options) {
      this.options = options;
      return this;
    }

    /** Makes the reader, which can read any number of files. */
    public ItemReader build() {
      return new ItemReader(this);
    }
  }
}
