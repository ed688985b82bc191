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
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A table's dates, row by row. They are known only at the end, which settles their order. */
public final class DateColumn {
  /** The usual names of the column. */
  public static final List<String> NAMES =
      List.of(
          "date",
          "day",
          "created_at",
          "timestamp",
          "datetime",
          "published",
          "published_at",
          "time");

  private static final int LONGEST = 100;

  /** What comes first in a date such as 03/04/05. With hyphens, a short year is too doubtful. */
  @SuppressWarnings("ImmutableEnumChecker") // Formatters are immutable.
  public enum Order {
    DAY("dd/MM/yyyy", DateFormats.of("d/M/y", "d.[ ]M.[ ]y", "d-M-uuuu")),
    MONTH("MM/dd/yyyy", DateFormats.of("M/d/y", "M.[ ]d.[ ]y", "M-d-uuuu")),
    YEAR("yy/MM/dd", DateFormats.of("y/M/d", "y.M.d"));

    private final String pattern;
    private final DateFormats formats;

    Order(String pattern, DateFormats formats) {
      this.pattern = pattern;
      this.formats = formats;
    }
  }

  /** A cell's date in each order that it fits, and the words that name the first such row. */
  public record Reading(Map<Order, LocalDate> dates, String place) {
    public LocalDate in(Order order) {
      return Objects.requireNonNull(dates.get(order));
    }
  }

  private final Optional<DateFormats> given;
  private final @Nullable ZoneId zone;
  private final long months;
  private final Map<Map<Order, LocalDate>, Reading> distinct = new LinkedHashMap<>();
  private final List<Reading> rows = new ArrayList<>();

  /** A bare month is a date for a period of a month or more, and a bare year for a longer one. */
  public DateColumn(@Nullable String pattern, @Nullable ZoneId zone, Period period) {
    given = Optional.ofNullable(pattern).map(DateFormats::given);
    this.zone = zone;
    months = period.toTotalMonths();
  }

  /** Returns the chosen name, or else the first usual one that the table has. */
  public static String name(Table table, @Nullable String chosen) {
    return chosen != null ? chosen : NAMES.stream().filter(table::has).findFirst().orElse("date");
  }

  /** Reads and keeps the next row's date. */
  public void add(Row row, String column) {
    rows.add(read(row, column));
  }

  /** Returns each added row's date, by its place from 0. */
  public IntFunction<LocalDate> finish() {
    Order order = settle();
    return row -> rows.get(row).in(order);
  }

  /** Reads a row's date, and keeps nothing for one that was seen before. */
  public Reading read(Row row, String column) {
    String cell = row.get(column);
    Map<Order, LocalDate> dates = cell.length() > LONGEST ? Map.of() : parse(cell);
    if (!dates.containsKey(Order.DAY) && !dates.containsKey(Order.MONTH)) {
      throw new BadInputException(
          place(row, cell)
              + (given.isEmpty() ? "cannot be read for sure" : "does not fit the format")
              + "; write it as 2020-03-25, or give its format (option dateFormat)");
    }
    return distinct.computeIfAbsent(dates, first -> new Reading(first, place(row, cell)));
  }

  private static String place(Row row, String cell) {
    return row.error("the date " + Texts.quote(cell)).getMessage() + " ";
  }

  /** A given format settles what is ambiguous, and does not forbid what is plain. */
  private Map<Order, LocalDate> parse(String cell) {
    // Most dates are ISO, which is much faster to read than to respell.
    Optional<LocalDate> iso = given.isEmpty() ? DateFormats.ISO.day(cell, zone) : Optional.empty();
    if (iso.isPresent()) {
      return Map.of(Order.DAY, iso.get(), Order.MONTH, iso.get(), Order.YEAR, iso.get());
    }
    String text = withDay(DateWords.respell(cell, zone != null));
    Optional<LocalDate> sure =
        given
            .flatMap(format -> format.day(cell, zone).or(() -> format.day(text, zone)))
            .or(() -> DateFormats.plain(text, zone));
    Map<Order, LocalDate> dates = new EnumMap<>(Order.class);
    for (Order order : Order.values()) {
      sure.or(() -> given.isEmpty() ? order.formats.day(text, zone) : Optional.empty())
          .ifPresent(date -> dates.put(order, date));
    }
    return dates;
  }

  private String withDay(String text) {
    if (months > 1 && text.matches("\\d{4}")) {
      return text + "-01-01";
    }
    return months > 0 && text.matches("\\d{4}-\\d\\d") ? text + "-01" : text;
  }

  /**
   * Returns the order that all dates fit, and refuses those that leave it open. A two-digit year
   * comes last, unless the dates would lie closer together if it came first.
   */
  public Order settle() {
    Order order = misfit(Order.DAY).isEmpty() ? Order.DAY : Order.MONTH;
    Optional<Reading> other = misfit(order);
    if (other.isPresent()) {
      throw new BadInputException(
          other.get().place + "has its day first, and another its month; use one format");
    }
    if (misfit(Order.MONTH).isEmpty()) {
      requireSame(order, Order.MONTH);
    }
    if (misfit(Order.YEAR).isEmpty() && span(Order.YEAR) < span(order)) {
      requireSame(order, Order.YEAR);
    }
    return order;
  }

  private Optional<Reading> misfit(Order order) {
    return distinct.values().stream().filter(day -> !day.dates.containsKey(order)).findFirst();
  }

  private long span(Order order) {
    List<Long> days = distinct.values().stream().map(day -> day.in(order).toEpochDay()).toList();
    return days.isEmpty() ? 0 : Collections.max(days) - Collections.min(days);
  }

  private void requireSame(Order one, Order other) {
    for (Reading day : distinct.values()) {
      if (!day.in(one).equals(day.in(other))) {
        throw new BadInputException(
            "%sis ambiguous: it could be %s or %s; give its format (option dateFormat %s or %s)"
                .formatted(day.place, day.in(one), day.in(other), one.pattern, other.pattern));
      }
    }
  }
}
