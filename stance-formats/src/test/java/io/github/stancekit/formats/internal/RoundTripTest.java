package io.github.stancekit.formats.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Topic;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.RowMapping;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableWriter;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.testing.Trickle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random tables of awkward cells, in every format, through a pipe in random pieces. */
class RoundTripTest {
  private static final List<String> COLUMNS = List.of("id", "text", "note");
  private static final String[] PIECES =
      "a~,~;~\t~\"~\"\"~\n~\r\n~\r~'~=~-~@~ ~|~{~[~#~\\~<&>~007~1e5~_x000D_~\u0001~\u00e9~\uD83D\uDE00~null~text"
          .split("~", -1);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "csv",
        "tsv",
        "jsonl",
        "xlsx",
        "parquet",
        "unquoted",
        "wrapped",
        "columns",
        "split"
      })
  void rowsInAreRowsOutAndRowsRejected(String format) throws IOException {
    for (int seed = 0; seed < 4; seed++) {
      Random random = new Random(seed);
      List<List<String>> rows = table(random, format.equals("unquoted"));
      byte[] bytes = write(format, rows);
      bytes = seed % 2 == 0 ? bytes : Trickle.gzip(bytes, 1000 + random.nextInt(50_000));
      List<List<String>> seen = new ArrayList<>();
      DatasetReader reader = DatasetReader.builder().target(Topic.of("t")).build();
      int refused = 0;
      try (Table table = reader.open(new Trickle(bytes, seed), "pipe")) {
        RowMapping mapping = reader.mapping(table);
        for (Row row : table) {
          try {
            seen.add(List.of(mapping.id(row), mapping.document(row).text(), row.text("note")));
          } catch (BadInputException e) {
            refused++;
            seen.add(COLUMNS.stream().map(row::text).toList());
          }
        }
      }
      assertThat(seen).as("seed %d", seed).isEqualTo(rows);
      assertThat(refused)
          .isPositive()
          .isEqualTo(rows.stream().filter(row -> row.get(1).isBlank()).count());
    }
  }

  /** The awkward cells start either at once or only past the first 256 KiB. */
  private static List<List<String>> table(Random random, boolean unquoted) {
    int plain = random.nextBoolean() ? 0 : 300;
    List<List<String>> rows = new ArrayList<>();
    for (int i = 0; i < 700; i++) {
      boolean filler = i < plain || i >= plain + 400;
      rows.add(
          filler
              ? List.of("0" + i, "word ".repeat(180), "x")
              : List.of("0" + i, cell(random, unquoted), cell(random, unquoted)));
    }
    return rows;
  }

  private static String cell(Random random, boolean unquoted) {
    String cell =
        random
            .ints(random.nextInt(7), 0, PIECES.length)
            .mapToObj(at -> PIECES[at])
            .collect(Collectors.joining());
    // With no quoting a cell holds no break, and a leading apostrophe is a spreadsheet's escape.
    return unquoted ? cell.replaceAll("[\t\r\n]", "").replaceFirst("^'+", "") : cell;
  }

  private byte[] write(String format, List<List<String>> rows) throws IOException {
    List<Map<String, String>> objects = new ArrayList<>();
    Map<String, Map<Integer, String>> columns = new LinkedHashMap<>();
    for (List<String> row : rows) {
      Map<String, String> object = new LinkedHashMap<>();
      for (int i = 0; i < COLUMNS.size(); i++) {
        object.put(COLUMNS.get(i), row.get(i));
        columns
            .computeIfAbsent(COLUMNS.get(i), k -> new LinkedHashMap<>())
            .put(objects.size(), row.get(i));
      }
      objects.add(object);
    }
    String text =
        switch (format) {
          case "unquoted" ->
              rows.stream()
                  .map(row -> String.join("\t", row))
                  .collect(Collectors.joining("\n", "id\ttext\tnote\n", "\n"));
          case "wrapped" -> Json.write(Map.of("data", objects));
          case "columns" -> Json.write(columns);
          case "split" -> Json.write(Map.of("columns", COLUMNS, "data", rows));
          default -> null;
        };
    if (text != null) {
      return text.getBytes(UTF_8);
    }
    Path file = folder.resolve("t." + format);
    TableWriter.write(file, COLUMNS, table -> rows.forEach(table::row));
    return Files.readAllBytes(file);
  }
}
