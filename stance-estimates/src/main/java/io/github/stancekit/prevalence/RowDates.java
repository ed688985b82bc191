package io.github.stancekit.prevalence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.dates.DateColumn;
import io.github.stancekit.timeline.TimeStep;
import java.time.LocalDate;
import java.time.Period;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The dates of rows, numbered from 0 as they are added. Those with none make a period of their own.
 */
final class RowDates {
  /** The period of the rows that have no date. */
  static final String UNDATED = "(none)";

  private final ReadSettings settings;
  private final DateColumn dates;

  /** Each row's place among the dated ones, or -1. */
  private final IntStream.Builder places = IntStream.builder();

  private int dated;
  private int undated;
  private @Nullable BadInputException firstUndated;

  RowDates(ReadSettings settings) {
    this.settings = settings;
    TimeStep period = settings.period();
    dates =
        new DateColumn(settings.dateFormat(), null, period == null ? Period.ZERO : period.length());
  }

  /**
   * A column that is named for the period, such as {@code year}, will do where a row has no date.
   */
  void add(Row row, String column) {
    TimeStep period = settings.period();
    boolean fallsBack =
        period != null && settings.named("date") == null && Cells.value(row, column).isEmpty();
    String used = fallsBack ? String.valueOf(period) : column;
    if (Cells.value(row, used).isPresent()) {
      dates.add(row, used);
      places.add(dated++);
      return;
    }
    places.add(-1);
    if (undated++ == 0) {
      firstUndated =
          row.error("no row has a " + column + "; name the column of dates (option dateColumn)");
    }
  }

  /** Returns each row's date. It refuses rows of which none has one. */
  IntFunction<Optional<LocalDate>> finish() {
    if (dated == 0 && firstUndated != null) {
      throw firstUndated;
    }
    IntFunction<LocalDate> days = dates.finish();
    int[] place = places.build().toArray();
    return row -> place[row] < 0 ? Optional.empty() : Optional.of(days.apply(place[row]));
  }

  /**
   * Like {@link #finish}, but names each row's period by its first day. With no periods, that is
   * "".
   */
  IntFunction<String> periods() {
    TimeStep step = settings.period();
    if (step == null) {
      return row -> "";
    }
    IntFunction<Optional<LocalDate>> days = finish();
    if (undated > 0) {
      LoggerFactory.getLogger(RowDates.class)
          .warn("{} rows or clusters have no date, and make the period {}", undated, UNDATED);
    }
    return row -> days.apply(row).map(day -> step.start(day).toString()).orElse(UNDATED);
  }
}
