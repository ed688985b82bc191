package io.github.stancekit.timeline;

import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableOptions;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.cells.Lists;
import io.github.stancekit.internal.dates.DateColumn;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads a {@link Timeline} from a table with the columns {@code date}, {@code label} and optionally
 * {@code target}. Annotators' votes are either a list in a {@code votes} column, or a row each with
 * the columns {@code item} and {@code worker}.
 *
 * <p>Whether 03/04/2020 is in March or April is settled by the file's other dates, such as
 * 25/04/2020. If none settles it, the file is refused until a format is given.
 */
public final class TimelineReader {
  private static final Logger LOG = LoggerFactory.getLogger(TimelineReader.class);

  private final Map<String, String> columns;
  private final @Nullable String format;
  private final @Nullable ZoneId zone;
  private final TimeStep step;
  private final LocalDate from;
  private final LocalDate to;
  private final boolean skipUndated;
  private final TableOptions options;

  private TimelineReader(Builder builder) {
    columns = Map.copyOf(builder.columns);
    format = builder.format;
    zone = builder.zone;
    step = builder.step;
    from = builder.from;
    to = builder.to;
    skipUndated = builder.skipUndated;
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
            List.of("label", "stance", "target", "votes", "year"),
            columns.values())
        .flatMap(Collection::stream)
        .toArray(String[]::new);
  }

  private Timeline read(Table table) {
    try (table) {
      columns.values().forEach(table::require);
      boolean years = step.length().toTotalMonths() > 1;
      String date =
          column(
              table, "date", Lists.concat(DateColumn.NAMES, years ? List.of("year") : List.of()));
      String target = column(table, "target", List.of("target"));
      String id = column(table, "item", List.of("item", "id"));
      boolean byItem =
          table.has(id)
              && (columns.containsKey("item") || table.has("worker") || table.has("annotator"));
      table.require(date);
      LabelColumns labels = new LabelColumns(table, columns.get("label"));
      DateColumn dates = new DateColumn(format, zone, step.length());
      DatedCounts counts = new DatedCounts();
      long undated = 0;
      for (Row row : table) {
        if (Cells.value(row, date).filter(cell -> !cell.equals("NaT")).isEmpty()) {
          if (!skipUndated) {
            throw row.error(
                "the "
                    + date
                    + " is missing; fill it in, or set such rows aside (option skipUndated)");
          }
          undated++;
          continue;
        }
        List<String> votes = labels.of(row);
        if (!votes.isEmpty()) {
          String name = table.has(target) ? row.get(target) : Timeline.ALL;
          counts.add(row, byItem ? id : null, dates.read(row, date), name, votes);
        }
      }
      labels.finish();
      if (undated > 0) {
        LOG.warn("{}: rows with no date are set aside: {}", table.source(), undated);
      }
      Timeline timeline = counts.finish(dates, step, from, to, table.source());
      warnOfLoneDates(timeline, table.source());
      return timeline;
    }
  }

  private static void warnOfLoneDates(Timeline timeline, String source) {
    List<String> lone =
        timeline.targets().stream()
            .flatMap(target -> LoneDates.among(timeline.dates(target)).stream())
            .sorted()
            .distinct()
            .map(LocalDate::toString)
            .toList();
    if (!lone.isEmpty()) {
      LOG.warn(
          "{}: {} {} far from the other dates, and the empty days between count as data; correct a"
              + " mistyped date, or set the period (option from, option to)",
          source,
          Cells.some(lone),
          lone.size() == 1 ? "lies" : "lie");
    }
  }

  private String column(Table table, String role, List<String> usual) {
    return columns.getOrDefault(
        role, usual.stream().filter(table::has).findFirst().orElse(usual.get(0)));
  }

  /** Options of a {@link TimelineReader}. */
  public static final class Builder {
    private final Map<String, String> columns = new HashMap<>();
    private @Nullable String format;
    private @Nullable ZoneId zone;
    private TimeStep step = TimeStep.DAY;
    private LocalDate from = LocalDate.MIN;
    private LocalDate to = LocalDate.MAX;
    private boolean skipUndated;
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

    /** Counts days in this zone, for times that state theirs. Otherwise days are as written. */
    public Builder zone(ZoneId zone) {
      this.zone = zone;
      return this;
    }

    /** Counts by this period; by day, by default. For a quarter or year, a bare year is a date. */
    public Builder by(TimeStep period) {
      step = period;
      return this;
    }

    /** Leaves out the rows before this day. A date from then on is never taken for a slip. */
    public Builder from(LocalDate first) {
      from = first;
      return this;
    }

    /** Leaves out the rows after this day. A date up to then is never taken for a slip. */
    public Builder to(LocalDate last) {
      to = last;
      return this;
    }

    /** Sets aside the rows that have no date, and logs their number, instead of refusing them. */
    public Builder skipUndated(boolean skip) {
      skipUndated = skip;
      return this;
    }

    /** Says how the file is encoded and laid out. */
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
