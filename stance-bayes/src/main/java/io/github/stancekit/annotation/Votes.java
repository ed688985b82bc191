package io.github.stancekit.annotation;

import io.github.stancekit.BadInputException;
import io.github.stancekit.annotation.internal.votes.Ids;
import io.github.stancekit.annotation.internal.votes.NaturalOrder;
import io.github.stancekit.annotation.internal.votes.Subject;
import io.github.stancekit.annotation.internal.votes.VoteIndex;
import io.github.stancekit.annotation.internal.votes.VoteLabels;
import io.github.stancekit.annotation.internal.votes.VoteStore;
import io.github.stancekit.internal.text.Texts;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The labels that workers gave to items, at most one for each worker and item. Labels are any words
 * or numbers. Immutable.
 */
public final class Votes {
  private final Ids items;
  private final Ids workers;
  private final List<String> labels;
  private final boolean ordered;
  private final VoteIndex index;
  private final @Nullable ItemTable texts;

  /** By item; empty if the votes name no targets. */
  private final Map<String, Subject> subjects;

  private Votes(
      Ids items,
      Ids workers,
      List<String> labels,
      boolean ordered,
      VoteIndex index,
      @Nullable ItemTable texts,
      Map<String, Subject> subjects) {
    this.texts = texts;
    this.subjects = subjects;
    this.items = items;
    this.workers = workers;
    this.labels = labels;
    this.ordered = ordered;
    this.index = index;
  }

  /** Reads a long or wide file with the usual column names. {@link VotesReader} has the options. */
  public static Votes read(Path file) {
    return VotesReader.builder().build().read(file);
  }

  /** Starts a set of votes whose labels are those that turn up. */
  public static Builder builder() {
    return new Builder(List.of());
  }

  /** Starts a set of votes that may use only these labels, listed from lowest to highest. */
  public static Builder builder(List<String> order) {
    return new Builder(order);
  }

  /**
   * Returns the items' ids, in order of first appearance. Where a text was judged toward several
   * targets, each is an item of its own, named as in {@code 17#solar}.
   */
  public List<String> items() {
    return items.names();
  }

  /** Returns the workers' ids, in order of first appearance. */
  public List<String> workers() {
    return workers.names();
  }

  /** Returns the labels: from lowest to highest if they are ordered, else alphabetically. */
  public List<String> labels() {
    return labels;
  }

  /**
   * Tells whether the labels form a scale. They do if an order was given, if they are numbers, or
   * if they are stance words of different polarities or strengths, which run from against to favor.
   */
  public boolean isOrdered() {
    return ordered;
  }

  /** Returns the number of votes. */
  public int size() {
    return index.size();
  }

  /** Returns the votes, item by item. */
  public Stream<Vote> stream() {
    List<String> itemIds = items();
    List<String> workerIds = workers();
    return IntStream.range(0, size())
        .mapToObj(
            n ->
                new Vote(
                    itemIds.get(index.item[n]),
                    workerIds.get(index.worker[n]),
                    labels.get(index.label[n])));
  }

  /** Keeps some votes, of which there must be at least one, and all the labels. */
  public Votes filter(Predicate<Vote> keep) {
    return subset(stream().filter(keep));
  }

  /** Splits the votes into groups, such as rounds, in order of first appearance. */
  public Map<String, Votes> groupBy(Function<Vote, String> group) {
    Map<String, Votes> groups = new LinkedHashMap<>();
    stream()
        .collect(Collectors.groupingBy(group, LinkedHashMap::new, Collectors.toList()))
        .forEach((name, votes) -> groups.put(name, subset(votes.stream())));
    return Collections.unmodifiableMap(groups);
  }

  private Votes subset(Stream<Vote> votes) {
    Builder builder = builder(labels);
    votes.forEach(vote -> builder.add(vote.item(), vote.worker(), vote.label()));
    Votes part = builder.build();
    return new Votes(part.items, part.workers, labels, ordered, part.index, texts, subjects);
  }

  /**
   * Returns what is known of the items: from an export that has each one's text, from a sample
   * sheet, or from the file that the reader was given for them.
   */
  public Optional<ItemTable> texts() {
    return Optional.ofNullable(texts);
  }

  Votes withTexts(ItemTable table) {
    return new Votes(items, workers, labels, ordered, index, table.on(this), subjects);
  }

  /** Renames the items, which are given in their order. */
  Votes withSubjects(Map<String, Subject> byName) {
    Ids names = new Ids("item", byName.keySet());
    return new Votes(names, workers, labels, ordered, index, texts, byName);
  }

  Subject subject(String item) {
    return subjects.getOrDefault(item, new Subject(item, ""));
  }

