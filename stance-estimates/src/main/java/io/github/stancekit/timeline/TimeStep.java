package io.github.stancekit.timeline;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Period;
import java.time.temporal.IsoFields;
import java.util.Locale;

/** The periods into which dates are gathered. A period is named by its first day. */
public enum TimeStep {
  /** One day. */
  DAY(Period.ofDays(1)),

  /** From Monday to Sunday, as in ISO 8601. */
  WEEK(Period.ofWeeks(1)),

  /** A calendar month. */
  MONTH(Period.ofMonths(1)),

  /** Three months from January, April, July or October. */
  QUARTER(Period.ofMonths(3)),

  /** A calendar year. */
  YEAR(Period.ofYears(1));

  private final Period length;

  TimeStep(Period length) {
    this.length = length;
  }

  /** Returns the time from one period's first day to the next one's. */
  public Period length() {
    return length;
  }

  /** Returns the first day of the period that holds a date. */
  public LocalDate start(LocalDate date) {
    return switch (this) {
      case DAY -> date;
      case WEEK -> date.with(DayOfWeek.MONDAY);
      case MONTH -> date.withDayOfMonth(1);
      case QUARTER -> date.with(IsoFields.DAY_OF_QUARTER, 1);
      case YEAR -> date.withDayOfYear(1);
    };
  }

  /** Returns the name in lower case, such as {@code week}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
