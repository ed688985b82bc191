package io.github.stancekit.internal.dates;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.text.Texts;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A table's dates, row by row. They are known only at the end, which settles their order. */
public final class DateColumn {
  public static final List<String> NAMES =
      List.of("date day created_at timestamp datetime published published_at time".split(" "));
  private static final List<String> ORDERS = List.of("dd/MM/yyyy", "MM/dd/yyyy", "yy/MM/dd");

  /** A date in each of the three orders, and the words that name the first row with it. */
  public record Reading(List<Optional<LocalDate>> byOrder, String place) {
    public LocalDate in(int order) {
      return byOrder.get(order).orElseThrow();
    }
  }

  private final Optional<Dates> given;
  private final @Nullable ZoneId zone;
  private final Period period;
  private final LinkedHashMap<List<Optional<LocalDate>>, Reading> seen = new LinkedHashMap<>();
  private final List<Reading> rows = new ArrayList<>();

  public DateColumn(@Nullable String pattern) {
    this(pattern, null, Period.ZERO);
  }

  /** A bare month is a date for a period of a month or more, and a bare year for a longer one. */
  public DateColumn(@Nullable String pattern, @Nullable ZoneId zone, Period period) {
    given = Optional.ofNullable(pattern).map(Dates::given);
    this.zone = zone;
    this.period = period;
  }

  /** Returns the chosen name, or else the first usual one that the table has. */
  public static String name(Table table, @Nullable String chosen) {
    return chosen != null ? chosen : NAMES.stream().filter(table::has).findFirst().orElse("date");
  }

  public void add(Row row, String column) {
    rows.add(read(row, column));
  }

  /** Returns each added row's date, by its place from 0. */
  public IntFunction<LocalDate> finish() {
    int order = settle();
    return row -> rows.get(row).in(order);
  }

  /** A given format settles what is ambiguous, and does not forbid what is plain. */
  public Reading read(Row row, String column) {
    String cell = row.get(column);
    String text = Dates.respelled(cell, zone != null, period.toTotalMonths());
    Optional<LocalDate> sure =
        given
            .flatMap(format -> format.day(cell, zone).or(() -> format.day(text, zone)))
            .or(() -> Dates.plain(text, zone));
    List<Optional<LocalDate>> days =
        sure.isPresent() || given.isPresent()
            ? Collections.nCopies(ORDERS.size(), sure)
            : Dates.BY_ORDER.stream().map(dates -> dates.day(text, zone)).toList();
    String date = "the date " + Texts.quote(cell) + " ";
    if (days.get(0).isEmpty() && days.get(1).isEmpty()) {
      String cause = given.isEmpty() ? "cannot be read for sure" : "does not fit the format";
      throw row.error(
          date + cause + "; write it as 2020-03-25, or give its format (option dateFormat)");
    }
    return seen.computeIfAbsent(days, d -> new Reading(d, "" + row.error(date).getMessage()));
  }

  /** Returns the order. A two-digit year comes last, unless that spreads the dates wider. */
  public int settle() {
    int order = misfit(0).isEmpty() ? 0 : 1;
    if (misfit(order).isPresent()) {
      throw new BadInputException(
          misfit(1).get().place + "has its day first, and another its month; use one format");
    }
    for (int other = 1; other < ORDERS.size(); other++) {
      boolean rival = misfit(other).isEmpty() && (other == 1 || span(other) < span(order));
      for (Reading day : seen.values()) {
        if (rival && !day.in(order).equals(day.in(other))) {
          String dates = "is ambiguous: it could be " + day.in(order) + " or " + day.in(other);
          String cure =
              "(option dateFormat " + ORDERS.get(order) + " or " + ORDERS.get(other) + ")";
          throw new BadInputException(day.place + dates + "; give its format " + cure);
        }
      }
    }
    return order;
  }

  private Optional<Reading> misfit(int order) {
    return seen.values().stream().filter(day -> day.byOrder.get(order).isEmpty()).findFirst();
  }

  private long span(int order) {
    List<Long> days = seen.values().stream().map(day -> day.in(order).toEpochDay()).toList();
    return days.isEmpty() ? 0 : Collections.max(days) - Collections.min(days);
  }
}
