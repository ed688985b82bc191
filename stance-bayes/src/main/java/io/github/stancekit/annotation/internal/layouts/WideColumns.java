package io.github.stancekit.annotation.internal.layouts;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.github.stancekit.BadInputException;
import io.github.stancekit.annotation.internal.votes.VoteLabels;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.cells.Categories;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.english.ScaleWords;
import io.github.stancekit.internal.english.Terms;
import io.github.stancekit.internal.text.Texts;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the workers' columns in a wide file, and refuses a guess that the cells contradict. */
final class WideColumns {
  private static final Logger LOG = LoggerFactory.getLogger(WideColumns.class);
  private static final Pattern WORKER_LIKE =
      Pattern.compile("(worker|annotator|rater|coder|judge).+");
  private static final Set<String> NEVER_WORKERS =
      Set.of(
          "",
          "id",
          "text",
          "sentence",
          "title",
          "target",
          "targettype",
          "split",
          "label",
          "gold",
          "round",
          "batch",
          "notes",
          "note",
          "remarks",
          "comment",
          "comments",
          "source",
          "url",
          "date",
          "topic",
          "claim",
          "context",
          "inclusion",
          "draw",
          "file");

  /** Words in a column's name that say that it holds something other than a person's votes. */
  private static final Pattern NO_VOTES =
      Pattern.compile(
          "conf(idence)?|certainty|sure|difficulty|seconds|secs|duration|time|final|majority|consensus"
              + "|adjudicat.*|resol(ved|ution)|reconciled|agree(d|ment)|truth|true|gold|correct"
              + "|pred(ict.*)?|mean|average|avg|median|mode|total|sum");

  /** A name's first part, and its last word. */
  private static final Pattern PARTS =
      Pattern.compile("(.*[\\p{L}\\d])[^\\p{L}\\d]+([\\p{L}\\d]+)\\W*");

  private static final int FEW = 2;
  private static final String CURE =
      "; name the column of items (option itemColumn), list the workers' (option workerColumns) or, if each"
          + " row is one vote, name the worker and label columns (option workerColumn, option labelColumn)"
          + "; if each row is one worker, list the items' columns (option itemColumns)";

  private final Table table;
  private final @Nullable String itemColumn;
  private final List<String> chosen;
  private final List<String> coders;
  private final boolean prefixed;
  private final Map<String, Set<String>> labelsByColumn = new LinkedHashMap<>();
  private final Multiset<String> votesByColumn = HashMultiset.create();
  private List<String> header = List.of();
  private List<String> workers = List.of();

  /** Without a column of items, the rows are numbered. Any {@code coders} limit the guess. */
  WideColumns(Table table, @Nullable String itemColumn, List<String> chosen, List<String> coders) {
    this.table = table;
    this.coders = coders;
    this.itemColumn = itemColumn;
    this.chosen = chosen;
    table.require(chosen.toArray(String[]::new));
    prefixed = hasWorkers(table);
    if (chosen.isEmpty() && guess(table.columns()).size() < 2) {
      table.require("worker");
    }
  }

  static boolean hasWorkers(Table table) {
    return table.columns().stream().filter(WideColumns::isWorkerLike).count() >= 2;
  }

  /** Finds the columns of a sample sheet that hold mostly labels. It may have any others. */
  static List<String> coders(Table table, List<Row> sheet, Ballots ballots) {
    return Cells.unique(table.columns()).stream()
        .filter(
            column -> {
              List<String> cells =
                  sheet.stream().flatMap(row -> Cells.value(row, column).stream()).toList();
              long labels =
                  cells.stream()
                      .filter(c -> ScaleWords.of(c).isPresent() || ballots.isListed(c))
                      .count();
              return 2 * labels > cells.size();
            })
        .toList();
  }

  /** The workers' columns in a row. In JSON Lines, each row names its own. */
  List<String> of(Row row) {
    if (!row.columns().equals(header)) {
      header = row.columns();
      workers = chosen.isEmpty() ? guess(header) : chosen;
    }
    return workers;
  }

  private List<String> guess(List<String> columns) {
    return columns.stream()
        .filter(name -> itemColumn == null || !Texts.key(name).equals(Texts.key(itemColumn)))
        .filter(name -> prefixed ? isWorkerLike(name) : !NEVER_WORKERS.contains(Texts.key(name)))
        .filter(name -> prefixed || coders.isEmpty() || coders.contains(name))
        .map(Texts::strip)
        .toList();
  }

