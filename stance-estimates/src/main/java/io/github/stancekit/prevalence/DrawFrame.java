package io.github.stancekit.prevalence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.estimation.CorpusRow;
import io.github.stancekit.internal.estimation.DrawCode;
import io.github.stancekit.internal.estimation.ExcludedRows;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.prevalence.Allocation.Unit;
import io.github.stancekit.timeline.TimeStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a sample is drawn from: a corpus's rows or clusters, less those that are kept out. */
final class DrawFrame {
  private final long seed;
  private final Optional<String> cluster;
  private final int round;
  private final Map<String, List<Unit>> groups = new TreeMap<>();

  /** Each row's unit, in the order of the file, or null if it is kept out. */
  private final List<@Nullable Unit> unitOfRow = new ArrayList<>();

  /** Reads the table to its end. */
  DrawFrame(
      Table table,
      ReadSettings settings,
      List<String> strataColumns,
      boolean uncertain,
      long seed,
      ExcludedRows earlier) {
    this.seed = seed;
    cluster = settings.clusterColumn(table);
    Function<Row, CorpusRow> identify = settings.corpusRows(table);
    PredictionCells answers = uncertain ? PredictionCells.withProbabilities(table) : null;
    RowDates dates = new RowDates(settings);
    String dateColumn = settings.dateColumn(table);
    TimeStep period = settings.period();
    Map<Long, Unit> units = new LinkedHashMap<>();
    Set<Long> clusteredRows = new HashSet<>();
    Map<String, String> names = new HashMap<>();
    for (Row row : table) {
      CorpusRow known = identify.apply(row);
      Observation answer = answers == null ? null : answers.read(row).orElse(null);
      if (earlier.excludes(known) || (uncertain && answer == null)) {
        unitOfRow.add(null);
        continue;
      }
      String group = names.computeIfAbsent(group(row, strataColumns), name -> name);
      long rowKey = hash(known.id() + "\0" + Texts.key(known.target()));
      // No one asked for whole documents, so strata may cut across them.
      String part = settings.named("cluster") == null ? "\0" + group : "";
      long key = cluster.map(column -> hash(row.get(column) + part)).orElse(rowKey);
      Unit unit = units.computeIfAbsent(key, k -> new Unit(k, group));
      if (cluster.isPresent() ? !clusteredRows.add(rowKey) : unit.rows > 0) {
        throw row.error(
            "an earlier row has the id "
                + Texts.quote(known.id())
                + " too, so a label would fit both; name a column of unique ids (option idColumn)");
      }
      if (!unit.group.equals(group)) {
        throw row.error(
            "the rows of this cluster differ in "
                + String.join(" or ", strataColumns)
                + "; stratify by a column that a whole cluster shares");
      }
      if (period != null && unit.rows == 0) {
        dates.add(row, dateColumn);
      }
      unit.rows++;
      unitOfRow.add(unit);
      if (answer != null) {
        unit.add(answer, names.computeIfAbsent(answer.topLabel(), name -> name));
      }
    }
    round = earlier.nextRound();
    if (units.isEmpty()) {
      throw new BadInputException(
          table.source()
              + (unitOfRow.isEmpty()
                  ? " has no rows to draw from; give some"
                  : " has no rows left to draw from, as all are excluded, trained on or unanswered"));
    }
    IntFunction<String> periods = dates.periods();
    int n = 0;
    for (Unit unit : units.values()) {
      // An earlier round took the lowest keys of its own strata, so the rest are in no random
      // order.
      unit.key =
          round == 0 ? unit.key : hash("round " + round + " of " + units.size() + " " + unit.key);
      String name = period == null ? unit.group : unit.group + " " + periods.apply(n++);
      groups.computeIfAbsent(name, key -> new ArrayList<>()).add(unit);
    }
  }

  private long hash(String name) {
    return DrawCode.hash(seed + " " + name, 60);
  }

  private static String group(Row row, List<String> columns) {
    return columns.stream()
        .map(column -> row.find(column).orElse("").toLowerCase(Locale.ROOT))
        .collect(Collectors.joining("\0"));
  }

  /** Returns the units of each value of the strata's columns, in alphabetical order. */
  List<List<Unit>> groups() {
    return List.copyOf(groups.values());
  }

  Optional<Unit> unitOf(int row) {
    return Optional.ofNullable(row < unitOfRow.size() ? unitOfRow.get(row) : null);
  }

  boolean isClustered() {
    return cluster.isPresent();
  }

  int round() {
    return round;
  }

  int rows() {
    return groups.values().stream().flatMap(List::stream).mapToInt(unit -> unit.rows).sum();
  }
}
