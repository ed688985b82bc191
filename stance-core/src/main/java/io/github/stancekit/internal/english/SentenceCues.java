package io.github.stancekit.internal.english;

import io.github.stancekit.internal.text.Texts;
import java.util.Locale;
import java.util.regex.Pattern;

/** What the marks and common words of an English sentence tell of it, with no parser. */
public final class SentenceCues {
  /** What parts two clauses. */
  public static final Pattern CLAUSE_BOUNDARY =
      Pattern.compile(
          "[;:]\\s+|\\s*\u2014\\s*|\\s[-\u2013]\\s|,\\s+(?:and|but|yet|so|while|whereas|although|though)\\s+"
              + "|\\s(?:but|whereas|although)\\s+|(?<![0-9]),\\s+");

  private static final Pattern OUGHT = Pattern.compile("(?i)\\b(should|shouldn.t|must|ought)\\b");
  private static final String STOPS = ".!?\u2026";

  /** These end sentences in Chinese and Japanese, which have no spaces to count words by. */
  private static final String WIDE_STOPS = "\u3002\uff1f\uff01";

  private static final String CLOSERS = "\"')]\u201d\u2019\u00bb";
  private static final int LONGEST_PHRASE = 8;
  private static final Pattern SPACE = Pattern.compile("\\s+");

  /** A closing mark, but not the dot of "U.S." or "Jr.". */
  private static final Pattern CLOSED =
      Pattern.compile("(?<!\\b(?:\\p{L}|Jr|Sr|Inc|Co|Corp|Ltd|etc))[.!?][\"'\\u201d\\u2019]?$");

  private SentenceCues() {}

  /** Tells whether a claim says what should be done. Saved models read this. */
  public static boolean isProposal(String claim) {
    return OUGHT.matcher(claim).find();
  }

  /** Tells a sentence from a phrase by its length, its last mark and its verbs. */
  public static boolean isSentence(String text) {
    String stripped = Texts.strip(text);
    String[] words =
        SPACE.split(stripped.toLowerCase(Locale.ROOT).replace('\u2019', '\''), LONGEST_PHRASE + 1);
    if (!stripped.isEmpty() && WIDE_STOPS.indexOf(stripped.charAt(stripped.length() - 1)) >= 0) {
      return true;
    }
    if (words.length < 2) {
      return false;
    }
    if (words.length > LONGEST_PHRASE || CLOSED.matcher(stripped).find()) {
      return true;
    }
    for (int i = 1; i < words.length - 1; i++) {
      if (WordList.FINITE_VERB.has(words[i])
          && !WordList.BEFORE_NO_VERB.has(words[i - 1])
          && !words[i + 1].equals("of")) {
        return true;
      }
    }
    return WordList.INTRANSITIVE.has(words[words.length - 1])
        && !WordList.BEFORE_NO_VERB.has(words[words.length - 2]);
  }

  /** Tells whether a mark can end a sentence. */
  public static boolean isStop(char mark) {
    return STOPS.indexOf(mark) >= 0;
  }

  /**
   * Tells whether the word from {@code word} to {@code gap} ends its sentence, given that the next
   * one starts at {@code next}. Saved models read this.
   */
  public static boolean endsSentence(String text, int word, int gap, int next, boolean firstWord) {
    int stop = gap - 1;
    while (stop > word && CLOSERS.indexOf(text.charAt(stop)) >= 0) {
      stop--;
    }
    if (!isStop(text.charAt(stop))) {
      return false;
    }
    if (text.charAt(stop) != '.' || stop < gap - 1) {
      return !Character.isLowerCase(text.charAt(next)) || stop == gap - 1;
    }
    while (word < stop && !Character.isLetterOrDigit(text.charAt(word))) {
      word++;
    }
    String before = text.substring(word, stop).toLowerCase(Locale.ROOT);
    if (WordList.ENDING_ABBREVIATION.has(before)) {
      return Character.isUpperCase(text.charAt(next));
    }
    int letters = before.length() - before.lastIndexOf('.') - 1;
    boolean initial = letters == 1 && Character.isLetter(before.charAt(before.length() - 1));
    boolean numbering = firstWord && before.chars().noneMatch(Character::isLetter);
    return !initial && !numbering && !WordList.INNER_ABBREVIATION.has(before);
  }
}
