package io.github.stancekit.prevalence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Polarity;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.files.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Reads a row's prediction: a JSON object of probabilities, a probability column for each label, or
 * just the label.
 */
final class PredictionCells {
  private static final Pattern PREFIX = Pattern.compile("(?i)^(p|prob|probability)[_ .]");
  private static final String JSON = "probabilities";

  private final String labelColumn;
  private final boolean labelled;
  private final boolean json;
  private final Map<String, String> labelByColumn;

  /** With {@code wordsOnly}, probabilities are ignored: they may be another model's. */
  PredictionCells(Table table, String labelColumn, boolean wordsOnly) {
    this.labelColumn = labelColumn;
    labelled = table.has(labelColumn);
    json = !wordsOnly && table.has(JSON);
    labelByColumn = wordsOnly ? Map.of() : labelColumns(table);
    if (!json && labelByColumn.isEmpty()) {
      table.require(labelColumn);
    }
  }

  /** Refuses a table that has only labels. */
  static PredictionCells withProbabilities(Table table) {
    if (!table.has(JSON) && labelColumns(table).isEmpty()) {
      throw new BadInputException(
          table.source()
              + " has no probabilities, so nothing says which rows are uncertain; draw from the output of predict");
    }
    return new PredictionCells(table, "label", false);
  }

  /** One such name alone, say "comment", is just a column. */
  private static Map<String, String> labelColumns(Table table) {
    Map<String, String> labelByColumn = new LinkedHashMap<>();
    for (String column : table.columns()) {
      String label = PREFIX.matcher(column).replaceFirst("");
      if (Polarity.ofWord(label).isPresent()) {
        labelByColumn.put(column, label);
      }
    }
    return labelByColumn.size() < 2 ? Map.of() : labelByColumn;
  }

  /** Returns nothing for a row that the model gave no answer for. */
  Optional<Observation> read(Row row) {
    Optional<String> word = Cells.value(row, labelColumn);
    if (word.isEmpty() && labelled) {
      return Optional.empty();
    }
    Map<String, Double> weights = new LinkedHashMap<>();
    if (json) {
      row.explain(() -> Json.parse(row.find(JSON).orElse("{}"), "the probabilities"))
          .properties()
          .forEach(field -> weights.put(field.getKey(), field.getValue().asDouble(Double.NaN)));
    } else if (labelByColumn.keySet().stream().anyMatch(column -> row.find(column).isPresent())) {
      labelByColumn.forEach((column, label) -> weights.put(label, row.number(column)));
    }
    if (word.isPresent()
        && !weights.containsKey(word.get())
        && weights.keySet().stream().map(Cells::key).noneMatch(Cells.key(word.get())::equals)) {
      weights.clear();
      weights.put(word.get(), 1.0);
    }
    return weights.isEmpty()
        ? Optional.empty()
        : Optional.of(row.explain(() -> Observation.of(weights)));
  }
}
