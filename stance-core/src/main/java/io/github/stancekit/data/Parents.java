package io.github.stancekit.data;

import io.github.stancekit.internal.files.SpooledTexts;
import io.github.stancekit.internal.text.Texts;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the post that a context cell names by its id. At the first cell that may be an id, the
 * table is read once more into a hash table whose chains lie on disk, so memory does not grow with
 * it.
 */
final class Parents implements Closeable {
  private static final int BUCKETS = 1 << 20;
  private static final int SAMPLE = 1000;
  private static final Pattern TOKEN =
      Pattern.compile("(?![\\[{])\\p{Graph}{1,200}|\\w{1,20} \\d{1,20}");
  private static final Pattern SURELY_AN_ID = Pattern.compile("[^+].*\\d.*|\\d.*|root");

  private final Table table;
  private final String idColumn;
  private final Function<Row, String> post;

  /** Three for each row: its id, where the one before it in its bucket ends, and its text. */
  private final SpooledTexts entries = new SpooledTexts();

  private long[] ends = {};
  private boolean holdsIds;

  Parents(Table table, String idColumn, Function<Row, String> post) {
    this.table = table;
    this.idColumn = idColumn;
    this.post = post;
  }

  /** Returns the parent's text, "" if it is not in the table, or nothing if the cell is no id. */
  synchronized Optional<String> find(Row row, String column) {
    String cell = row.find(column).orElse("");
    if (!TOKEN.matcher(cell).matches()) {
      return Optional.empty();
    }
    try {
      if (ends.length == 0) {
        index(column);
      }
      boolean own = cell.equals(row.find(idColumn).orElse(""));
      if (!holdsIds) {
        // Among texts, a plain number may be a post's whole text.
        return Optional.ofNullable(own || cell.matches("\\d+") ? null : parent(cell));
      }
      if (!table.has(idColumn)) {
        throw row.error(
            "the " + column + " is an id, but rows have none; name their column (option idColumn)");
      }
      String text = own ? null : parent(cell);
      return Optional.of(text == null ? "" : text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void index(String column) throws IOException {
    ends = new long[BUCKETS];
    List<String> sample = new ArrayList<>();
    long tokensOverTexts = 0;
    try (Table again = table.again()) {
      for (Row row : again) {
        if (row.isMalformed()) {
          continue;
        }
        String id = row.find(idColumn).map(Texts::idKey).orElse("");
        entries.add(id);
        entries.add(Long.toString(ends[bucket(id)]));
        entries.add(post.apply(row));
        ends[bucket(id)] = id.isEmpty() ? ends[bucket(id)] : entries.size();
        String cell = row.find(column).orElse("");
        boolean token = TOKEN.matcher(cell).matches();
        tokensOverTexts += token ? 1 : cell.isEmpty() ? 0 : -1;
        if (token && sample.size() < SAMPLE) {
          sample.add(cell);
        }
      }
    }
    // A column of texts may have a few of one word, such as "Yes".
    for (String cell : sample) {
      holdsIds |=
          tokensOverTexts > 0 && (SURELY_AN_ID.matcher(cell).matches() || parent(cell) != null);
    }
  }

  /** Reddit puts t1_ before a comment's id and t3_ before a post's, in some columns only. */
  private @Nullable String parent(String cell) throws IOException {
    for (String id :
        List.of(Texts.idKey(cell), cell.replaceFirst("^t[13]_", ""), "t1_" + cell, "t3_" + cell)) {
      for (long end = ends[bucket(id)]; end > 0; end = Long.parseLong(entries.get(end - 2))) {
        if (entries.get(end - 3).equals(id)) {
          return entries.get(end - 1);
        }
      }
    }
    return null;
  }

  private static int bucket(String id) {
    return Math.floorMod(id.hashCode(), BUCKETS);
  }

  @Override
  public void close() throws IOException {
    entries.close();
  }
}
