package io.github.stancekit.data;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.Document;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Span;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.passages.Places;
import io.github.stancekit.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads a row's {@code evidence} cell. */
final class GoldEvidence {
  private static final Pattern JSON_LIST = Pattern.compile("\\[\\s*[-\\d\"{\\[\\]]");

  private GoldEvidence() {}

  /**
   * The cell is a JSON list. An item is an index into the row's {@code sentences}, a pair of
   * offsets, an object with {@code start} and {@code end}, or a quotation from the document.
   */
  static List<EvidenceSpan> of(Row row, Document document) {
    String cell = row.find("evidence").orElse("");
    if (!JSON_LIST.matcher(cell).lookingAt()) {
      // A column of that name may hold a person's notes, which must not stop the reading.
      return cell.isEmpty() ? List.of() : quotation(cell, document).stream().toList();
    }
    JsonNode items = Json.parse(cell, "the evidence");
    if (items.isEmpty()) {
      return List.of();
    }
    JsonNode sentences = Json.parse(row.find("sentences").orElse("[]"), "the sentences");
    List<Span> paragraphs = document.paragraphs();
    List<EvidenceSpan> spans = new ArrayList<>();
    for (JsonNode item : items) {
      JsonNode place = item.isIntegralNumber() ? sentences.path(item.asInt()) : item;
      if (place.isTextual()) {
        Optional<EvidenceSpan> found = quotation(place.asText(), document);
        if (found.isEmpty()) {
          throw row.error(
              "the evidence "
                  + Texts.quote(place.asText())
                  + " is not in the text; copy it exactly");
        }
        spans.add(found.get());
        continue;
      }
      JsonNode start = place.isArray() ? place.path(0) : place.path("start");
      JsonNode end = place.isArray() ? place.path(1) : place.path("end");
      if (!start.isInt() || !end.isInt()) {
        throw row.error(
            "the evidence "
                + Texts.quote(item.toString())
                + " is neither offsets, a quotation nor an index into \"sentences\"");
      }
      spans.add(
          place.path("paragraph").asInt() == EvidenceSpan.TITLE
              ? inTitle(document, start.asInt(), end.asInt())
              : EvidenceSpan.of(
                  Span.of(document.text(), start.asInt(), end.asInt()),
                  Places.paragraph(paragraphs, start.asInt()),
                  1));
    }
    return spans;
  }

  private static Optional<EvidenceSpan> quotation(String quoted, Document document) {
    int start = document.text().indexOf(quoted);
    if (start >= 0) {
      return Optional.of(EvidenceSpan.of(document, start, start + quoted.length(), 1));
    }
    start = document.title().orElse("").indexOf(quoted);
    return start < 0
        ? Optional.empty()
        : Optional.of(inTitle(document, start, start + quoted.length()));
  }

  private static EvidenceSpan inTitle(Document document, int start, int end) {
    return EvidenceSpan.of(Span.of(document.title().orElse(""), start, end), EvidenceSpan.TITLE, 1);
  }
}
