package io.github.stancekit.internal.dates;

import com.google.common.primitives.ImmutableIntArray;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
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

  private final DateOrder order;

  /** For each row, its day if days come first, and then if months do. */
  private final ImmutableIntArray.Builder days = ImmutableIntArray.builder();

  /** The pattern is null for the usual spellings. */
  public DateColumn(@Nullable String pattern) {
    order = new DateOrder(new Dates(pattern, null));
  }

  /** Returns the chosen name, or else the first usual one that the table has. */
  public static String name(Table table, @Nullable String chosen) {
    return chosen != null ? chosen : NAMES.stream().filter(table::has).findFirst().orElse("date");
  }

  /** Reads the next row's date. */
  public void add(Row row, String column) {
    Dates.Reading day = order.read(row, column);
    days.add((int) Objects.requireNonNullElse(day.dayFirst(), LocalDate.EPOCH).toEpochDay());
    days.add((int) Objects.requireNonNullElse(day.monthFirst(), LocalDate.EPOCH).toEpochDay());
  }

  /** Returns each row's date, by its place from 0. */
  public IntFunction<LocalDate> finish() {
    int offset = order.isDayFirst() ? 0 : 1;
    ImmutableIntArray all = days.build();
    return row -> LocalDate.ofEpochDay(all.get(2 * row + offset));
  }
}
