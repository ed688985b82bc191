package io.github.stancekit.internal.shipped;

import static io.github.stancekit.internal.english.CueWord.CONTRAST;
import static io.github.stancekit.internal.english.CueWord.DENIAL;
import static io.github.stancekit.internal.english.CueWord.DOUBT;
import static io.github.stancekit.internal.english.CueWord.HEARSAY;
import static io.github.stancekit.internal.english.CueWord.NEGATION;
import static io.github.stancekit.internal.english.CueWord.SPEECH;
import static io.github.stancekit.internal.reader.ClaimDigest.denies;
import static io.github.stancekit.internal.reader.ClaimDigest.has;

import com.google.common.base.CharMatcher;
import io.github.stancekit.Query;
import io.github.stancekit.evidence.internal.article.Passage;
import io.github.stancekit.evidence.internal.article.RankedArticle;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Finds a claim that a text says word for word, in its own voice, and does not take back. */
final class Copies {
  private static final CharMatcher QUOTES = CharMatcher.anyOf("\"\u201c\u201d");
  private static final Pattern IGNORED = Pattern.compile("[\\s\\p{Z}*]+");

  private static final Pattern TAKES_BACK =
      Pattern.compile(
          "(?i)\\b(?:in (?:fact|reality|truth)|correct(?:ion|ed)|misleading|no (?:evidence|truth|basis)"
              + "|not (?:true|so|the case)|kidding|yeah,? right|fact.?check|verdict)\\b|\\s/s\\b");
  private static final Pattern POINTS_BACK =
      Pattern.compile("(?i)\\W*(?:that|this|these|such|so|or so|at least|but|except)\\b");

  /** A sentence with this share of the claim's stems is about the same thing. */
  private static final double SAME_SUBJECT = 0.5;

  private static final int SHORT_WORDS = 8;

  private Copies() {}

  /** A quick test that spares nearly every row the one below. */
  static boolean mayHold(Query query) {
    return !query.target().text().endsWith("?")
        && letters(query.document().fullText()).contains(claim(query));
  }

  static boolean stated(RankedArticle article) {
    String claim = claim(article.query);
    List<Passage> all = article.passages;
    for (int first = 0; first < all.size(); first++) {
      StringBuilder run = new StringBuilder();
      for (int last = first; last < all.size() && claim.startsWith(run.toString()); last++) {
        run.append(letters(all.get(last).wording().text));
        if (withoutStop(run.toString()).equals(claim)) {
          return !isReported(all, first, last) && !isTakenBack(article, first, last);
        }
      }
    }
    return false;
  }

  private static boolean isReported(List<Passage> all, int first, int last) {
    int paragraph = all.get(first).place().paragraph();
    int quotes =
        all.subList(0, first).stream()
            .filter(passage -> passage.place().paragraph() == paragraph)
            .mapToInt(passage -> QUOTES.countIn(passage.wording().text))
            .sum();
    if (quotes % 2 == 1) {
      return true;
    }
    if (first > 0) {
      Passage before = all.get(first - 1);
      if (before.wording().text.endsWith(":")
          || (isShort(before) && has(before, HEARSAY, DENIAL))) {
        return true;
      }
    }
    return last + 1 < all.size()
        && answers(all.get(last + 1))
        && has(all.get(last + 1), HEARSAY, SPEECH, DOUBT, NEGATION, CONTRAST);
  }

  private static boolean isTakenBack(RankedArticle article, int first, int last) {
    boolean negative = article.target.cues.contains(NEGATION);
    for (Passage other : article.passages) {
      int index = other.index();
      boolean sameSubject = other.overlap() >= SAME_SUBJECT;
      boolean near = other.inTitle() || (index > last && index <= last + 2);
      if ((index < first || index > last)
          && (near || sameSubject)
          && (denies(other)
              || TAKES_BACK.matcher(other.wording().text).find()
              || (sameSubject && !negative && has(other, NEGATION)))) {
        return true;
      }
    }
    return false;
  }

  private static boolean answers(Passage next) {
    return isShort(next) || POINTS_BACK.matcher(next.wording().text).lookingAt();
  }

  private static boolean isShort(Passage passage) {
    return passage.wording().words <= SHORT_WORDS;
  }

  private static String claim(Query query) {
    return withoutStop(letters(query.target().text()));
  }

  /** Drops what a copy may change: case, space, emphasis and the shape of quotation marks. */
  private static String letters(String text) {
    return QUOTES
        .replaceFrom(IGNORED.matcher(text).replaceAll(""), '"')
        .replace('\u2019', '\'')
        .replace('\u2018', '\'')
        .toLowerCase(Locale.ROOT);
  }

  private static String withoutStop(String text) {
    return CharMatcher.anyOf(".!").trimTrailingFrom(text);
  }
}
