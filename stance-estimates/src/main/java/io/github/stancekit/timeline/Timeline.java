package io.github.stancekit.timeline;

import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.english.AnswerWords;
import io.github.stancekit.internal.english.LabelWord;
import io.github.stancekit.internal.text.Texts;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Counts of texts by target, day and label. A day without rows counts as zero. Immutable. */
public final class Timeline {
  /** The target of rows that name none, and of a {@link #pooled} timeline. */
  public static final String ALL = "all";

  /** The label of a text whose annotators' votes tie. */
  public static final String TIED = "tied";

  private static final int MOST_YEARS = 300;
  private static final int MOST_LABELS = 100;

  private final List<String> labels;
  private final Map<String, NavigableMap<LocalDate, Tally>> targets;

  final TimeStep step;

  private Timeline(
      List<String> labels, Map<String, NavigableMap<LocalDate, Tally>> targets, TimeStep step) {
    this.labels = labels;
    this.step = step;
    this.targets = targets;
  }

  /** Starts a timeline to which dated labels are added one by one. */
  public static Builder builder() {
    return new Builder();
  }

  /** Reads a file with the usual columns. {@link TimelineReader} has the options. */
  public static Timeline read(Path file) {
    return TimelineReader.builder().build().read(file);
  }

  /** Returns the labels in lower case: favor, against and none first, then any others. */
  public List<String> labels() {
    return labels;
  }

  /** Returns the targets in alphabetical order. */
  public List<String> targets() {
    return List.copyOf(targets.keySet());
  }

  /** Tells whether any text has the votes of two or more annotators. */
  public boolean hasVotes() {
    return targets.values().stream()
        .flatMap(days -> days.values().stream())
        .anyMatch(t -> t.rated > 0);
  }

  /** Returns every period from a target's first row to its last. */
  public List<Day> days(String target) {
    return days(target, first(target), last(target));
  }

  /** Returns every period between two dates, both ends included. */
  public List<Day> days(String target, LocalDate first, LocalDate last) {
    requirePeriod(first, last);

    Tally empty = new Tally();
    Map<LocalDate, Tally> tallies = new HashMap<>();
    of(target)
        .forEach(
            (date, tally) ->
                tallies.computeIfAbsent(step.start(date), d -> new Tally()).add(tally));
    return step.start(first)
        .datesUntil(last.plusDays(1), step.length())
        .map(date -> tallies.getOrDefault(date, empty).day(date, labels))
        .toList();
  }

  /** Returns a copy that counts by this period. Each {@link Day} then stands for a whole period. */
  public Timeline by(TimeStep period) {
    return new Timeline(labels, targets, period);
  }

  /** Returns the days on which a target has rows, in order. */
  List<LocalDate> dates(String target) {
    return List.copyOf(of(target).keySet());
  }

  /** Adds all targets together, under the target {@link #ALL}. */
  public Timeline pooled() {
    NavigableMap<LocalDate, Tally> days = new TreeMap<>();
    targets.values().forEach(own -> addAll(own, days));
    return new Timeline(labels, Map.of(ALL, days), step);
  }

  /** Writes a page with a chart for each target. */
  public void writeChart(Path file) {
    TimelineChart.of(this).write(file);
  }

  /** Finds the target spelled like this, whatever its letter case and spacing. */
  Optional<String> find(String target) {
    String key = key(target);
    return targets.containsKey(target)
        ? Optional.of(target)
        : targets.keySet().stream().filter(own -> key(own).equals(key)).findFirst();
  }

  LocalDate first(String target) {
    return of(target).firstKey();
  }

  LocalDate last(String target) {
    return of(target).lastKey();
  }

  private NavigableMap<LocalDate, Tally> of(String target) {
    return find(target)
        .map(targets::get)
        .orElseThrow(
            () ->
                new BadInputException(
                    "the timeline has no target "
                        + Texts.quote(target)
                        + "; use one of "
                        + Texts.quote(String.join(", ", targets()))));
  }

  private static String key(String name) {
    return Texts.key(plain(name));
  }

  /** Evens out composed accents, full-width letters and a closing full stop. */
  private static String plain(String name) {
    String text = Texts.strip(Normalizer.normalize(name, Normalizer.Form.NFKC));
    return text.length() > 1 && text.endsWith(".") ? text.substring(0, text.length() - 1) : text;
  }

  private static void addAll(Map<LocalDate, Tally> from, Map<LocalDate, Tally> to) {
    from.forEach((date, tally) -> to.computeIfAbsent(date, d -> new Tally()).add(tally));
  }

  private static void requirePeriod(LocalDate first, LocalDate last) {
    if (last.isBefore(first) || ChronoUnit.YEARS.between(first, last) >= MOST_YEARS) {
      throw new BadInputException(
          "the dates run from "
              + first
              + " to "
              + last
              + ", but a period must run forward and be"
              + " under the limit of "
              + MOST_YEARS
              + " years; look for a mistyped year");
    }
  }

