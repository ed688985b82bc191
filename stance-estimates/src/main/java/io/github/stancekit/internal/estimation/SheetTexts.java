package io.github.stancekit.internal.estimation;

import com.google.common.collect.Sets;
import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.english.Terms;
import io.github.stancekit.internal.text.Texts;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Checks that a sheet's rows are those of the corpus by their texts. An id is often only a row's
 * number, which sorting gives to another row.
 */
final class SheetTexts {
  /** Far enough to tell texts apart, and well short of what a workbook's cell cuts off. */
  private static final int COMPARED = 2000;

  /** A spreadsheet or a labeller may spoil a few texts, but not more than one in this many. */
  private static final int TEXTS_PER_SPOILED = 10;

  private static final Pattern NOT_ASCII = Pattern.compile("[^a-z0-9]+");
  private static final Pattern OTHER_SCRIPT =
      Pattern.compile("[\\p{L}&&[^\\p{IsLatin}\\p{IsCommon}]]");

  /** What a spreadsheet takes for a formula, a number or a date. */
  private static final Pattern SPOILABLE = Pattern.compile("(?s)\\s*[-=+@].*|\\P{L}*");

  private record Pair(SheetLine line, CorpusRow row) {}

  private final List<Pair> changed = new ArrayList<>();
  private final Set<String> corpusTexts = new HashSet<>();
  private final String corpus;
  private int compared;

  SheetTexts(String corpus) {
    this.corpus = corpus;
  }

  /** Only letters and digits count. This is part of the format of a {@link DrawCode}. */
  static String plain(String text) {
    StringBuilder plain = new StringBuilder();
    Normalizer.normalize(text, Normalizer.Form.NFC)
        .codePoints()
        .filter(Character::isLetterOrDigit)
        .limit(COMPARED)
        .forEach(point -> plain.appendCodePoint(Character.toLowerCase(point)));
    return plain.toString();
  }

  /** Returns 20 bits, which are 0 for no text. */
  static int hash(String text) {
    String plain = plain(text);
    return plain.isEmpty() ? 0 : (int) DrawCode.hash(plain, 20);
  }

  void add(SheetLine line, CorpusRow row) {
    if (Texts.isBlank(row.text())) {
      return;
    }
    List<String> cells = Stream.concat(Stream.of(row.text()), row.cells().stream()).toList();
    int drawn = line.code() == null ? 0 : line.code().textHash();
    if (drawn != 0 && cells.stream().noneMatch(cell -> hash(cell) == drawn)) {
      throw mismatch(new Pair(line, row));
    }
    if (Texts.isBlank(line.text())) {
      return;
    }
    compared++;
    corpusTexts.add(plain(row.text()));
    String shown = plain(line.text());
    if (cells.stream().noneMatch(cell -> plain(cell).equals(shown))
        && !isGarbled(line.text(), row.text())) {
      Pair pair = new Pair(line, row);
      if (drawn == 0 && !isEdited(line.text(), row.text())) {
        throw mismatch(pair);
      }
      changed.add(pair);
    }
  }

  /** Another encoding turns letters beyond ASCII into other Latin ones, or into question marks. */
  private static boolean isGarbled(String shown, String text) {
    String a = ascii(shown);
    String b = ascii(text);
    return !OTHER_SCRIPT.matcher(shown).find()
        && (a.equals(b) || (a.length() > COMPARED / 2 && (a.startsWith(b) || b.startsWith(a))));
  }

  private static String ascii(String text) {
    return NOT_ASCII.matcher(plain(text)).replaceAll("");
  }

  private static boolean isEdited(String shown, String text) {
    Set<String> a = Set.copyOf(Terms.words(shown));
    Set<String> b = Set.copyOf(Terms.words(text));
    return SPOILABLE.matcher(text).matches()
        || 2 * Sets.intersection(a, b).size() > Math.min(a.size(), b.size());
  }

  /** Refuses many changed texts, or any that another row of the sheet should have. */
  void check() {
    for (Pair pair : changed) {
      if (changed.size() * TEXTS_PER_SPOILED > compared
          || corpusTexts.contains(plain(pair.line.text()))) {
        throw mismatch(pair);
      }
    }
  }

  private BadInputException mismatch(Pair pair) {
    return pair.line
        .row()
        .error(
            "%s has another text under the id %s: %s%s; use the rows that the sheet was drawn from, under the same ids, and leave its texts as they are"
                .formatted(
                    corpus,
                    Texts.quote(pair.row.id()),
                    Texts.quote(pair.row.text()),
                    Texts.isBlank(pair.line.text())
                        ? ""
                        : ", not " + Texts.quote(pair.line.text())));
  }
}
