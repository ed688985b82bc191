package io.github.stancekit.timeline;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Period;
import java.util.Locale;

/** The periods into which dates are gathered. A period is named by its first day. */
public enum TimeStep {
  DAY(Period.ofDays(1)),

  /** From Monday to Sunday, as in ISO 8601. */
  WEEK(Period.ofWeeks(1)),

  MONTH(Period.ofMonths(1));

  final Period length;

  TimeStep(Period length) {
    this.length = length;
  }

  /** Returns the first day of the period that holds a date. */
  public LocalDate start(LocalDate date) {
    return switch (this) {
      case DAY -> date;
      case WEEK -> date.with(DayOfWeek.MONDAY);
      case MONTH -> date.withDayOfMonth(1);
    };
  }

  /** Returns {@code day}, {@code week} or {@code month}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
