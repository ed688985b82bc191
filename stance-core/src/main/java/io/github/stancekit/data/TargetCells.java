package io.github.stancekit.data;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.stancekit.BadInputException;
import io.github.stancekit.StanceObject;
import io.github.stancekit.internal.text.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads targets from cells: each one text, or a list of texts as JSON, Python or NumPy writes it.
 */
final class TargetCells {
  private static final List<String> COLUMNS = List.of("target", "topic", "claim", "frame", "text");

  private TargetCells() {}

  /** Reads a file of targets: a table with a column of them, or a list with one on each line. */
  static List<StanceObject> readAll(
      Path file, TableOptions options, StanceObject.@Nullable Type given) {
    Set<StanceObject> targets = new LinkedHashSet<>();
    try (Table table = Table.open(file, options.withPlainList(), COLUMNS.toArray(String[]::new))) {
      Optional<String> named = COLUMNS.stream().filter(table::has).findFirst();
      String column = named.orElse(table.columns().size() == 1 ? table.columns().get(0) : "target");
      table.require(column);
      StanceObject.Type type = given != null ? given : typeNamed(column).orElse(null);
      table.forEach(row -> targets.addAll(read(row, column, type)));
    }
    if (targets.isEmpty()) {
      throw new BadInputException(file + " lists no targets; give one on each line");
    }
    return List.copyOf(targets);
  }

  static List<StanceObject> read(Row row, String column, StanceObject.@Nullable Type given) {
    String cell = row.get(column);
    Optional<List<String>> list = items(cell, false);
    boolean nested = !row.isString(column) && (cell.startsWith("[") || cell.startsWith("{"));
    if (list.map(List::isEmpty).orElse(nested)) {
      throw row.error(
          "the "
              + column
              + " "
              + Texts.quote(cell)
              + " is not a text or a list of texts; make it one");
    }
    Optional<StanceObject.Type> type =
        Optional.ofNullable(given)
            .or(() -> row.find("target_type").flatMap(TargetCells::typeNamed));
    return row.explain(
        () ->
            list.orElse(List.of(cell)).stream()
                .map(text -> type.isPresent() ? type.get().of(text) : StanceObject.guess(text))
                .toList());
  }

  static Optional<StanceObject.Type> typeNamed(String word) {
    return Arrays.stream(StanceObject.Type.values())
        .filter(type -> type.name().equalsIgnoreCase(word))
        .findFirst();
  }

  /**
   * Returns a list's texts, and its whole numbers if those are wanted, unless it is no such list.
   */
  static Optional<List<String>> items(String cell, boolean numbers) {
    // NumPy prints an array with no commas.
    return !cell.startsWith("[")
        ? Optional.empty()
        : parse(cell, numbers)
            .or(() -> parse(cell.replaceAll("(['\"])\\s+(['\"])", "$1,$2"), numbers));
  }

  private static Optional<List<String>> parse(String cell, boolean numbers) {
    List<String> texts = new ArrayList<>();
    try (JsonParser parser = JsonFields.LENIENT.createParser(cell)) {
      parser.enable(JsonParser.Feature.ALLOW_SINGLE_QUOTES).nextToken();
      while (parser.nextToken() == JsonToken.VALUE_STRING
          || (numbers && parser.hasToken(JsonToken.VALUE_NUMBER_INT))) {
        texts.add(parser.getText());
      }
      boolean whole = parser.currentToken() == JsonToken.END_ARRAY && parser.nextToken() == null;
      return whole ? Optional.of(texts) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
