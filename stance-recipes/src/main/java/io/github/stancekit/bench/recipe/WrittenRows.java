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

  private static final double DOUBT = 0.25;

  private WrittenRows() {}

  static List<MixRow> read(String name, boolean heldOut) {
    List<String> lines = lines(name + ".jsonl");
    List<MixRow> rows = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      if ((i / RUN % HELD_OUT_EVERY == 0) == heldOut) {
        JsonNode line = Json.parse(lines.get(i), name);
        Document document =
            Document.of(line.path("title").asText(), line.path("text").asText())
                .withContext(line.path("context").asText());
        rows.addAll(pairs(document, line));
      }
    }
    return rows;
  }

  /** Pairs a text with the targets of a line. A side that is only likely shares its weight. */
  static List<MixRow> pairs(Document document, JsonNode line) {
    List<MixRow> rows = new ArrayList<>();
    for (String key :
        List.of("favor", "against", "discuss", "unrelated", "likely_favor", "likely_against")) {
      LabelWord label = LabelWord.of(key.replace("likely_", "")).orElseThrow();
      double doubt = key.startsWith("likely_") ? DOUBT : 0;
      for (JsonNode target : line.path(key)) {
        rows.add(new MixRow(document, StanceObject.guess(target.asText()), label, 1, doubt));
      }
    }
    return rows;
  }

  /** Returns the stock phrases of one kind, such as bare agreement. */
  static List<String> phrases(String kind) {
    List<String> phrases = new ArrayList<>();
    Json.parse(String.join("\n", lines("phrases.json")), "phrases.json")
        .path(kind)
        .forEach(phrase -> phrases.add(phrase.asText()));
    return phrases;
  }

  static List<String> lines(String file) {
    try (InputStream in = Objects.requireNonNull(WrittenRows.class.getResourceAsStream(file))) {
      return new String(in.readAllBytes(), UTF_8).lines().filter(line -> !line.isBlank()).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
