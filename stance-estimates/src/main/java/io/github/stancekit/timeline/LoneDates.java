package io.github.stancekit.timeline;

import static java.time.temporal.ChronoUnit.DAYS;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Finds the few dates at either end of a timeline that a long silence parts from the rest. */
final class LoneDates {
  private static final int MOST = 3;
  private static final int MIN_GAP_DAYS = 60;
  private static final int TIMES_THE_USUAL_GAP = 20;

  /** A slip in the year leaves a gap of about this much or more. */
  private static final int SLIP_DAYS = 300;

  /** What a missing time becomes as Unix time, in any zone, and as a spreadsheet's serial day. */
  private static final Pattern ZERO =
      Pattern.compile("1970-01-01|1969-12-31|1899-12-3.|19(00|04)-01-01|0001-01-01|9999-12-31");

  private LoneDates() {}

  /**
   * Finds the dates that are more likely slips than facts: lone ones that are further from the rest
   * than those are long, and zeros that are a year from all others.
   */
  static List<LocalDate> slips(NavigableSet<LocalDate> dates, TimeStep step) {
    List<LocalDate> lone = new ArrayList<>(among(List.copyOf(dates)));
    boolean years = step.length().toTotalMonths() > 1;
    dates.stream().filter(d -> !years && ZERO.matcher(d.toString()).matches()).forEach(lone::add);
    NavigableSet<LocalDate> rest = new TreeSet<>(dates);
    lone.forEach(rest::remove);
    if (rest.isEmpty()) {
      return List.of();
    }
    long span = DAYS.between(rest.first(), rest.last());
    return lone.stream()
        .filter(
            date ->
                Math.max(DAYS.between(date, rest.first()), DAYS.between(rest.last(), date))
                    > (ZERO.matcher(date.toString()).matches()
                        ? SLIP_DAYS
                        : Math.max(SLIP_DAYS, span)))
        .toList();
  }

  /** The dates are distinct and ascending. */
  static List<LocalDate> among(List<LocalDate> dates) {
    int n = dates.size();
    if (n < 3) {
      return List.of();
    }
    long[] gaps = new long[n - 1];
    Arrays.setAll(gaps, i -> dates.get(i + 1).toEpochDay() - dates.get(i).toEpochDay());
    long median = Arrays.stream(gaps).sorted().toArray()[(gaps.length - 1) / 2];
    int ends = Math.min(MOST, (n - 1) / 2);
    long innerSpan = dates.get(n - 1 - ends).toEpochDay() - dates.get(ends).toEpochDay();
    long silence = Math.max(Math.max(MIN_GAP_DAYS, TIMES_THE_USUAL_GAP * median), innerSpan / 4);
    int early = 0;
    int late = 0;
    for (int i = 1; i <= ends; i++) {
      early = gaps[i - 1] > silence ? i : early;
      late = gaps[gaps.length - i] > silence ? i : late;
    }
    List<LocalDate> lone = new ArrayList<>(dates.subList(0, early));
    lone.addAll(dates.subList(n - late, n));
    return List.copyOf(lone);
  }
}
