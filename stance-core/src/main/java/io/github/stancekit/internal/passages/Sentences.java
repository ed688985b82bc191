package io.github.stancekit.internal.passages;

import io.github.stancekit.Span;
import io.github.stancekit.internal.english.ForeignText;
import io.github.stancekit.internal.english.SentenceCues;
import io.github.stancekit.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Finds sentences in one pass, so that time is linear in a text's length. Line breaks and length
 * count alike in every language; only what a stop means is left to {@link Ends}. Saved evidence
 * models were trained on these sentences, so the rules of {@link #of(String)} are part of their
 * format.
 */
public final class Sentences {
  /** A longer run with no full stop is cut at a space, so that any model can read it whole. */
  public static final int LONGEST = 700;

  private static final String WIDE_STOPS = "\u3002\uff01\uff1f";

  /** Those of Devanagari, Arabic, Urdu, Armenian, Ethiopic, Burmese, Khmer and Tibetan. */
  private static final String OTHER_STOPS =
      "\u0964\u0965\u061f\u06d4\u0589\u1362\u104b\u17d4\u0f0d";

  private static final Pattern ORDINAL_OR_TITLE =
      Pattern.compile(
          "\\(?(?:\\d{1,2}|[IVX]{1,5}|Sra?|Dra|Hr|Fr|Mme|MM|Sig|bzw|ca|vgl|sog|dhr)\\.");

  /** Decides whether a word ends its sentence, in one language. */
  public interface Ends {
    /** The word runs from {@code word} to {@code gap}, and the next one starts at {@code next}. */
    boolean at(String text, int word, int gap, int next, boolean firstWord);
  }

  private Sentences() {}

  /** Returns the sentences of an English text in order, without the space around them. */
  public static List<Span> of(String text) {
    return of(text, SentenceCues::endsSentence);
  }

  /** Returns the sentences of a text in whichever language, which is judged from the text. */
  public static List<Span> inAnyLanguage(String text) {
    return ForeignText.isPlainlyNotEnglish(text) ? of(text, Sentences::endsAnywhere) : of(text);
  }

  /** Abbreviations can't be listed for all languages, but seldom come before a capital. */
  private static boolean endsAnywhere(String text, int word, int gap, int next, boolean first) {
    char last = text.charAt(gap - 1);
    if (OTHER_STOPS.indexOf(last) >= 0) {
      return true;
    }
    char following = text.charAt(next);
    boolean goesOn =
        Character.isLowerCase(following)
            || Character.isDigit(following)
            || ORDINAL_OR_TITLE.matcher(text).region(word, gap).matches();
    return !(last == '.' && goesOn)
        && following != '\u00bb'
        && SentenceCues.endsSentence(text, word, gap, next, first);
  }

  /** Returns the sentences of a text, with a language's own rule for their ends. */
  public static List<Span> of(String text, Ends ends) {
    List<Span> sentences = new ArrayList<>();
    for (int start = skipSpace(text, 0); start < text.length(); ) {
      int end = end(text, start, ends);
      int next = skipSpace(text, end);
      while (Texts.isSpace(text.charAt(end - 1))) {
        end--;
      }
      sentences.add(Span.of(text, start, end));
      start = next;
    }
    return sentences;
  }

  /** Joins neighbouring sentences into runs of at most {@code chars} characters where they fit. */
  public static List<Span> runs(String text, int chars) {
    List<Span> runs = new ArrayList<>();
    for (Span sentence : of(text)) {
      int last = runs.size() - 1;
      if (last >= 0 && sentence.end() - runs.get(last).start() <= chars) {
        runs.set(last, Span.of(text, runs.get(last).start(), sentence.end()));
      } else {
        runs.add(sentence);
      }
    }
    return runs;
  }

  private static int end(String text, int start, Ends ends) {
    int limit = Math.min(text.length(), start + LONGEST);
    int space = -1;
    int word = start;
    for (int i = start; i < limit; i++) {
      char c = text.charAt(i);
      if (WIDE_STOPS.indexOf(c) >= 0) {
        return i + 1;
      }
      if (!Texts.isSpace(c)) {
        continue;
      }
      int next = skipSpace(text, i);
      if (next == text.length()
          || breaksLine(text, i, next)
          || ends.at(text, word, i, next, word == start)) {
        return i;
      }
      space = i;
      word = next;
      i = next - 1;
    }
    if (limit == text.length()) {
      return limit;
    }
    return space > 0 ? space : Character.isLowSurrogate(text.charAt(limit)) ? limit - 1 : limit;
  }

  private static boolean breaksLine(String text, int gap, int next) {
    int lines = 0;
    for (int i = gap; i < next; i++) {
      char c = text.charAt(i);
      lines += c == '\n' || c == 0x2029 || (c == '\r' && text.charAt(i + 1) != '\n') ? 1 : 0;
    }

    // A single line break before a small letter is a wrapped line.
    return lines > 1 || (lines == 1 && !Character.isLowerCase(text.charAt(next)));
  }

  private static int skipSpace(String text, int from) {
    int i = from;
    while (i < text.length() && Texts.isSpace(text.charAt(i))) {
      i++;
    }
    return i;
  }
}
