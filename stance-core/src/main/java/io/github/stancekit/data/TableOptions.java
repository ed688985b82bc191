package io.github.stancekit.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.BadInputException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What to tell a reader about a file where its content does not say. Immutable. */
public final class TableOptions {
  private Charset encoding = UTF_8;
  private boolean header = true;
  private @Nullable String sheet;
  private @Nullable String format;
  private @Nullable String nameColumns;
  List<Path> moreFiles = List.of();
  @Nullable Character delimiter;
  boolean html;
  @Nullable Path join;
  @Nullable String joinColumn;
  boolean quiet;
  boolean plainList;
  boolean readTwice;

  private TableOptions() {}

  /** Returns the options for a UTF-8 file with a header, whose content shows its format. */
  public static TableOptions defaults() {
    return new TableOptions();
  }

  private TableOptions with(Consumer<TableOptions> change) {
    TableOptions copy = new TableOptions();
    copy.encoding = encoding;
    copy.header = header;
    copy.sheet = sheet;
    copy.format = format;
    copy.delimiter = delimiter;
    copy.html = html;
    copy.join = join;
    copy.joinColumn = joinColumn;
    copy.quiet = quiet;
    copy.plainList = plainList;
    copy.nameColumns = nameColumns;
    copy.moreFiles = moreFiles;
    copy.readTwice = readTwice;
    change.accept(copy);
    return copy;
  }

  /** Gives the encoding of a file that is not UTF-8. A byte order mark overrides it. */
  public TableOptions withEncoding(Charset charset) {
    return with(copy -> copy.encoding = charset);
  }

  /**
   * Names the format: csv, tsv, json, xlsx, parquet, html, document or another {@link TableFormat}.
   */
  public TableOptions withFormat(String name) {
    return with(copy -> copy.format = name);
  }

  /** Gives the character between cells. */
  public TableOptions withDelimiter(char separator) {
    if ("\"\r\n\0".indexOf(separator) >= 0) {
      throw new BadInputException(
          "a quotation mark or a line break cannot split cells; give another delimiter");
    }
    return with(copy -> copy.delimiter = separator);
  }

  /** Says that the first row is data. The columns are then named "1", "2" and so on. */
  public TableOptions withoutHeader() {
    return with(copy -> copy.header = false);
  }

  /** Names a workbook's sheet, or the dotted path of the list that holds a JSON file's rows. */
  public TableOptions withSheet(String name) {
    return with(copy -> copy.sheet = name);
  }

  /** Says that the texts are HTML, of which a {@link RowMapping} then gives the main text. */
  public TableOptions withHtml() {
    return with(copy -> copy.html = true);
  }

  /** Adds a second table's columns to each row, by the one column that both tables have. */
  public TableOptions withJoin(Path file) {
    return with(
        copy -> {
          copy.join = file;
          copy.joinColumn = null;
        });
  }

  /** Adds a second table's columns to each row, by this column. */
  public TableOptions withJoin(Path file, String column) {
    return withJoin(file).with(copy -> copy.joinColumn = column);
  }

  /** Reads these files, folders or zips after the first, as one table. */
  public TableOptions withMoreFiles(List<Path> files) {
    return with(copy -> copy.moreFiles = List.copyOf(files));
  }

  /**
   * Takes columns from the name of each file, less its ending, by a pattern such as {@code
   * {country}_{year}}. A {@code *} skips any text, a slash reaches the folders above, and {@code
   * {year:\d+}} holds a column to a regular expression. These columns replace any of the same name.
   */
  public TableOptions withNameColumns(String pattern) {
    return with(copy -> copy.nameColumns = pattern);
  }

  /** For one of the files that make a table. */
  TableOptions forPart() {
    return with(
        copy -> {
          copy.format = "folder".equalsIgnoreCase(format) ? null : format;
          copy.nameColumns = null;
          copy.moreFiles = List.of();
          copy.join = null;
          copy.readTwice = false;
        });
  }

  /** For a table whose rows refer to each other, so that a stream must be kept. */
  TableOptions readTwice() {
    return with(copy -> copy.readTwice = true);
  }

  /** For a first pass over a file, whose warnings the second will give. */
  TableOptions quiet() {
    return with(copy -> copy.quiet = true);
  }

  /** For a file that, if it names no known column, has a value on each line and no header. */
  TableOptions withPlainList() {
    return with(copy -> copy.plainList = true);
  }

  /** Returns the encoding of a text file that has no byte order mark. */
  public Charset encoding() {
    return encoding;
  }

  /** Tells whether the file names its columns. */
  public boolean hasHeader() {
    return header;
  }

  /** Returns the format that was named. */
  public Optional<String> format() {
    return Optional.ofNullable(format);
  }

  /** Returns the pattern for the names of files. */
  public Optional<String> nameColumns() {
    return Optional.ofNullable(nameColumns);
  }

  /** Returns the sheet that was named. */
  public Optional<String> sheet() {
    return Optional.ofNullable(sheet);
  }
}
