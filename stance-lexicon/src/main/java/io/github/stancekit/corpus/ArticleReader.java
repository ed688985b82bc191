package io.github.stancekit.corpus;

import io.github.stancekit.Document;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.RowMapping;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableOptions;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Streams articles from a {@link Table} with a {@code text} column and, optionally, {@code id},
 * {@code title}, {@code url}, {@code group} and {@code outlet}.
 */
public final class ArticleReader {
  private final DatasetReader texts;
  private final Map<String, String> columns;

  private ArticleReader(Builder builder) {
    texts = builder.texts.build();
    columns = Map.copyOf(builder.columns);
  }

  /** Starts a reader of the usual columns. */
  public static Builder builder() {
    return new Builder();
  }

  /** Reads a file, or standard input for {@code -}. Close the stream. */
  public Stream<Article> read(Path file) {
    return read(texts.open(file));
  }

  /** Reads a stream, which is closed with the result. Messages call it {@code source}. */
  public Stream<Article> read(InputStream bytes, String source) {
    return read(texts.open(bytes, source));
  }

  private Stream<Article> read(Table table) {
    try {
      RowMapping mapping = texts.mapping(table);
      columns.values().forEach(table::require);
      return table.rows().filter(mapping::selects).map(row -> article(mapping, row));
    } catch (RuntimeException e) {
      table.close();
      throw e;
    }
  }

  private Article article(RowMapping mapping, Row row) {
    Optional<Document> document = mapping.findDocument(row);
    return Article.builder(mapping.id(row), document.map(Document::text).orElse(""))
        .title(document.flatMap(Document::title).orElse(""))
        .url(cell(row, "url"))
        .group(cell(row, "group"))
        .outlet(cell(row, "outlet"))
        .build();
  }

  private String cell(Row row, String role) {
    return row.find(columns.getOrDefault(role, role)).orElse("");
  }

  /** Options of an {@link ArticleReader}. A column that is named here must exist. */
  public static final class Builder {
    private final Map<String, String> columns = new HashMap<>();
    private final DatasetReader.Builder texts = DatasetReader.builder();

    private Builder() {}

    /** Names the column of ids. */
    public Builder idColumn(String name) {
      texts.idColumn(name);
      return this;
    }

    /** Names the column of the articles' bodies. */
    public Builder textColumn(String name) {
      texts.textColumn(name);
      return this;
    }

    /** Names the column of headlines. */
    public Builder titleColumn(String name) {
      texts.titleColumn(name);
      return this;
    }

    /** Keeps the rows with this value in the {@code split} column. */
    public Builder split(String name) {
      texts.split(name);
      return this;
    }

    /** Says how the file is encoded and laid out. */
    public Builder tableOptions(TableOptions options) {
      texts.tableOptions(options);
      return this;
    }

    /** Names the column that a study compares by, such as the outlet's leaning. */
    public Builder groupColumn(String name) {
      columns.put("group", name);
      return this;
    }

    /** Names the column of the publications' names. */
    public Builder outletColumn(String name) {
      columns.put("outlet", name);
      return this;
    }

    /** Names the column of web addresses. */
    public Builder urlColumn(String name) {
      columns.put("url", name);
      return this;
    }

    /** Makes the reader, which can read any number of files. */
    public ArticleReader build() {
      return new ArticleReader(this);
    }
  }
}