  /** Tells whether any item has a target of its own. */
  boolean hasTargets() {
    return subjects.values().stream().anyMatch(subject -> !subject.target().isEmpty());
  }

  /** Returns the same votes in an order that does not depend on the order that they came in. */
  Votes sorted() {
    return new Votes(
        new Ids("item", items().stream().sorted(NaturalOrder::compare).toList()),
        new Ids("worker", workers().stream().sorted(NaturalOrder::compare).toList()),
        labels,
        ordered,
        index.sorted(items(), workers()),
        texts,
        subjects);
  }

  /** Names an item or a worker for a message. The workers are numbered after the items. */
  String describe(int number) {
    return number < index.items
        ? "item " + Texts.quote(items().get(number))
        : "worker " + Texts.quote(workers().get(number - index.items));
  }

  int workerNumber(String worker) {
    return workers.numberOf(worker);
  }

  VoteIndex index() {
    return index;
  }

  int itemNumber(String item) {
    return items.numberOf(item);
  }

  @Override
  public String toString() {
    return size() + " votes by " + index.workers + " workers on " + index.items + " items";
  }

  /**
   * Gathers votes. Labels that differ only in letter case, spacing or spelling are the same label.
   */
  public static final class Builder {
    private final Ids items = new Ids("item", List.of());
    private final Ids workers = new Ids("worker", List.of());
    private final VoteLabels labels;
    private final VoteStore store = new VoteStore();
    private boolean keepLast;

    private Builder(List<String> order) {
      labels = new VoteLabels(order);
    }

    /** Adds a vote. A worker's second vote on an item is refused by {@link #build}. */
    public Builder add(String item, String worker, String label) {
      if (Texts.isBlank(item) || Texts.isBlank(worker) || Texts.isBlank(label)) {
        throw new BadInputException("a vote's item, worker or label is empty; leave the vote out");
      }
      return add(item, worker, label, store.size() + 1);
    }

    Builder add(String item, String worker, String label, long row) {
      int number = labels.add(label);
      store.add(number(items, item), number(workers, worker), number, (int) row);
      return this;
    }

    private int number(Ids ids, String id) {
      int known = ids.names().size();
      int number = ids.add(id);
      if (number == known) {
        store.reserve(id);
      }
      return number;
    }

    /** Lets a worker's later vote on an item replace an earlier one, instead of refusing it. */
    public Builder keepLast(boolean keepLast) {
      this.keepLast = keepLast;
      return this;
    }

    /** Makes the set. It refuses an empty one, and a repeated vote without {@link #keepLast}. */
    public Votes build() {
      if (store.size() == 0) {
        throw new BadInputException("there are no votes; give at least one");
      }
      List<String> names = labels.names();
      List<String> sorted =
          labels
              .ranked()
              .orElseGet(() -> names.stream().sorted(String.CASE_INSENSITIVE_ORDER).toList());
      int[] place = names.stream().mapToInt(sorted::indexOf).toArray();
      BitSet kept = withoutRepeats();
      return new Votes(
          new Ids("item", items.names()),
          new Ids("worker", workers.names()),
          sorted,
          labels.ranked().isPresent(),
          new VoteIndex(
              items.names().size(),
              workers.names().size(),
              sorted.size(),
              field(kept.stream(), VoteStore.ITEM),
              field(kept.stream(), VoteStore.WORKER),
              VoteIndex.select(place, field(kept.stream(), VoteStore.LABEL))),
          null,
          Map.of());
    }

    private int[] field(IntStream votes, int field) {
      return votes.map(n -> store.get(n, field)).toArray();
    }

    /** Goes through the votes item by item, which needs far less memory than a set of all pairs. */
    private BitSet withoutRepeats() {
      int size = store.size();
      int[] item = field(IntStream.range(0, size), VoteStore.ITEM);
      int[] latest = new int[workers.names().size()];
      Arrays.fill(latest, -1);
      BitSet kept = new BitSet(size);
      kept.set(0, size);
      for (int n : VoteIndex.grouped(item, VoteIndex.starts(item, items.names().size()))) {
        int worker = store.get(n, VoteStore.WORKER);
        int earlier = latest[worker];
        if (earlier >= 0 && item[earlier] == item[n]) {
          if (!keepLast) {
            throw new BadInputException(
                "worker %s voted twice on item %s, in row %s and row %s; remove the repeated vote, or keep the last (option keepLast)"
                    .formatted(
                        Texts.quote(workers.names().get(worker)),
                        Texts.quote(items.names().get(item[n])),
                        store.get(earlier, VoteStore.ROW),
                        store.get(n, VoteStore.ROW)));
          }
          kept.clear(earlier);
        }
        latest[worker] = n;
      }
      return kept;
    }
  }
}
