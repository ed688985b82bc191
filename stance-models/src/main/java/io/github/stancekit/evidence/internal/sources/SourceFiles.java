package io.github.stancekit.evidence.internal.sources;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.Span;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.data.RowMapping;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.limits.Limits;
import io.github.stancekit.internal.passages.Sentences;
import io.github.stancekit.internal.text.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the sources and the claims of a verification. */
public final class SourceFiles {
  /** All sources are held in memory, with their index. */
  private static final long MOST_CHARS = 50_000_000;

  private static final Pattern PLAIN_TEXT = Pattern.compile("(?is).*\\.(?:txt|md|markdown)");
  private static final Pattern HEADING = Pattern.compile("(?m)^ {0,3}#{1,6} .*");
  private static final Pattern LIST_MARK =
      Pattern.compile("(?m)^[ \\t]*+(?:[-*+>\u2022]|\\d{1,3}[.)])[ \\t]+");
  private static final Pattern ORNAMENT =
      Pattern.compile(" ?\\[\\^?\\d{1,3}(?:, ?\\d{1,3}){0,9}]|\\*\\*");

  private final Map<String, Document> sources = new LinkedHashMap<>();
  private long chars;

  private SourceFiles() {}

  public static Map<String, Document> read(DatasetReader reader, List<Path> paths) {
    SourceFiles files = new SourceFiles();
    for (Path path : paths) {
      if (PLAIN_TEXT.matcher(path.toString()).matches() && !Files.isDirectory(path)) {
        String text = text(path);
        if (Texts.isBlank(text)) {
          throw new BadInputException(path + " is empty; fill it in or leave it out");
        }
        files.add(path.toString(), Document.of(text));
      } else {
        files.addRows(reader, path, paths.size() > 1 ? path + ":" : "");
      }
    }
    requireUsable(files.sources);
    return files.sources;
  }

  private void addRows(DatasetReader reader, Path path, String prefix) {
    try (Table table = reader.open(path)) {
      RowMapping mapping = reader.mapping(table);
      table
          .rows()
          .filter(mapping::selects)
          .forEach(row -> add(prefix + mapping.id(row), mapping.document(row)));
    }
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

  /** Reads a file in UTF-8, or in the UTF-16 that its byte order mark names. */
  public static String text(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(Limits.DOCUMENT_CHARS + 1);
      if (bytes.length > Limits.DOCUMENT_CHARS) {
        throw new BadInputException(
            file + " is over the limit of " + Limits.DOCUMENT_CHARS + " bytes; split it");
      }
      Charset charset =
          bytes.length > 0 && (bytes[0] & 0xfe) == 0xfe
              ? StandardCharsets.UTF_16
              : StandardCharsets.UTF_8;
      String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      if (text.indexOf('\0') >= 0 || text.startsWith("%PDF")) {
        throw new CharacterCodingException();
      }
      return text.replaceFirst("^\ufeff", "");
    } catch (CharacterCodingException e) {
      throw new BadInputException(file + " is not plain text in UTF-8; save it as that", e);
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file + "; check the path", e);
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
