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
import io.github.stancekit.internal.text.Texts;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
          "claim");
  private static final int FEW = 2;
  private static final String CURE =
      "; name the column of items (option itemColumn), list the workers' (option workerColumns) or, if each"
          + " row is one vote, name the worker and label columns (option workerColumn, option labelColumn)"
          + "; if each row is one worker, list the items' columns (option itemColumns)";

  private final Table table;
  private final @Nullable String itemColumn;
  private final List<String> chosen;
  private final boolean prefixed;
  private final Map<String, Set<String>> labelsByColumn = new LinkedHashMap<>();
  private final Multiset<String> votesByColumn = HashMultiset.create();
  private List<String> header = List.of();
  private List<String> workers = List.of();

  /** Without a column of items, the rows are numbered. */
  WideColumns(Table table, @Nullable String itemColumn, List<String> chosen) {
    this.table = table;
    this.itemColumn = itemColumn;
    this.chosen = chosen;
    table.require(chosen.toArray(String[]::new));
    prefixed = table.columns().stream().filter(WideColumns::isWorkerLike).count() >= 2;
    if (chosen.isEmpty() && guess(table.columns()).size() < 2) {
      table.require("worker");
    }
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
