package io.github.stancekit.data;

import io.github.stancekit.internal.text.Texts;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * How a delimited file is laid out, judged from its start.
 *
 * @param separator {@link #LIST} if there is one column, whose cells may hold commas
 * @param headerLine the lines above the header, such as a title
 * @param padded whether each separator is followed by a space, as people type it
 * @param width the columns of a file with no header, and otherwise 0
 */
record Dialect(char separator, boolean padded, int headerLine, int width) {
  static final int TITLE_LINES = 30;
  private static final int SAMPLE_ROWS = 50;
  private static final char LIST = '\0';

  CSVFormat format(boolean quoted) {
    CSVFormat.Builder format =
        CSVFormat.RFC4180.builder().setDelimiter(separator).setIgnoreSurroundingSpaces(padded);
    return (quoted ? format : format.setQuote(null)).get();
  }

  /** Tells whether such a file is often written with no quoting at all. */
  boolean mayLackQuoting() {
    return separator == '\t' || separator == LIST;
  }

  /**
   * Picks the header line and separator that give the most of the expected columns, or failing
   * that, the shape that the most rows share.
   */
  static Dialect sniff(TableInput input, @Nullable Character given) throws IOException {
    List<String> lines = input.sample().lines().limit(TITLE_LINES + SAMPLE_ROWS).toList();
    if (!input.options().hasHeader()) {
      return headerless(String.join("\n", lines), given);
    }
    char[] separators = given == null ? new char[] {',', '\t', ';', '|'} : new char[] {given};
    Dialect best = new Dialect(separators[0], false, 0, 0);
    double bestScore = -1;
    for (int line = 0; line < Math.min(TITLE_LINES, lines.size()); line++) {
      String header = lines.get(line);
      for (char separator : separators) {
        if (header.isBlank() || (separator != separators[0] && header.indexOf(separator) < 0)) {
          continue;
        }
        boolean padded = !Character.isWhitespace(separator) && header.contains(separator + " ");
        Dialect candidate = new Dialect(separator, padded, line, 0);
        double score = candidate.score(lines.subList(line, lines.size()), input);
        if (score > bestScore) {
          best = candidate;
          bestScore = score;
        }
      }
    }
    List<List<String>> header = best.parse(lines.get(best.headerLine));
    List<String> names = header.stream().flatMap(List::stream).toList();
    int at = best.headerLine;
    // A lone word such as "claim" is one of the list, unless it starts the list.
    boolean starts =
        lines.subList(0, at).stream().allMatch(String::isBlank)
            || (lines.get(at - 1).isBlank()
                && at + 1 < lines.size()
                && !lines.get(at + 1).isBlank());
    if (input.options().plainList
        && (names.stream().noneMatch(input::expects) || (names.size() == 1 && !starts))) {
      return new Dialect(LIST, false, 0, 1);
    }
    return !header.isEmpty() && header.get(0).size() == 1
        ? new Dialect(LIST, false, best.headerLine, 0)
        : best;
  }

  private double score(List<String> lines, TableInput input) {
    List<List<String>> first = parse(lines.get(0));
    if (first.isEmpty()) {
      return -1;
    }
    List<String> header = first.get(0);
    long known = header.stream().filter(input::expects).map(Header::key).distinct().count();
    long named = header.stream().filter(name -> !Texts.isBlank(name)).count();
    if (named == 0) {
      return -1;
    }
    // pandas and R give their index no name.
    if (named >= 2 && named == header.size() - 1 && Texts.isBlank(header.get(0))) {
      named++;
    }
    // A line that is itself a column name may be a title; a header of two or more is no accident.
    if (known >= 2) {
      return 1e6 + known;
    }
    List<List<String>> rows = parse(String.join("\n", lines));
    long alike = rows.stream().filter(row -> row.size() == header.size()).count();
    double shape = named < 2 ? 0 : (double) alike / Math.max(1, rows.size());
    return known == 1 ? 1e3 + shape : shape * (Math.min(named, 3) + alike / 100.0);
  }

  /** A separator splits nearly every row. Prose is told from it by the space after a comma. */
  private static Dialect headerless(String sample, @Nullable Character given) {
    for (char separator : given == null ? new char[] {'\t', ';', '|', ','} : new char[] {given}) {
      Dialect candidate = new Dialect(separator, false, 0, 0);
      List<List<String>> rows = candidate.parse(sample, separator != '\t');
      int width = rows.stream().mapToInt(List::size).max().orElse(1);
      long split = rows.stream().filter(row -> row.size() > 1).count();
      boolean prose =
          separator != '\t'
              && rows.stream()
                  .allMatch(row -> row.stream().skip(1).allMatch(c -> c.startsWith(" ")))
              && rows.stream().anyMatch(row -> row.get(0).strip().contains(" "));
      if (given != null || (!prose && split > 0.8 * rows.size())) {
        List<List<String>> quoted = candidate.parse(sample, true);
        boolean even = !quoted.isEmpty() && quoted.stream().map(List::size).distinct().count() == 1;
        return new Dialect(separator, false, 0, even ? quoted.get(0).size() : width);
      }
    }
    return new Dialect(LIST, false, 0, 1);
  }

  private List<List<String>> parse(String text) {
    return parse(text, true);
  }

  /** Returns the rows up to any fault, since a sample may well end inside a quoted cell. */
  private List<List<String>> parse(String text, boolean quoted) {
    List<List<String>> rows = new ArrayList<>();
    try (CSVParser parser = format(quoted).parse(new StringReader(text))) {
      for (CSVRecord row : parser) {
        if (row.size() > 1 || !row.get(0).isBlank()) {
          rows.add(row.toList());
        }
      }
      return rows;
    } catch (IOException | UncheckedIOException e) {
      return rows;
    }
  }
}
