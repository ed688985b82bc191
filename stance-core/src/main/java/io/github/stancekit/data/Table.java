package io.github.stancekit.data;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.files.AtomicFile;
import io.github.stancekit.internal.limits.Batches;
import io.github.stancekit.internal.tables.SheetPath;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a file, a stream or a pipe, read once and lazily. The format is judged from the
 * content: CSV, TSV, JSON or any {@link TableFormat} on the class path, plain or gzipped. A byte
 * order mark, a title above the header and empty rows are skipped.
 */
public final class Table implements Iterable<Row>, AutoCloseable {
  private static final int LOOK_AHEAD_ROWS = 100;
  private static final int LOOK_AHEAD_CHARS = 1 << 20;

  /** How far a column that is asked for is sought, where rows name their own. */
  private static final int SEARCH_ROWS = 10_000;

  private static final int SEARCH_CHARS = 4 << 20;

  final TableInput input;
  private final RowSource records;
  private final Deque<Row> ahead = new ArrayDeque<>();
  private final Map<String, String> namesSeen = new LinkedHashMap<>();
  private final Set<String> pathsFound = new HashSet<>();
  private final boolean headed;
  private long charsAhead;
  private boolean ended;
  private Header header;
  private long firstWithId = -1;

  private Table(TableInput input, RowSource records) {
    this.input = input;
    this.records = input.own(records);
    header = new Header(input.name(), records.columns());
    headed = !header.names.isEmpty();
    if (!headed) {
      lookAhead(LOOK_AHEAD_ROWS, LOOK_AHEAD_CHARS);
      if (header.names.isEmpty() && !ahead.isEmpty()) {
        ahead.getFirst().find("any");
      }
    }
  }

  /**
   * Opens a UTF-8 file, or standard input if the path is {@code -}. A path such as {@code
   * book.xlsx#Votes} names a sheet.
   *
   * @param expected the columns that the file may have, the most needed first. They tell its header
   *     from a title, and its rows from what wraps them
   */
  public static Table open(Path file, String... expected) {
    return open(file, TableOptions.defaults(), expected);
  }

  /** Opens a file in another encoding. A byte order mark overrides it. */
  public static Table open(Path file, Charset encoding, String... expected) {
    return open(file, TableOptions.defaults().withEncoding(encoding), expected);
  }

  /** Opens a file with options. */
  public static Table open(Path file, TableOptions options, String... expected) {
    int more = options.moreFiles.size();
    if (more > 0 || options.nameColumns().isPresent() || Files.isDirectory(file)) {
      String name = more == 0 ? file.toString() : file + " and " + more + " more";
      TableInput input =
          new TableInput(InputStream.nullInputStream(), null, name, options, List.of(expected));
      input.files = Stream.concat(Stream.of(file), options.moreFiles.stream()).toList();
      input.origin = file;
      return open(input);
    }
    if (file.toString().equals("-")) {
      return open(CloseShieldInputStream.wrap(System.in), "standard input", options, expected);
    }
    SheetPath place = SheetPath.of(file);
    Path path = place.file();
    TableOptions full = place.sheet().map(options::withSheet).orElse(options);
    try {
      // Files.newInputStream seeks, which a pipe cannot.
      boolean pipe = AtomicFile.isPipe(path);
      InputStream bytes = pipe ? new FileInputStream(path.toFile()) : Files.newInputStream(path);
      TableInput input =
          new TableInput(bytes, pipe ? null : path, file.toString(), full, List.of(expected));
      input.origin = pipe ? null : path;
      return open(input);
    } catch (NoSuchFileException e) {
      throw new BadInputException("there is no file " + file + "; check the path", e);
    } catch (IOException e) {
      throw unreadable(file.toString(), e);
    }
  }

  /** Reads from a stream, which the table closes. Messages call it {@code source}. */
  public static Table open(InputStream bytes, String source, Charset encoding, String... expected) {
    return open(bytes, source, TableOptions.defaults().withEncoding(encoding), expected);
  }

  /** Reads from a stream with options. */
  public static Table open(
      InputStream bytes, String source, TableOptions options, String... expected) {
    if (!options.moreFiles.isEmpty() || options.nameColumns().isPresent()) {
      throw new BadInputException(source + " is a stream, with no file name; give it as a file");
    }
    return open(new TableInput(bytes, null, source, options, List.of(expected)));
  }

  private static Table open(TableInput input) {
    try {
      input.start();
      Table table = new Table(input, TableFormats.of(input).read(input));
      Path second = input.options().join;
      if (second == null) {
        return table;
      }
      TableOptions plain = TableOptions.defaults().withEncoding(input.options().encoding());
      String[] expected =
          Stream.concat(input.expected.stream(), table.columns().stream()).toArray(String[]::new);
      try (Table partners = open(second, input.options().quiet ? plain.quiet() : plain, expected)) {
        return new Table(input, new JoinedRecords(table, partners, input));
      }
    } catch (IOException e) {
      input.close();
      throw unreadable(input.name(), e);
    } catch (RuntimeException e) {
      input.close();
      throw e instanceof UncheckedIOException io
          ? unreadable(input.name(), Objects.requireNonNull(io.getCause()))
          : e;
    }
  }

