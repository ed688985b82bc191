package io.github.stancekit.bench.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.Document;
import io.github.stancekit.StanceObject;
import io.github.stancekit.internal.english.LabelWord;
import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The rows that were written for this project, all model-labelled. Each line of a file is a text,
 * with its targets listed under their labels.
 */
final class WrittenRows {
  /** Neighbouring lines often share a story, so lines are held out in runs of this many. */
  private static final int RUN = 6;

  private static final int HELD_OUT_EVERY = 12;

  private WrittenRows() {}

  static List<MixRow> read(String name, boolean heldOut) {
    List<String> lines = lines(name + ".jsonl");
    List<MixRow> rows = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      if ((i / RUN % HELD_OUT_EVERY == 0) == heldOut) {
        addPairs(Json.parse(lines.get(i), name), rows);
      }
    }
    return rows;
  }

  private static void addPairs(JsonNode line, List<MixRow> rows) {
    Document document =
        Document.of(line.path("title").asText(), line.path("text").asText())
            .withContext(line.path("context").asText());
    for (String label : List.of("favor", "against", "discuss", "unrelated")) {
      for (JsonNode target : line.path(label)) {
        rows.add(
            new MixRow(
                document, StanceObject.guess(target.asText()), LabelWord.of(label).orElseThrow()));
      }
    }
  }

  /** Returns the stock phrases of one kind, such as bare agreement. */
  static List<String> phrases(String kind) {
    List<String> phrases = new ArrayList<>();
    Json.parse(String.join("\n", lines("phrases.json")), "phrases.json")
        .path(kind)
        .forEach(phrase -> phrases.add(phrase.asText()));
    return phrases;
  }

  private static List<String> lines(String file) {
    try (InputStream in = Objects.requireNonNull(WrittenRows.class.getResourceAsStream(file))) {
      return new String(in.readAllBytes(), UTF_8).lines().filter(line -> !line.isBlank()).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
