package io.github.stancekit.annotation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.annotation.internal.Cells;
import io.github.stancekit.data.Table;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an {@link ItemTable} whose ids are in {@code item} or {@code id}, and texts in {@code
 * text}.
 */
public final class ItemReader {
  private final @Nullable String idColumn;
  private final @Nullable String textColumn;
  private final Charset encoding;

  private ItemReader(Builder builder) {
    idColumn = builder.idColumn;
    textColumn = builder.textColumn;
    encoding = builder.encoding;
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Reads a CSV, TSV or JSON Lines file into memory. */
  public ItemTable read(Path file) {
    String[] expected = Cells.expected(Stream.of(idColumn, textColumn, "text", "sentence"));
    try (Table table = Table.open(file, encoding, expected)) {
      return new ItemTable(table, idColumn, textColumn);
    }
  }

  /** Options of an {@link ItemReader}. */
  public static final class Builder {
    private @Nullable String idColumn;
    private @Nullable String textColumn;
    private Charset encoding = UTF_8;

    private Builder() {}

    public Builder idColumn(String name) {
      idColumn = name;
      return this;
    }

    public Builder textColumn(String name) {
      textColumn = name;
      return this;
    }

    /** Gives the encoding of a file that is not UTF-8. */
    public Builder encoding(Charset encoding) {
      this.encoding = encoding;
      return this;
    }

    public ItemReader build() {
      return new ItemReader(this);
    }
  }
}