  /** Opens the table again from its start, with no warnings. */
  Table again() {
    if (input.origin == null) {
      throw new BadInputException(
          source() + " must be read twice; open it with the reader that names its context column");
    }
    return open(input.origin, input.options().quiet(), input.expected.toArray(String[]::new));
  }

  private static BadInputException unreadable(String source, IOException e) {
    String cause =
        e instanceof CharacterCodingException
            ? "it is not valid UTF-8; save it as UTF-8, or name its encoding (such as windows-1252)"
            : e instanceof ZipException ? e.getMessage() : e.toString();
    return new BadInputException("cannot read " + source + ": " + cause, e);
  }

  private @Nullable Row read() {
    try {
      Row row = ended ? null : records.next();
      ended = row == null;
      return row;
    } catch (IOException e) {
      throw unreadable(source(), e);
    } catch (UncheckedIOException e) {
      throw unreadable(source(), Objects.requireNonNull(e.getCause()));
    }
  }

  private void lookAhead(int rows, int chars) {
    List<String> last = List.of();
    while (ahead.size() < rows && charsAhead < chars) {
      Row row = read();
      if (row == null) {
        break;
      }
      ahead.add(row);
      charsAhead += row.cells().stream().mapToLong(cell -> cell.length() + 16L).sum();
      if (!headed && !row.columns().equals(last)) {
        last = row.columns();
        last.forEach(name -> namesSeen.putIfAbsent(Header.key(name), name));
      }
    }
    if (!headed) {
      header = new Header(source(), List.copyOf(namesSeen.values()));
    }
  }

  /** Returns the name that messages use for this table. */
  public String source() {
    return input.name();
  }

  /** Returns the header, or for JSON the fields of the first rows. */
  public List<String> columns() {
    return header.names;
  }

  /**
   * Tells whether there is such a column, whatever its letter case and spacing. A dotted path must
   * lead to a value in one of the first rows.
   */
  public boolean has(String column) {
    if (header.has(column) || pathsFound.contains(column)) {
      return true;
    }
    if (!CellPath.isPath(column)) {
      return false;
    }
    lookAhead(LOOK_AHEAD_ROWS, LOOK_AHEAD_CHARS);
    return ahead.stream().anyMatch(row -> row.has(column)) && pathsFound.add(column);
  }

  /** Refuses the table if it lacks one of these columns. */
  public void require(String... columns) {
    for (String column : columns) {
      if (!has(column) && (!headed || CellPath.isPath(column))) {
        lookAhead(SEARCH_ROWS, SEARCH_CHARS);
      }
      if (!has(column)) {
        throw new BadInputException(
            source()
                + ": "
                + header.missing(column, ahead.isEmpty() ? List.of() : ahead.getFirst().paths()));
      }
      header.indexOf(column); // Refuses a name that repeats.
    }
  }

  /**
   * Returns a row's id from this column. Where no row has one, it is the row's number; where others
   * do, it is {@code no-id-} and the number. Ask for the rows in their order.
   */
  public synchronized String id(Row row, String column) {
    Optional<String> own = row.find(column);
    if (firstWithId < 0) {
      firstWithId = has(column) ? 0 : Long.MAX_VALUE;
    }
    if (own.isEmpty()) {
      return (row.index() > firstWithId ? "no-id-" : "") + row.index();
    }
    firstWithId = Math.min(firstWithId, row.index());
    if (firstWithId > 1
        && own.get().matches("[1-9]\\d{0,17}")
        && Long.parseLong(own.get()) < firstWithId) {
      throw row.error(
          "its id is also the number of an earlier row that has no id; give every row an id");
    }
    return own.get();
  }

  boolean decimalComma() {
    lookAhead(1, LOOK_AHEAD_CHARS);
    return !ahead.isEmpty() && ahead.getFirst().decimalComma();
  }

  /** Tells whether a column comes from a second table. */
  boolean isJoined(String column) {
    return records instanceof JoinedRecords joined && has(column) && joined.adds(column);
  }

  /** Returns the rows not yet read. Closing the stream closes the table. */
  public Stream<Row> rows() {
    return Batches.stream(iterator()).onClose(this::close);
  }

  @Override
  public Iterator<Row> iterator() {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        Row row = ahead.isEmpty() ? read() : null;
        return row != null ? ahead.add(row) : !ahead.isEmpty();
      }

      @Override
      public Row next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return ahead.remove();
      }
    };
  }

  @Override
  public void close() {
    input.close();
  }
}
