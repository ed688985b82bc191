package io.github.stancekit.timeline;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.internal.dates.DateColumn;
import io.github.stancekit.internal.text.Texts;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts texts before the order of day and month is known, so that a file is read only once. */
final class DatedCounts {
  private record Text(DateColumn.Reading day, String target, List<String> votes) {}

  private final Timeline.Builder timeline = Timeline.builder();
  private final Multiset<Text> texts = LinkedHashMultiset.create();
  private final Map<List<String>, Text> items = new LinkedHashMap<>();

  /** Rows that have the same cell in the column of items, if there is one, are one text. */
  void add(
      Row row, @Nullable String item, DateColumn.Reading day, String target, List<String> votes) {
    List<String> labels = row.explain(() -> votes.stream().map(timeline::label).sorted().toList());
    if (item == null) {
      texts.add(new Text(day, target, labels));
      return;
    }
    Text text =
        items.computeIfAbsent(
            List.of(row.get(item), Texts.key(target)),
            key -> new Text(day, target, new ArrayList<>()));
    if (!text.day.equals(day)) {
      throw row.error(
          "the item "
              + Texts.quote(row.get(item))
              + " has another date in an earlier row; give each text one date");
    }
    text.votes.addAll(labels);
  }

  /**
   * Counts the texts between two dates. Where an end is open, a date on that side that looks like a
   * slip is refused, as the empty periods up to it would count as data.
   */
  Timeline finish(DateColumn dates, TimeStep step, LocalDate first, LocalDate last, String source) {
    DateColumn.Order order = dates.settle();
    texts.addAll(items.values());
    NavigableMap<LocalDate, String> places = new TreeMap<>();
    for (Multiset.Entry<Text> entry : texts.entrySet()) {
      Text text = entry.getElement();
      LocalDate date = text.day.in(order);
      if (!date.isBefore(first) && !date.isAfter(last)) {
        places.putIfAbsent(date, text.day.place());
        timeline.count(date, text.target, text.votes, entry.getCount());
      }
    }
    if (places.isEmpty() && !texts.isEmpty()) {
      throw new BadInputException(source + ": no row is dated within the chosen period; widen it");
    }
    for (LocalDate slip : LoneDates.slips(places.navigableKeySet(), step)) {
      boolean early = places.headMap(slip).size() < places.tailMap(slip, false).size();
      if (early ? first.equals(LocalDate.MIN) : last.equals(LocalDate.MAX)) {
        throw new BadInputException(
            places.get(slip)
                + "lies far from all others, like a mistyped year or a missing date; correct it, or"
                + " set the period, with or without it (option from, option to)");
      }
    }
    try {
      return timeline.build().by(step);
    } catch (BadInputException e) {
      throw new BadInputException(source + ": " + e.getMessage(), e);
    }
  }
}
