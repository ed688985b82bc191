package io.github.stancekit.internal.dates;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.internal.text.Texts;
import java.time.LocalDate;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;

/** Reads a column's dates, and settles from all of them whether days come before months. */
public final class DateOrder {
  private final Dates dates;
  private final LongSummaryStatistics dayFirst = new LongSummaryStatistics();
  private final LongSummaryStatistics monthFirst = new LongSummaryStatistics();
  private final LongSummaryStatistics yearFirst = new LongSummaryStatistics();
  private @Nullable String provesDayFirst;
  private @Nullable String provesMonthFirst;
  private @Nullable BadInputException ambiguity;
  private @Nullable BadInputException yearAmbiguity;
  private boolean yearMayLead = true;

  public DateOrder(Dates dates) {
    this.dates = dates;
  }

  /** Reads a row's date, and refuses it if an earlier one has the other order. */
  public Dates.Reading read(Row row, String column) {
    String cell = row.get(column);
    Dates.Reading day = row.explain(() -> dates.read(cell));
    if (day.monthFirst() == null) {
      provesDayFirst = cell;
    } else if (day.dayFirst() == null) {
      provesMonthFirst = cell;
    } else if (ambiguity == null && !day.dayFirst().equals(day.monthFirst())) {
      ambiguity =
          ambiguous(row, cell, day.dayFirst(), day.monthFirst(), "dd/MM/yyyy or MM/dd/yyyy");
    }
    if (provesDayFirst != null && provesMonthFirst != null) {
      throw row.error(
          "the date "
              + Texts.quote(provesDayFirst)
              + " has its day first but "
              + Texts.quote(provesMonthFirst)
              + " its month; write them in one format");
    }
    note(dayFirst, day.dayFirst());
    note(monthFirst, day.monthFirst());
    note(yearFirst, day.yearFirst());
    yearMayLead &= day.yearFirst() != null;
    LocalDate usual = day.dayFirst() == null ? day.monthFirst() : day.dayFirst();
    if (yearAmbiguity == null
        && usual != null
        && day.yearFirst() != null
        && !day.yearFirst().equals(usual)) {
      yearAmbiguity =
          ambiguous(
              row,
              cell,
              usual,
              day.yearFirst(),
              (day.dayFirst() == null ? "MM/dd/yy" : "dd/MM/yy") + " or yy/MM/dd");
    }
    return day;
  }

  private static void note(LongSummaryStatistics days, @Nullable LocalDate date) {
    if (date != null) {
      days.accept(date.toEpochDay());
    }
  }

  private static BadInputException ambiguous(
      Row row, String cell, LocalDate one, LocalDate other, String formats) {
    String mark = cell.contains("/") ? "/" : cell.contains(".") ? "." : "-";
    return row.error(
        "the date "
            + Texts.quote(cell)
            + " is ambiguous: it could be "
            + one
            + " or "
            + other
            + "; give its format (option dateFormat "
            + formats.replace("/", mark)
            + ")");
  }

  /**
   * Tells whether days come first, and refuses dates that do not settle it. A two-digit year is
   * taken to come last, unless the dates would lie closer together if it came first.
   */
  public boolean isDayFirst() {
    if (ambiguity != null && provesDayFirst == null && provesMonthFirst == null) {
      throw ambiguity;
    }
    boolean days = provesMonthFirst == null;
    if (yearAmbiguity != null
        && yearMayLead
        && span(yearFirst) < span(days ? dayFirst : monthFirst)) {
      throw yearAmbiguity;
    }
    return days;
  }

  private static long span(LongSummaryStatistics days) {
    return days.getMax() - days.getMin();
  }
}
