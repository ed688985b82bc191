package io.github.stancekit.internal.text;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Small rules about users' text that must be the same everywhere. */
public final class Texts {
  private static final int QUOTED_CHARS = 60;

  private static final Pattern FILLER =
      Pattern.compile("[\\s\\p{Z}_]+|(?<=\\p{L})-(?=\\p{L})|(?<=\\p{L})\\.$");

  private static final Pattern WHOLE = Pattern.compile("\\d{1,18}\\.0");

  private Texts() {}

  /** Like {@link String#isBlank}, but also true of no-break and zero-width spaces. */
  public static boolean isBlank(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!isSpace(text.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  /** Removes what {@link #isBlank} counts as space from both ends. */
  public static String strip(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  public static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x200B || c == 0xFEFF;
  }

  /** Quotes a value for a one-line message. */
  public static String quote(String text) {
    String head = text.length() > QUOTED_CHARS ? text.substring(0, QUOTED_CHARS) + "..." : text;
    return '"' + wellFormed(head).replaceAll("\\p{Cntrl}", " ") + '"';
  }

  /** Quotes each value, and lists them with commas. */
  public static String quoteAll(Stream<String> texts) {
    return texts.map(Texts::quote).collect(Collectors.joining(", "));
  }

  /** Replaces each lone surrogate with U+FFFD, so that the length and all offsets hold. */
  public static String wellFormed(String text) {
    char[] fixed = null;
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
        if (fixed == null) {
          fixed = text.toCharArray();
        }
        fixed[i] = 0xFFFD;
      }
      i += Character.charCount(point);
    }
    return fixed == null ? text : new String(fixed);
  }

  /** What the spellings of one id share. pandas writes 7 as 7.0 in a column that has a gap. */
  public static String idKey(String id) {
    return id.endsWith(".0") && WHOLE.matcher(id).matches() ? id.substring(0, id.length() - 2) : id;
  }

  /**
   * Drops the differences of case, spacing and a closing full stop between spellings of one name.
   */
  public static String key(String word) {
    return FILLER
        .matcher(Normalizer.normalize(word, Normalizer.Form.NFKC))
        .replaceAll("")
        .toLowerCase(Locale.ROOT);
  }
}
