package io.github.stancekit.timeline;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.dates.DateOrder;
import io.github.stancekit.internal.dates.Dates;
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

  Timeline finish(DateOrder order, Collection<Text> gathered, String source) {
    Timeline.Builder settled = order.isDayFirst() ? dayFirst : monthFirst;
    try {
      gathered.forEach(this::add);
      return settled.build();
    } catch (BadInputException e) {
      throw new BadInputException(source + ": " + e.getMessage(), e);
    }
  }
}
