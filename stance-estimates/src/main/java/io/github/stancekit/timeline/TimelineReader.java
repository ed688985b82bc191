package io.github.stancekit.timeline;

import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableOptions;
import io.github.stancekit.internal.dates.DateColumn;
import io.github.stancekit.internal.dates.DateOrder;
import io.github.stancekit.internal.dates.Dates;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.timeline.DatedCounts.Text;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@link Timeline} from a table with the columns {@code date}, {@code label} and optionally
 * {@code target}. Annotators' votes are either a list in a {@code votes} column, or a row each with
 * the columns {@code item} and {@code worker}.
 *
 * <p>Whether 03/04/2020 is in March or April is settled by the file's other dates, such as
 * 25/04/2020. If none settles it, the file is refused until a format is given.
 */
public final class TimelineReader {
  private static final Pattern VOTE_SEPARATOR = Pattern.compile("[,;|]");

  private final Map<String, String> columns;
  private final Dates dates;
  private final TableOptions options;

  private TimelineReader(Builder builder) {
    columns = Map.copyOf(builder.columns);
    dates = new Dates(builder.format, builder.zone);
    options = builder.options;
  }

  /** Starts a reader of the usual columns, which finds the dates' format by itself. */
  public static Builder builder() {
    return new Builder();
  }

  /** Reads a file, or standard input for {@code -}. */
  public Timeline read(Path file) {
    return read(Table.open(file, options, expected()));
  }

  /** Reads a stream, and closes it. Messages call it {@code source}. */
  public Timeline read(InputStream bytes, String source) {
    return read(Table.open(bytes, source, options, expected()));
  }

  private String[] expected() {
    return Stream.of(
            List.of(columns.getOrDefault("date", "date")),
            DateColumn.NAMES,
            List.of("label", "stance", "target", "votes"),
            columns.values())
        .flatMap(Collection::stream)
        .toArray(String[]::new);
  }

  private Timeline read(Table table) {
    try (table) {
      columns.values().forEach(table::require);
      String date = column(table, "date", DateColumn.NAMES);
      String target = column(table, "target", List.of("target"));
      String label = column(table, "label", List.of("votes", "label", "stance"));
      String item = column(table, "item", List.of("item", "id"));
      table.require(date, table.has(label) ? label : "label");
      boolean byItem =
          table.has(item)
              && (columns.containsKey("item") || table.has("worker") || table.has("annotator"));
      DateOrder order = new DateOrder(dates);
      DatedCounts counts = new DatedCounts();
      Map<List<String>, Text> items = new LinkedHashMap<>();
      for (Row row : table) {
        Dates.Reading day = order.read(row, date);
        Text text =
            new Text(day, table.has(target) ? row.get(target) : Timeline.ALL, votes(row, label));
        if (byItem) {
          gather(items, row, item, text);
        } else {
          row.explain(() -> counts.add(text));
        }
      }
      return counts.finish(order, items.values(), table.source());
    }
  }

  private String column(Table table, String role, List<String> usual) {
    return columns.getOrDefault(
        role, usual.stream().filter(table::has).findFirst().orElse(usual.get(0)));
  }

  private static List<String> votes(Row row, String column) {
    String cell = row.get(column);
    List<String> votes = new ArrayList<>();
    if (column.equals("votes") || cell.startsWith("[")) {
      VOTE_SEPARATOR
          .splitAsStream(cell.replaceAll("[\\[\\]\"']", ""))
          .filter(vote -> !Texts.isBlank(vote))
          .forEach(votes::add);
    } else {
      votes.add(cell);
    }
    return votes;
  }

  private static void gather(Map<List<String>, Text> items, Row row, String column, Text text) {
    Text earlier = items.putIfAbsent(List.of(row.get(column), Texts.key(text.target())), text);
    if (earlier != null) {
      if (!earlier.day().equals(text.day())) {
        throw row.error(
            "the item "
                + Texts.quote(row.get(column))
                + " has another date in an earlier row; give each text one date");
      }
      earlier.votes().addAll(text.votes());
    }
  }

  /** Options of a {@link TimelineReader}. */
  public static final class Builder {
    private final Map<String, String> columns = new HashMap<>();
    private @Nullable String format;
    private @Nullable ZoneId zone;
    private TableOptions options = TableOptions.defaults();

    private Builder() {}

    private Builder rename(String role, String column) {
      columns.put(role, column);
      return this;
    }

    /** Names the column of dates or times. */
    public Builder dateColumn(String name) {
      return rename("date", name);
    }

    /** Names the column of targets, each of which is counted apart. */
    public Builder targetColumn(String name) {
      return rename("target", name);
    }

    /** Names the column of labels. */
    public Builder labelColumn(String name) {
      return rename("label", name);
    }

    /** Reads rows with the same value in this column as annotators' votes on one text. */
    public Builder itemColumn(String name) {
      return rename("item", name);
    }

    /** Gives the dates' pattern, such as {@code dd/MM/yyyy} or {@code %m/%d/%Y}. */
    public Builder dateFormat(String pattern) {
      this.format = pattern;
      return this;
    }

    /**
     * Counts days in this zone, for times that state their offset. Otherwise days are as written.
     */
    public Builder zone(ZoneId zone) {
      this.zone = zone;
      return this;
    }

    /** Gives the encoding of a file that is not UTF-8. */
    public Builder encoding(Charset encoding) {
      return tableOptions(options.withEncoding(encoding));
    }

    /** Says how the file is laid out. This replaces any encoding given before. */
    public Builder tableOptions(TableOptions options) {
      this.options = options;
      return this;
    }

    /** Makes the reader, which can read any number of files. */
    public TimelineReader build() {
      return new TimelineReader(this);
    }
  }
}
