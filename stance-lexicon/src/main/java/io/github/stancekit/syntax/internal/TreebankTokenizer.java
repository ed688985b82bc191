package io.github.stancekit.syntax.internal;

import io.github.stancekit.Span;
import io.github.stancekit.internal.english.WordList;
import io.github.stancekit.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Splits text as the English Web Treebank does, except that a hyphenated compound stays one word,
 * which parses better. OpenNLP's model is not used, as it leaves curly apostrophes and dashes
 * inside words and cuts the period off titles.
 */
final class TreebankTokenizer {
  private static final int LONGEST_ABBREVIATION = 6;

  private final String text;
  private final int end;
  private final List<Span> tokens = new ArrayList<>();

  private TreebankTokenizer(String text, int end) {
    this.text = text;
    this.end = end;
  }

  static List<Span> tokenize(String text, int start, int end) {
    TreebankTokenizer tokenizer = new TreebankTokenizer(text, end);
    for (int at = start; at < end; ) {
      at = tokenizer.read(at);
    }
    return tokenizer.tokens;
  }

  /** Whether {@code form} is a title or an initial, with its period. */
  static boolean precedesName(String form) {
    String word = form.substring(0, form.length() - 1);
    return word.length() == 1 || WordList.TITLE_ABBREVIATION.has(word.toLowerCase(Locale.ROOT));
  }

  static boolean isSpace(char c) {
    return c <= ' ' || (c > 127 && Texts.isSpace(c));
  }

  private int read(int start) {
    char c = text.charAt(start);
    if (isSpace(c)) {
      return start + 1;
    }
    if (text.startsWith("http://", start) || text.startsWith("https://", start)) {
      return emit(start, addressEnd(start));
    }
    if (isWord(start) || ((c == '@' || c == '#') && isWord(start + 1))) {
      return word(start);
    }
    int stop = start + Character.charCount(text.codePointAt(start));
    if (c == '\'' || c == '`') {
      // Of three marks in a row, the outer two are the double one: it opens first and closes last.
      boolean innerFirst = at(start + 2) == c && !isWord(start + 3);
      return emit(start, at(stop) == c && !innerFirst ? stop + 1 : stop);
    }
    while (".-!?*_=".indexOf(c) >= 0 && at(stop) == c) {
      stop++;
    }
    return emit(start, stop);
  }

  private int addressEnd(int start) {
    int stop = start;
    while (stop < end && !isSpace(at(stop)) && "\"“”<>".indexOf(at(stop)) < 0) {
      stop++;
    }
    while (".,;!?)'’".indexOf(at(stop - 1)) >= 0) {
      stop--;
    }
    return stop;
  }

  private int word(int start) {
    int stop = start + Character.charCount(text.codePointAt(start));
    while (stop < end) {
      if (isWord(stop)) {
        stop += Character.charCount(text.codePointAt(stop));
      } else if (isWord(stop + 1) && joins(start, stop)) {
        stop++;
      } else {
        break;
      }
    }
    if (at(stop) == '.' && at(stop + 1) != '.' && isAbbreviation(start, stop)) {
      stop++;
    }
    int clitic = cliticEnd(stop);
    if (clitic > stop) {
      boolean negation = Character.toLowerCase(at(stop + 1)) == 't';
      int split = negation ? stop - 1 : stop;
      return emit(split > start ? emit(start, split) : start, clitic);
    }
    if (stop - start == 6 && text.regionMatches(true, start, "cannot", 0, 6)) {
      return emit(emit(start, start + 3), stop);
    }
    return emit(start, stop);
  }

  /** Whether the mark at {@code mark}, which has a letter or digit after it, is part of a word. */
  private boolean joins(int start, int mark) {
    boolean numeric = Character.isDigit(at(mark - 1)) && Character.isDigit(at(mark + 1));
    return switch (at(mark)) {
      case ',', ':', '/' -> numeric;
      case '.' ->
          !Character.isUpperCase(at(mark + 1))
              || ((mark - start <= 2 || at(mark - 2) == '.') && !isWord(mark + 2));
      case '\'', '’' -> cliticEnd(mark) == mark;
      case '-', '‐', '‑' -> !numeric;
      case '&', '@', '_' -> true;
      default -> false;
    };
  }

  private int cliticEnd(int mark) {
    if (at(mark) != '\'' && at(mark) != '’') {
      return mark;
    }
    int stop = mark + 1;
    while (stop < mark + 4 && isWord(stop)) {
      stop++;
    }
    String rest = lower(mark + 1, stop);
    boolean negation = rest.equals("t") && Character.toLowerCase(at(mark - 1)) == 'n';
    return negation || WordList.CLITIC.has(rest) ? stop : mark;
  }

  private boolean isAbbreviation(int start, int stop) {
    if (stop - start > LONGEST_ABBREVIATION) {
      return false;
    }
    String word = lower(start, stop);
    if (word.length() == 1) {
      return (Character.isUpperCase(at(start)) && at(start) != 'I') || word.equals("v");
    }
    return WordList.TITLE_ABBREVIATION.has(word)
        || WordList.OTHER_ABBREVIATION.has(word)
        || (at(stop - 2) == '.' && Character.isLetter(at(stop - 1)))
        || (word.equals("no") && Character.isDigit(at(stop + 2)));
  }

  private String lower(int start, int stop) {
    return text.substring(start, stop).toLowerCase(Locale.ROOT);
  }

  private boolean isWord(int index) {
    if (index >= end) {
      return false;
    }
    int c = text.codePointAt(index);
    boolean accentOrSoftHyphen = (c >= 0x300 && c <= 0x36F) || c == 0xAD;
    return Character.isLetterOrDigit(c) || accentOrSoftHyphen;
  }

  private char at(int index) {
    return index >= 0 && index < end ? text.charAt(index) : ' ';
  }

  private int emit(int start, int stop) {
    tokens.add(Span.of(text, start, stop));
    return stop;
  }
}
