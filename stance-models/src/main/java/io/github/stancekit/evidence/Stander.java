package io.github.stancekit.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Claim;
import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Example;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Query;
import io.github.stancekit.Span;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.passages.Places;
import io.github.stancekit.internal.text.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * Reads articles with the fields that STANDER documents (Conforti et al., 2020, appendix A.3), from
 * JSON Lines, a JSON list or a table:
 *
 * <pre>{@code
 * {"target": "AET_HUM", "stance": "support", "title": "...", "paragraphs": ["...", "..."],
 *  "evidence": [{"paragraph": 0, "start": 4, "end": 31, "annotator": "a"}]}
 * }</pre>
 *
 * <p>A snippet may also be {@code [paragraph, start, end]}. Its offsets count within its paragraph.
 * Paragraphs count from 0, and the title is -1 or "title". Overlapping snippets are merged.
 */
public final class Stander {
  private static final String SEPARATOR = "\n\n";
  private static final Map<String, String> COMPANIES =
      Map.of(
          "AET",
          "Aetna",
          "ANTM",
          "Anthem",
          "CI",
          "Cigna",
          "CVS",
          "CVS",
          "ESRX",
          "Express Scripts",
          "HUM",
          "Humana");

  private Stander() {}

  /** Reads a file, labelled support, refute, comment and unrelated. */
  public static Dataset read(Path file) {
    try (Table table = Table.open(file, "title", "paragraphs", "stance", "target")) {
      String target = column(table, "target", "target merger", "merger");
      String stance = column(table, "stance", "label");
      String evidence = column(table, "evidence", "evidence snippets", "evidences", "snippets");
      table.require(target, stance, "paragraphs");
      List<Example> examples = new ArrayList<>();
      for (Row row : table) {
        examples.add(row.explain(() -> example(row, target, stance, evidence)));
      }
      return Dataset.of(LabelScheme.SUPPORT_REFUTE, examples);
    }
  }

  /** Words a merger's code as the paper does (appendix B.2). Any other text is taken as it is. */
  public static Claim claim(String merger) {
    String[] codes = merger.toUpperCase(Locale.ROOT).split("_", -1);
    if (codes.length != 2 || !COMPANIES.containsKey(codes[0]) || !COMPANIES.containsKey(codes[1])) {
      return Claim.of(merger);
    }
    return Claim.of(
        String.format(
            "%s (%s) will merge with %s (%s).",
            COMPANIES.get(codes[0]), codes[0], COMPANIES.get(codes[1]), codes[1]));
  }

  private static String column(Table table, String... names) {
    return Arrays.stream(names).filter(table::has).findFirst().orElse(names[0]);
  }

  private static Example example(Row row, String target, String stance, String evidence) {
    List<String> paragraphs = new ArrayList<>();
    for (JsonNode paragraph : list(row, "paragraphs")) {
      if (!paragraph.isTextual()) {
        throw row.error("each of the paragraphs must be a text");
      }
      paragraphs.add(paragraph.asText());
    }
    Document document = Document.of(row.text("title"), paragraphs);
    int[] starts = new int[paragraphs.size() + 1];
    for (int i = 0; i < paragraphs.size(); i++) {
      starts[i + 1] = starts[i] + paragraphs.get(i).length() + SEPARATOR.length();
    }
    List<Span> lines = document.paragraphs();
    Map<String, List<EvidenceSpan>> byAnnotator = new TreeMap<>();
    for (JsonNode snippet : list(row, evidence)) {
      byAnnotator
          .computeIfAbsent(snippet.path("annotator").asText(), name -> new ArrayList<>())
          .add(snippet(snippet, document, starts, lines));
    }
    LabelScheme scheme = LabelScheme.SUPPORT_REFUTE;
    return Example.of(
            row.find("id").orElse(Long.toString(row.index())),
            Query.of(document, claim(row.get(target))),
            Distribution.certain(scheme, scheme.get(row.get(stance))))
        .withEvidence(Snippets.merge(document, List.copyOf(byAnnotator.values())));
  }

  private static JsonNode list(Row row, String column) {
    JsonNode list = Json.parse(row.find(column).orElse("[]"), "the list of " + column);
    if (!list.isArray()) {
      throw row.error("the " + column + " must be a JSON list");
    }
    return list;
  }

  private static EvidenceSpan snippet(
      JsonNode snippet, Document document, int[] starts, List<Span> lines) {
    JsonNode paragraph = snippet.isArray() ? snippet.path(0) : snippet.path("paragraph");
    int start = (snippet.isArray() ? snippet.path(1) : snippet.path("start")).asInt(-1);
    int end = (snippet.isArray() ? snippet.path(2) : snippet.path("end")).asInt(-1);
    int index =
        paragraph.asText().equalsIgnoreCase("title") ? EvidenceSpan.TITLE : paragraph.asInt(-2);
    String title = document.title().orElse("");
    boolean inText = index >= 0 && index < starts.length - 1;
    int length =
        inText
            ? starts[index + 1] - starts[index] - SEPARATOR.length()
            : index == EvidenceSpan.TITLE ? title.length() : 0;
    if (start < 0 || end <= start || end > length) {
      throw new BadInputException(
          "the snippet "
              + Texts.quote(snippet.toString())
              + " is not inside one of the "
              + (starts.length - 1)
              + " paragraphs; give its paragraph (from 0, or -1 for the title), start and end");
    }
    if (!inText) {
      return EvidenceSpan.of(Span.of(title, start, end), EvidenceSpan.TITLE, 1);
    }
    Span span = Span.of(document.text(), starts[index] + start, starts[index] + end);
    return EvidenceSpan.of(span, Places.paragraph(lines, span.start()), 1);
  }
}
