package io.github.stancekit.timeline;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.internal.Texts;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts under both orders of day and month at once, so that the file is read only once. */
final class DatedCounts {
  /** One text, with its votes. */
  record Text(Dates.Reading day, String target, List<String> votes) {}

  private final Timeline.Builder dayFirst = Timeline.builder();
  private final Timeline.Builder monthFirst = Timeline.builder();
  private @Nullable String provesDayFirst;
  private @Nullable String provesMonthFirst;
  private @Nullable BadInputException ambiguity;

  void check(Row row, String cell, Dates.Reading day) {
    if (day.monthFirst() == null) {
      provesDayFirst = cell;
    } else if (day.dayFirst() == null) {
      provesMonthFirst = cell;
    } else if (ambiguity == null && !day.dayFirst().equals(day.monthFirst())) {
      ambiguity =
          row.error(
              "the date "
                  + Texts.quote(cell)
                  + " is ambiguous: it could be "
                  + day.dayFirst()
                  + " or "
                  + day.monthFirst()
                  + "; give its format (--date-format "
                  + format(cell, "dd", "MM")
                  + " or "
                  + format(cell, "MM", "dd")
                  + ")");
    }
    if (provesDayFirst != null && provesMonthFirst != null) {
      throw row.error(
          "the date "
              + Texts.quote(provesDayFirst)
              + " has its day first but "
              + Texts.quote(provesMonthFirst)
              + " its month; write them in one format");
    }
  }

  private static String format(String cell, String first, String second) {
    String mark = cell.contains("/") ? "/" : cell.contains(".") ? "." : "-";
    return first + mark + second + mark + "yyyy";
  }

  DatedCounts add(Text text) {
    add(dayFirst, text.day.dayFirst(), text);
    add(monthFirst, text.day.monthFirst(), text);
    return this;
  }

  private static void add(Timeline.Builder timeline, @Nullable LocalDate date, Text text) {
    if (date != null) {
      timeline.addVotes(date, text.target, text.votes);
    }
  }

  Timeline finish(Collection<Text> gathered, String source) {
    if (ambiguity != null && provesDayFirst == null && provesMonthFirst == null) {
      throw ambiguity;
    }
    try {
      gathered.forEach(this::add);
      return (provesMonthFirst == null ? dayFirst : monthFirst).build();
    } catch (BadInputException e) {
      throw new BadInputException(source + ": " + e.getMessage(), e);
    }
  }
}
