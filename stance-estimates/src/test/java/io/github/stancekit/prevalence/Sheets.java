package io.github.stancekit.prevalence;

import io.github.stancekit.data.ResultTable;
import io.github.stancekit.data.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Tables as lists of maps, which a test edits as a labeller would. */
final class Sheets {
  private Sheets() {}

  static Path resource(String name) {
    try {
      return Path.of(Sheets.class.getResource("/" + name).toURI());
    } catch (URISyntaxException e) {
      throw new AssertionError(e);
    }
  }

  static List<Map<String, String>> rows(Path file) {
    List<Map<String, String>> rows = new ArrayList<>();
    try (Table table = Table.open(file)) {
      table.forEach(row -> rows.add(row(row.columns(), row.cells())));
    }
    return rows;
  }

  static List<Map<String, String>> rows(ResultTable table) {
    return new ArrayList<>(table.rows().map(cells -> row(table.columns(), cells)).toList());
  }

  private static Map<String, String> row(List<String> columns, List<?> cells) {
    Map<String, String> row = new LinkedHashMap<>();
    IntStream.range(0, columns.size()).forEach(c -> row.put(columns.get(c), "" + cells.get(c)));
    return row;
  }

  static List<Map<String, String>> edited(
      List<Map<String, String>> rows, Consumer<Map<String, String>> edit) {
    List<Map<String, String>> copy = new ArrayList<>();
    rows.forEach(row -> copy.add(new LinkedHashMap<>(row)));
    copy.forEach(edit);
    return copy;
  }

  static Path write(Path folder, List<Map<String, String>> rows) {
    List<String> lines = new ArrayList<>(List.of(String.join("\t", rows.get(0).keySet())));
    rows.forEach(row -> lines.add(String.join("\t", row.values())));
    try {
      return Files.write(Files.createTempFile(folder, "rows", ".tsv"), lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Share favor(Prevalence prevalence) {
    return prevalence.share("all", "favor").orElseThrow();
  }

  static double width(Share share) {
    return share.interval().upper() - share.interval().lower();
  }
}
