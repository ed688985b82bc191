package io.github.stancekit.annotation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.BadInputException;
import io.github.stancekit.annotation.internal.layouts.Ballots;
import io.github.stancekit.annotation.internal.layouts.VoteLayout;
import io.github.stancekit.annotation.internal.votes.Subjects;
import io.github.stancekit.annotation.internal.votes.VoteLabels;
import io.github.stancekit.annotation.internal.votes.VoteTimes;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableOptions;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.text.Texts;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gathers the ballots of one table into {@link Votes}, and logs what was left out. */
final class BallotBox implements Ballots {
  private static final Logger LOG = LoggerFactory.getLogger(VotesReader.class);

  /** What the field that holds an item's text tends to be called. */
  private static final List<String> TEXT =
      List.of("text", "sentence", "tweet", "post", "content", "body", "comment", "statement");

  private final String source;
  private final List<String> order;
  private final Votes.Builder votes;
  private final boolean wantsVotes;
  private final Map<String, Long> leftOut = new LinkedHashMap<>();
  private final Set<String> described = new HashSet<>();
  private final ByteArrayOutputStream items = new ByteArrayOutputStream();
  private final @Nullable Subjects subjects;

  /** When each worker last voted on each item; null unless a later vote replaces an earlier one. */
  private final @Nullable Map<List<String>, double[]> times;

  /** The first spelling of each id, as one file may have 7 where another has 7.0. */
  private final Map<String, String> itemSpellings = new HashMap<>();

  private final Map<String, String> workerSpellings = new HashMap<>();

  private String layout = "";
  private long gaps;

  /** Without {@code wantsVotes}, only the items are read. */
  BallotBox(
      String source, List<String> order, boolean keepLast, boolean wantsVotes, boolean byTarget) {
    subjects = byTarget ? new Subjects() : null;
    times = keepLast ? new HashMap<>() : null;
    this.source = source;
    this.order = order;
    this.wantsVotes = wantsVotes;
    votes = Votes.builder(order).keepLast(keepLast);
  }

  @Override
  public boolean wantsVotes() {
    return wantsVotes;
  }

  @Override
  public void recognise(String description) {
    layout = description;
  }

  @Override
  public void leaveOut(String what) {
    leftOut.merge(what, 1L, Long::sum);
  }

  @Override
  public boolean isVote(String cell) {
    // A broken formula is no gap that someone left, so it is taken in and refused.
    boolean broken = cell.startsWith("#") && !cell.equalsIgnoreCase("#N/A");
    return !cell.isEmpty() && (!Cells.meansMissing(cell) || broken || isListed(cell));
  }

  @Override
  public boolean isListed(String cell) {
    return order.stream().anyMatch(cell::equalsIgnoreCase);
  }

  @Override
  public void add(Row row, Supplier<String> item, Supplier<String> worker, String cell) {
    String label = Texts.strip(cell);
    if (!isVote(label)) {
      gaps++;
    } else if (wantsVotes) {
      row.explain(
          () ->
              cast(
                  row,
                  first(itemSpellings, item.get()),
                  first(workerSpellings, worker.get()),
                  label));
    }
  }

  private static String first(Map<String, String> spellings, String id) {
    return spellings.computeIfAbsent(Texts.idKey(id), key -> id);
  }

  private Votes.Builder cast(Row row, String id, String worker, String label) {
    String item = subjects == null ? id : subjects.name(id, VoteLayout.target(row));
    if (times != null) {
      double[] time = VoteTimes.of(row::text);
      double[] latest = times.getOrDefault(List.of(item, worker), time);
      if (Arrays.compare(time, latest) < 0) {
        return votes;
      } else if (Arrays.stream(time).anyMatch(number -> number != 0)) {
        times.put(List.of(item, worker), time);
      }
    }
    return votes.add(item, worker, label, row.index());
  }

  @Override
  public void describe(String item, Supplier<Map<String, String>> source) {
    if (!described.add(item)) {
      return;
    }
    Map<String, String> fields = new LinkedHashMap<>(Map.of("item", item));
    Map<String, String> byKey = new HashMap<>(fields);
    source
        .get()
        .forEach(
            (name, value) -> {
              if (byKey.putIfAbsent(Texts.key(name), value) == null) {
                fields.put(name, value);
              }
            });
    TEXT.stream()
        .filter(byKey::containsKey)
        .findFirst()
        .filter(name -> !name.equals("text"))
        .ifPresent(name -> fields.put("text", byKey.get(name)));
    items.writeBytes((Json.write(fields) + "\n").getBytes(UTF_8));
  }

  Optional<ItemTable> items(@Nullable String textColumn) {
    if (described.isEmpty()) {
      return Optional.empty();
    }
    try (Table table =
        Table.open(
            new ByteArrayInputStream(items.toByteArray()),
            source,
            TableOptions.defaults(),
            "item")) {
      return Optional.of(new ItemTable(table, "item", textColumn));
    }
  }

  Votes finish() {
    Votes all;
    try {
      all = withoutBlanksAmongNumbers(votes.build());
      all = subjects == null ? all : all.withSubjects(subjects.rename(all.items()));
    } catch (BadInputException e) {
      throw new BadInputException(
          source + ": " + e.getMessage() + (leftOut.isEmpty() ? "" : " (" + omissions() + ")"), e);
    }
    if (!layout.isEmpty()) {
      LOG.info("{}: read as {}: {}", source, layout, all);
    }
    if (!leftOut.isEmpty()) {
      LOG.warn("{}: {}", source, omissions());
    }
    if (gaps > 0) {
      LOG.warn("{}: labels that are empty or NA count as no vote: {}", source, gaps);
    }
    int[] totals = all.index().totals();
    for (int k = 0; k < totals.length && order.isEmpty(); k++) {
      if (totals[k] <= 2 && totals[k] * 50 < all.size()) {
        LOG.warn(
            "{}: only {} of the votes say {}; is it a slip? List the labels (option order) to refuse it",
            source,
            totals[k],
            Texts.quote(all.labels().get(k)));
      }
    }
    return all;
  }

  /** Adds the items' texts, if each has one. */
  static Votes withTexts(Votes votes, ItemTable items, String source) {
    ItemTable texts = items.on(votes);
    List<String> ids = votes.items();
    List<String> bare = ids.stream().filter(id -> !texts.hasText(id)).toList();
    if (!bare.isEmpty() && bare.size() < ids.size()) {
      LOG.warn(
          "{}: the texts are left out, as these items have none: {}", source, Cells.some(bare));
    }
    return bare.isEmpty() ? votes.withTexts(texts) : votes;
  }

  private String omissions() {
    return leftOut.entrySet().stream()
        .map(entry -> entry.getValue() + " " + entry.getKey())
        .collect(Collectors.joining(", ", "left out ", ""));
  }

  private Votes withoutBlanksAmongNumbers(Votes all) {
    Set<String> blanks =
        all.labels().stream().filter(VoteLabels::isBlankAmongNumbers).collect(Collectors.toSet());
    long numbers = all.labels().stream().filter(VoteLabels::isNumber).count();
    if (!order.isEmpty()
        || blanks.isEmpty()
        || numbers == 0
        || blanks.size() + numbers < all.labels().size()) {
      return all;
    }
    Votes.Builder kept = Votes.builder();
    all.stream()
        .forEach(
            vote -> {
              if (blanks.contains(vote.label())) {
                leaveOut("cells that say " + Texts.quote(vote.label()) + " among numbers");
              } else {
                kept.add(vote.item(), vote.worker(), vote.label());
              }
            });
    return kept.build();
  }
}
