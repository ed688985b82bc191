package io.github.stancekit.annotation;

import io.github.stancekit.BadInputException;
import io.github.stancekit.annotation.internal.fitting.Design;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableOptions;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.cells.Lists;
import io.github.stancekit.internal.text.Texts;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file of covariates, whose types are judged from the workers that have votes. */
final class WorkerTable implements Covariates.Source {
  private final String source;
  private final List<String> names;
  private final Map<String, Row> rows = new HashMap<>();

  WorkerTable(Path file, TableOptions options, @Nullable String workerColumn, List<String> names) {
    this.names = names;
    String[] expected = Cells.expected(Stream.concat(Stream.of(workerColumn), names.stream()));
    try (Table table = Table.open(file, options, expected)) {
      source = table.source();
      String id =
          Cells.column(
              table, workerColumn, Lists.concat(Cells.WORKER, List.of("ResponseId", "id")));
      table.require(names.toArray(String[]::new));
      for (Row row : table) {
        Row first = rows.putIfAbsent(row.get(id), row);
        for (String name : names) {
          if (first != null && !first.find(name).equals(row.find(name))) {
            throw row.error(
                "worker %s has another %s in row %s; keep one row for each worker"
                    .formatted(Texts.quote(row.get(id)), name, first.index()));
          }
        }
      }
    }
  }

  @Override
  public boolean isComplete(String worker) {
    Row row = rows.get(worker);
    return row != null && names.stream().allMatch(name -> Cells.value(row, name).isPresent());
  }

  @Override
  public List<Design.Column> columns(List<String> workers, Map<String, String> baselines) {
    List<String> absent = workers.stream().filter(worker -> !rows.containsKey(worker)).toList();
    if (!absent.isEmpty()) {
      throw new BadInputException(
          source
              + ": worker "
              + Texts.quote(absent.get(0))
              + " has votes but is missing from this file"
              + (absent.size() > 1 ? ", as are " + (absent.size() - 1) + " more" : "")
              + "; add a row, with the id spelled as in the votes, or leave out those votes"
              + " (option skipMissing)");
    }
    List<Row> voters = workers.stream().map(rows::get).toList();
    return names.stream()
        .flatMap(name -> columns(name, voters, baselines.get(name)).stream())
        .toList();
  }

  private static List<Design.Column> columns(
      String name, List<Row> voters, @Nullable String baseline) {
    List<String> cells = voters.stream().map(row -> cell(row, name)).toList();
    List<Boolean> flags = cells.stream().flatMap(cell -> Cells.yesOrNo(cell).stream()).toList();
    if (baseline == null && flags.size() == cells.size()) {
      return List.of(
          Design.numeric(name, flags.stream().mapToDouble(yes -> yes ? 1 : 0).toArray()));
    }
    // A few words among numbers are slips to report, not the levels of a category.
    long numbers = cells.stream().filter(Cells::looksNumeric).count();
    if (baseline == null && 2 * numbers > cells.size()) {
      return List.of(
          Design.numeric(name, voters.stream().mapToDouble(row -> number(row, name)).toArray()));
    }
    return Design.categorical(name, cells, baseline);
  }

  private static String cell(Row row, String name) {
    return Cells.value(row, name)
        .orElseThrow(
            () ->
                row.error(
                    "the "
                        + name
                        + " is missing; fill it in (a category may say \"unknown\"), or leave out"
                        + " such workers' votes (option skipMissing)"));
  }

  private static double number(Row row, String name) {
    if (!Cells.looksNumeric(row.get(name))) {
      throw row.error(
          "the "
              + name
              + " "
              + Texts.quote(row.get(name))
              + " is not a number, as most others are; correct it, or make the column a category"
              + " by giving it a baseline (option baseline)");
    }
    return row.number(name);
  }
}
