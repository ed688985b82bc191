package io.github.stancekit.bench.recipe;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.Document;
import io.github.stancekit.data.Row;
import io.github.stancekit.internal.files.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Real texts of the training splits, with model-written targets and model-labelled sides. The
 * public sets have few targets for a text, and nearly always one that it names.
 *
 * <p>A line holds no text. It gives a set, the id of a row, and perhaps a span of that row's text
 * or the column of the post that it answers. Its targets are listed as in {@link WrittenRows}.
 */
final class Relabelled {
  private Relabelled() {}

  /** Reads {@code english} or {@code open}, keeping the rows of some sets. */
  static List<MixRow> read(String name, Predicate<String> sets) {
    Map<String, Map<String, Row>> bySet = new HashMap<>();
    List<MixRow> rows = new ArrayList<>();
    for (String text : WrittenRows.lines("relabelled/" + name + ".jsonl")) {
      JsonNode line = Json.parse(text, name);
      String set = line.path("set").asText();
      if (sets.test(set)) {
        Row row = bySet.computeIfAbsent(set, Relabelled::byId).get(line.path("id").asText());
        rows.addAll(WrittenRows.pairs(document(line, Objects.requireNonNull(row, text)), line));
      }
    }
    return rows;
  }

  private static Document document(JsonNode line, Row row) {
    String text = row.text("text");
    JsonNode span = line.path("span");
    return Document.of(
            span.isEmpty() ? text : text.substring(span.get(0).asInt(), span.get(1).asInt()))
        .withContext(line.has("parent") ? row.get(line.path("parent").asText()) : "");
  }

  private static Map<String, Row> byId(String set) {
    String file =
        switch (set) {
          case "tweeteval" -> "train.jsonl";
          case "fnc1" -> "bodies_train.jsonl.gz";
          default -> "train.jsonl.gz";
        };
    return PublicSets.table(set + "/" + file).stream()
        .collect(Collectors.toMap(row -> row.get("id"), row -> row));
  }
}
