package io.github.stancekit.internal.targets;

import io.github.stancekit.internal.english.WordList;
import io.github.stancekit.internal.frames.DebateWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A word of a passage, or the break that a mark of punctuation makes.
 *
 * @param tagged whether it is from a hashtag or a handle
 */
record Word(String written, String lower, boolean tagged) {
  static final Word BREAK = new Word("", "", false);

  private static final Pattern TOKEN =
      Pattern.compile(
          "(?:\\p{Lu}\\.){2,5}|[#@]?[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}_]*+"
              + "(?:[-'\u2019&][\\p{L}\\p{N}]++){0,5}|[^\\s\\p{Z}]");

  /** Where the words of a hashtag meet. */
  private static final Pattern JOINT =
      Pattern.compile(
          "_|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})|(?<=\\p{L})(?=\\d)|(?<=\\d)(?=\\p{L})");

  private static final Pattern TAG = Pattern.compile("[#@](\\w+)");

  static String spellOutTags(String text) {
    return TAG.matcher(text).replaceAll(tag -> JOINT.matcher(tag.group(1)).replaceAll(" "));
  }

  /** Splits a passage, and starts and ends the list with a break. */
  static List<Word> split(String passage) {
    List<Word> words = new ArrayList<>(List.of(BREAK));
    for (Matcher found = TOKEN.matcher(passage); found.find(); ) {
      String token = found.group().replace('\u2019', '\'');
      if (token.length() > 1 && (token.startsWith("#") || token.startsWith("@"))) {
        if (words.get(words.size() - 1).tagged) {
          words.add(BREAK);
        }
        JOINT.splitAsStream(token.substring(1)).forEach(part -> add(words, part, true));
      } else {
        add(words, token, false);
      }
    }
    words.add(BREAK);
    return words;
  }

  private static void add(List<Word> words, String token, boolean tagged) {
    boolean owns = token.endsWith("'s");
    String written = owns ? token.substring(0, token.length() - 2) : token;
    if (written.codePoints().anyMatch(Character::isLetter)) {
      boolean country = written.equals("US") || written.equals("U.S.");
      words.add(new Word(written, country ? "usa" : written.toLowerCase(Locale.ROOT), tagged));
    }
    if (owns || written.codePoints().noneMatch(Character::isLetter)) {
      words.add(BREAK);
    }
  }

  boolean isBreak() {
    return lower.isEmpty();
  }

  boolean isCapitalised() {
    return !isBreak() && Character.isUpperCase(written.codePointAt(0));
  }

  /** Tells whether a target's name can hold this word anywhere. */
  boolean isContent() {
    return lower.length() > 1
        && !WordList.FUNCTION_WORD.has(lower)
        && !DebateWords.COMMON.contains(lower);
  }

  /** Tells whether a noun phrase before this word has ended. */
  boolean endsPhrase() {
    return !isContent()
        || DebateWords.STANCE.contains(lower)
        || lower.endsWith("ed")
        || lower.endsWith("ly");
  }
}