  private static boolean isWorkerLike(String column) {
    return WORKER_LIKE.matcher(Texts.key(column)).matches();
  }

  void check(Row row, String column, String label) {
    Set<String> labels = labelsByColumn.computeIfAbsent(column, name -> new HashSet<>());
    votesByColumn.add(column);
    if (chosen.isEmpty() && labels.add(label) && labels.size() > Categories.LIMIT / 2) {
      throw row.error(
          "the column " + Texts.quote(column) + " has too many different values for votes" + CURE);
    }
  }

  /**
   * A column that shares no label with any other, and is not of stance words, is something else. So
   * is a first column that numbers the rows.
   */
  void finish() {
    if (!chosen.isEmpty()) {
      return;
    }
    refuseDoubts(List.copyOf(labelsByColumn.keySet()));
    Multiset<String> columnsWithLabel =
        labelsByColumn.values().stream()
            .flatMap(labels -> labels.stream().map(Cells::key).distinct())
            .collect(Collectors.toCollection(HashMultiset::create));
    labelsByColumn.forEach(
        (column, labels) -> {
          long own = labels.stream().filter(l -> columnsWithLabel.count(Cells.key(l)) < 2).count();
          int votes = votesByColumn.count(column);
          boolean alone =
              own == labels.size()
                  && !labels.stream().allMatch(l -> isPlausible(l, votes <= FEW, columnsWithLabel));
          boolean ids =
              itemColumn == null
                  && column.equals(header.get(0))
                  && labels.size() == votes
                  && own > FEW;
          if (alone || ids) {
            throw new BadInputException(
                table.source()
                    + ": there is no column \"worker\", and the column "
                    + Texts.quote(column)
                    + " does not look like one worker's votes"
                    + CURE);
          }
        });
    LOG.info(
        "{}: read as wide, {}with {} workers: {}",
        table.source(),
        itemColumn == null ? "the rows numbered from 1, " : "",
        labelsByColumn.size(),
        Cells.some(List.copyOf(labelsByColumn.keySet())));
  }

  /**
   * A confidence or a settled label has the values of a vote, so only its name gives it away: by a
   * word in it, by adding to another column's name, or by giving each worker several columns.
   */
  private void refuseDoubts(List<String> columns) {
    Set<String> names = Set.copyOf(columns);
    Map<String, Set<String>> endings = new HashMap<>();
    for (String column : columns) {
      List<String> words =
          Terms.words(column.replaceAll("(?<=[\\p{Ll}\\d])(?=\\p{Lu}\\p{Ll})", " "));
      // A word that all the columns share names their question.
      boolean doubtful =
          words.stream()
              .filter(NO_VOTES.asMatchPredicate())
              .anyMatch(word -> !columns.stream().allMatch(c -> Texts.key(c).contains(word)));
      Matcher parts = PARTS.matcher(column);
      if (parts.matches()) {
        doubtful |= names.contains(parts.group(1)) && parts.group(2).matches("\\p{L}{2,}");
        endings.computeIfAbsent(parts.group(1), head -> new HashSet<>()).add(parts.group(2));
      }
      if (doubtful) {
        throw unclear(columns);
      }
    }
    List<Set<String>> several = endings.values().stream().filter(set -> set.size() > 1).toList();
    if (Set.copyOf(several).size() < several.size()) {
      throw unclear(columns);
    }
  }

  private BadInputException unclear(List<String> columns) {
    return new BadInputException(
        table.source()
            + ": it is not clear which of the columns "
            + Cells.some(columns)
            + " are workers' votes; list those that are (option workerColumns)");
  }

  /** With a vote or two, a worker may well be alone in giving a number among numbers. */
  private static boolean isPlausible(String label, boolean few, Multiset<String> all) {
    return ScaleWords.of(label).isPresent()
        || VoteLabels.isBlankAmongNumbers(label)
        || (few
            && all.stream()
                .allMatch(key -> VoteLabels.isNumber(key) || VoteLabels.isBlankAmongNumbers(key)))
        || all.stream().allMatch(key -> Cells.yesOrNo(key).isPresent());
  }
}
