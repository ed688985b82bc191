package io.github.stancekit.timeline;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.english.LabelWord;
import io.github.stancekit.internal.text.Texts;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** What one period of a {@link Timeline} holds. */
public final class Day {
  private final LocalDate date;
  private final Map<String, Long> counts;
  private final long rated;
  private final long disputed;

  Day(LocalDate date, Map<String, Long> counts, long rated, long disputed) {
    this.date = date;
    this.counts = Collections.unmodifiableMap(counts);
    this.rated = rated;
    this.disputed = disputed;
  }

  /** Returns the day, or the first day of a longer period. */
  public LocalDate date() {
    return date;
  }

  /** Returns the number of texts for each of the timeline's labels, in their order. */
  public Map<String, Long> counts() {
    return counts;
  }

  /** Returns the number of texts, whatever their label. */
  public long total() {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }

  /** Returns a label's share of the texts, unless there are none. */
  public OptionalDouble share(String label) {
    Long count = counts.get(label);
    if (count == null) {
      throw new BadInputException(
          "the label " + Texts.quote(label) + " is not one of " + counts.keySet());
    }
    return total() == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) count / total());
  }

  /** Returns the number of texts with any label but "unrelated". */
  public long related() {
    return counts.entrySet().stream()
        .filter(count -> !LabelWord.of(count.getKey()).equals(Optional.of(LabelWord.UNRELATED)))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }

  /** Returns the number of texts that two or more annotators labelled. */
  public long rated() {
    return rated;
  }

  /** Returns the number of texts that got different labels from their annotators. */
  public long disputed() {
    return disputed;
  }

  /** Returns the disputed share of the rated texts, unless none was rated. */
  public OptionalDouble disagreement() {
    return rated == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) disputed / rated);
  }

  @Override
  public String toString() {
    return date + " " + counts;
  }
}
