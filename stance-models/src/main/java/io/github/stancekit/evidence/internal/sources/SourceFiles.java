package io.github.stancekit.evidence.internal.sources;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.Span;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.data.RowMapping;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.passages.Sentences;
import io.github.stancekit.internal.text.Texts;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the sources of a verification, and cuts a text into its claims. */
public final class SourceFiles {
  /** All sources are held in memory, with their index. */
  private static final long MOST_CHARS = 50_000_000;

  private static final Pattern HEADING = Pattern.compile("(?m)^ {0,3}#{1,6} .*");
  private static final Pattern LIST_MARK =
      Pattern.compile("(?m)^[ \\t]*+(?:[-*+>\u2022]|\\d{1,3}[.)])[ \\t]+");
  private static final Pattern ORNAMENT =
      Pattern.compile(" ?\\[\\^?\\d{1,3}(?:, ?\\d{1,3}){0,9}]|\\*\\*");

  private final Map<String, Document> sources = new LinkedHashMap<>();
  private long chars;

  private SourceFiles() {}

  public static Map<String, Document> read(Path path, DatasetReader reader) {
    SourceFiles files = new SourceFiles();
    try (Table table = reader.open(path)) {
      RowMapping mapping = reader.mapping(table);
      table
          .rows()
          .filter(mapping::selects)
          .forEach(row -> files.add(mapping.id(row), mapping.document(row)));
    }
    requireUsable(files.sources);
    return files.sources;
  }

  private void add(String id, Document document) {
    chars += document.fullText().length();
    requireWithinLimit(chars);
    if (sources.putIfAbsent(id, document) != null) {
      throw new BadInputException(
          "two sources have the id " + Texts.quote(id) + "; give each its own (option idColumn)");
    }
  }

  public static void requireUsable(Map<String, Document> sources) {
    if (sources.isEmpty()) {
      throw new BadInputException("there are no sources to check against; give at least one");
    }
    requireWithinLimit(sources.values().stream().mapToLong(each -> each.fullText().length()).sum());
  }

  private static void requireWithinLimit(long chars) {
    if (chars > MOST_CHARS) {
      throw new BadInputException(
          "the sources are over the limit of " + MOST_CHARS + " characters; check them in parts");
    }
  }

  /** Returns the sentences that have a word, each on one line. */
  public static List<String> sentences(String text) {
    String items = LIST_MARK.matcher(HEADING.matcher(text).replaceAll("")).replaceAll("\n");
    return Sentences.inAnyLanguage(ORNAMENT.matcher(items).replaceAll("")).stream()
        .map(Span::text)
        .filter(sentence -> sentence.codePoints().anyMatch(Character::isLetter))
        .map(sentence -> sentence.replaceAll("\\s+", " "))
        .toList();
  }
}
