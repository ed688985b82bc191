package io.github.stancekit.data;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.text.Texts;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.ZipException;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A file, folder, stream or pipe as a {@link TableFormat} sees it, with any gzip taken off. Read it
 * through one of {@link #bytes}, {@link #text} and {@link #path}.
 */
public final class TableInput {
  private static final int HEAD_BYTES = 8192;
  private static final int SAMPLE_CHARS = 1 << 18;

  /**
   * A block pasted from Markdown. Its first line stays, empty, so that lines keep their numbers.
   */
  private static final Pattern FENCED = Pattern.compile("(?s)```\\w*+(\\R.*\\R)```\\s*+");

  private final String name;
  private final TableOptions options;
  private final Set<String> keys;
  private final Deque<Closeable> owned = new ArrayDeque<>();
  private final Set<String> warnings = new HashSet<>();
  private InputStream bytes;
  private byte[] head = {};
  private @Nullable Path path;
  private @Nullable BufferedReader text;
  private @Nullable String sample;
  private Header header;
  private long rows;
  private Header partHeader;
  private long partRows;

  /** The path that the table was opened by, if it can be opened again. */
  @Nullable Path origin;

  /** The files and folders to read as one table, in place of any bytes. */
  List<Path> files = List.of();

  /** The columns that the reader knows, with the one that it needs most first. */
  final List<String> expected;

  TableInput(
      InputStream raw,
      @Nullable Path path,
      String name,
      TableOptions options,
      List<String> expected) {
    this.name = name;
    this.options = options;
    this.expected = expected;
    this.path = path;
    keys = expected.stream().map(Header::key).collect(Collectors.toSet());
    header = new Header(name, List.of());
    partHeader = header;
    bytes = own(raw);
  }

  /** Reads the first bytes, and takes off gzip. */
  void start() throws IOException {
    peek();
    if (GzipCompressorInputStream.matches(head, head.length)) {
      path = null;
      bytes = own(new Gunzipped(bytes));
      peek();
    }
    if (options.readTwice && origin == null) {
      origin = path();
      bytes = own(new BufferedInputStream(Files.newInputStream(origin)));
    }
  }

  private void peek() throws IOException {
    bytes = new BufferedInputStream(bytes, 1 << 16);
    bytes.mark(HEAD_BYTES);
    head = bytes.readNBytes(HEAD_BYTES);
    bytes.reset();
  }

  /** The JDK's own stream ends in silence when a pipe is slow between two members. */
  private static final class Gunzipped extends ProxyInputStream {
    Gunzipped(InputStream packed) throws ZipException {
      super(open(packed));
    }

    private static InputStream open(InputStream packed) throws ZipException {
      try {
        return new GzipCompressorInputStream(packed, true);
      } catch (IOException e) {
        throw damaged(e);
      }
    }

    @Override
    protected void handleIOException(IOException e) throws ZipException {
      throw damaged(e);
    }

    private static ZipException damaged(IOException cause) {
      ZipException e = new ZipException("its gzip data is cut short or damaged; copy it again");
      e.initCause(cause);
      return e;
    }
  }

  /** Returns what messages call the input: its path, if it has one. */
  public String name() {
    return name;
  }

  /** Returns what the user said about the input. */
  public TableOptions options() {
    return options;
  }

  /** Tells whether the input is a folder or a list of {@link #files}, and so has no bytes. */
  public boolean isFolder() {
    return !files.isEmpty();
  }

  /** Returns the files and folders that are to be read as one table, or none. */
  public List<Path> files() {
    return files;
  }

  /** Opens one of the files that make this table, with its options. */
  public Table part(Path file) {
    return Table.open(file, options.forPart(), expected.toArray(String[]::new));
  }

  /** Opens a part that is no file, such as an entry of a zip. */
  public Table part(InputStream content, String source) {
    return Table.open(content, source, options.forPart(), expected.toArray(String[]::new));
  }

  /**
   * Makes the next row from a row of a part. Errors still name its place there.
   *
   * @param file what {@link Row#file} is to give
   * @param columns the columns in their new order
   * @param given values for some of them, in place of the part's own
   */
  public Row partRow(Row row, String file, List<String> columns, Map<String, String> given) {
    Row next = row;
    if (!row.isMalformed() && !(given.isEmpty() && columns.equals(row.columns()))) {
      partHeader = row.header.renamed(columns, partHeader);
      next = row.rearranged(partHeader, given);
    }
    next = next.numbered(++partRows);
    next.file = file;
    return next;
  }

  /** Returns up to 8,192 bytes from the start, without using them up. */
  public byte[] head() {
    return head.clone();
  }

  /** Returns the bytes, from the start. */
  public InputStream bytes() {
    return bytes;
  }

  /** Returns the text, from the start, in the encoding of its byte order mark or of the options. */
  public Reader text() throws IOException {
    return lines();
  }

  BufferedReader lines() throws IOException {
    if (text == null) {
      BOMInputStream marked =
          BOMInputStream.builder()
              .setInputStream(bytes)
              .setByteOrderMarks(
                  ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
              .get();
      Charset charset =
          marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : options.encoding();
      text = new BufferedReader(new InputStreamReader(marked, charset.newDecoder()), 1 << 16);
    }
    return text;
  }

  /** Returns the start of the text, without using it up. */
  String sample() throws IOException {
    if (sample == null) {
      BufferedReader reader = lines();
      char[] start = new char[SAMPLE_CHARS];
      reader.mark(SAMPLE_CHARS + 1);
      String read = new String(start, 0, IOUtils.read(reader, start));
      reader.reset();
      if (read.indexOf('\0') >= 0 && read.indexOf('\0') < 4) {
        throw new BadInputException(
            name
                + " is not "
                + options.encoding()
                + " text; save it as UTF-8, or name its encoding");
      }
      Matcher pasted = FENCED.matcher(read);
      if (read.length() < SAMPLE_CHARS && pasted.matches()) {
        read = pasted.group(1);
        text = new BufferedReader(new StringReader(read));
      }
      if (Texts.isBlank(read)) {
        throw new BadInputException(name + " is empty; give a header and rows");
      }
      sample = read;
    }
    return sample;
  }

  /** Returns a file with the content. A stream is first copied to a temporary file. */
  public Path path() throws IOException {
    if (path == null) {
      Path copy = Files.createTempFile("stancekit-", ".tmp");
      own(() -> Files.deleteIfExists(copy));
      try (OutputStream out = Files.newOutputStream(copy)) {
        bytes.transferTo(out);
      }
      path = copy;
    }
    return path;
  }

  /** Tells whether the reader knows a column of this name, whatever its case and spacing. */
  public boolean expects(String column) {
    return keys.contains(Header.key(column));
  }

  /**
   * Makes the next row. A value is a text, null, a number, a boolean, a list or a map.
   *
   * @param line where a user would find the row in the input, from 1
   */
  public Row row(List<String> columns, List<? extends @Nullable Object> values, long line) {
    return Row.of(header(columns), values, ++rows, line);
  }

  /** Makes the next row as one that cannot be read, with a cause that says what to do. */
  public Row badRow(List<String> columns, List<String> cells, long line, String cause) {
    return new Row(header(columns), cells, ++rows, line, cause);
  }

  private Header header(List<String> columns) {
    header = columns.equals(header.names) ? header : new Header(name, columns);
    return header;
  }

  /**
   * Reads lines of cells as a sheet: the header is found below any title, and empty lines and
   * repeated headers are skipped.
   */
  public RowSource sheet(Iterator<List<String>> lines) {
    return sheet(lines, name);
  }

  /**
   * Like {@link #sheet(Iterator)}, for one of several sheets, which messages call {@code source}.
   */
  public RowSource sheet(Iterator<List<String>> lines, String source) {
    return new SheetRecords(this, lines, source);
  }

  /** Tells the user, once, of something that was left out or assumed. */
  public void warn(String message) {
    if (!options.quiet && warnings.add(message)) {
      LoggerFactory.getLogger(Table.class).warn("{}: {}", name, message);
    }
  }

  /** Closes something with the input. */
  <T extends Closeable> T own(T resource) {
    owned.push(resource);
    return resource;
  }

  void close() {
    while (!owned.isEmpty()) {
      IOUtils.closeQuietly(owned.pop());
    }
  }
}