  private static final class Tally {
    final Map<String, Long> counts = new HashMap<>();
    long rated;
    long disputed;

    void add(Tally other) {
      other.counts.forEach((label, count) -> counts.merge(label, count, Long::sum));
      rated += other.rated;
      disputed += other.disputed;
    }

    Tally renamed(Map<String, String> names) {
      Tally copy = new Tally();
      counts.forEach((label, count) -> copy.counts.put(names.get(label), count));
      copy.rated = rated;
      copy.disputed = disputed;
      return copy;
    }

    Day day(LocalDate date, List<String> labels) {
      Map<String, Long> all = new LinkedHashMap<>();
      labels.forEach(label -> all.put(label, counts.getOrDefault(label, 0L)));
      return new Day(date, all, rated, disputed);
    }
  }

  /** Counts texts as they come, in any order. Memory grows with the days, not the texts. */
  public static final class Builder {
    private final Map<String, String> targetSpellings = new HashMap<>();
    private final Map<String, Multiset<String>> labelSpellings = new HashMap<>();
    private final Map<String, String> keys = new HashMap<>();
    private final Map<String, Map<LocalDate, Tally>> targets = new HashMap<>();
    private final Set<String> counted = new HashSet<>();

    private Builder() {}

    /** Counts a text. Letter case, spacing and the forms of one stance word make no difference. */
    public Builder add(LocalDate date, String target, String label) {
      return addVotes(date, target, List.of(label));
    }

    /** Counts a text under its annotators' most common label, and notes whether they differ. */
    public Builder addVotes(LocalDate date, String target, List<String> votes) {
      if (votes.isEmpty()) {
        throw new BadInputException("a text has no label; give at least one");
      }
      return count(date, target, votes.stream().map(this::label).toList(), 1);
    }

    /** Counts so many texts that have these votes, each as {@link #label} gave it. */
    Builder count(LocalDate date, String target, List<String> votes, long texts) {
      Map<String, Integer> ballot = new HashMap<>();
      votes.forEach(vote -> ballot.merge(vote, 1, Integer::sum));
      int most = Collections.max(ballot.values());
      List<String> winners =
          ballot.entrySet().stream()
              .filter(e -> e.getValue() == most)
              .map(Map.Entry::getKey)
              .toList();
      String winner = winners.size() == 1 ? winners.get(0) : TIED;
      Tally tally =
          targets
              .computeIfAbsent(
                  targetSpellings.computeIfAbsent(key(target), key -> Texts.strip(target)),
                  name -> new HashMap<>())
              .computeIfAbsent(date, d -> new Tally());
      tally.counts.merge(winner, texts, Long::sum);
      tally.rated += votes.size() > 1 ? texts : 0;
      tally.disputed += ballot.size() > 1 ? texts : 0;
      counted.add(winner);
      return this;
    }

    /** Returns what all spellings of a label share. */
    String label(String word) {
      String label = keys.computeIfAbsent(word, w -> AnswerWords.stem(Cells.key(plain(w))));
      labelSpellings
          .computeIfAbsent(label, key -> TreeMultiset.create())
          .add(plain(word).toLowerCase(Locale.ROOT));
      if (labelSpellings.size() > MOST_LABELS) {
        throw new BadInputException(
            "there are more than the limit of "
                + MOST_LABELS
                + " different labels; check the label column");
      }
      return label;
    }

    /** Makes a timeline by day, of at least one text. {@link Timeline#by} gives longer periods. */
    public Timeline build() {
      if (targets.isEmpty()) {
        throw new BadInputException("there are no rows with a date and a label; give some");
      }
      Map<String, String> names =
          Maps.toMap(
              counted,
              key ->
                  Cells.commonest(
                      labelSpellings.getOrDefault(key, TreeMultiset.create(List.of(key)))));
      Map<String, NavigableMap<LocalDate, Tally>> copy = new TreeMap<>();
      targets.forEach(
          (target, days) -> {
            NavigableMap<LocalDate, Tally> own = new TreeMap<>();
            days.forEach((date, tally) -> own.put(date, tally.renamed(names)));
            requirePeriod(own.firstKey(), own.lastKey());
            copy.put(target, own);
          });
      Comparator<String> byMeaning =
          Comparator.comparing(
              (String label) -> LabelWord.of(label).orElse(null),
              Comparator.nullsLast(Comparator.naturalOrder()));
      return new Timeline(
          names.values().stream()
              .sorted(byMeaning.thenComparing(Comparator.naturalOrder()))
              .toList(),
          copy,
          TimeStep.DAY);
    }
  }
}
