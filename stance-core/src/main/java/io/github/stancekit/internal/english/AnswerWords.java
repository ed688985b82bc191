package io.github.stancekit.internal.english;

import java.util.Set;
import java.util.regex.Pattern;

/**
 * What people write in the cells of a survey or a sheet of votes, apart from {@link ScaleWords}.
 */
public final class AnswerWords {
  /** A question that asks people to take part. */
  public static final Pattern CONSENT =
      Pattern.compile(
          "(?i)\\b((do you|I) consent|(consent|agree) to (take part|participate)|consent form)\\b");

  /** Answers that are off the scale. */
  public static final Pattern DECLINED =
      Pattern.compile(
          "(?i)(I )?(prefer not to (say|answer)|(don.?t|do not) know)|not applicable|refused");

  /** The name of a row of sums. */
  public static final Pattern TOTAL = Pattern.compile("(?i)(totals?|sum):?");

  public static final Set<String> YES = Set.of("yes", "y", "true", "t", "1");
  public static final Set<String> NO = Set.of("no", "n", "false", "f", "0");

  /** Words that can be labels, but among numbers are blanks. */
  public static final Set<String> NO_NUMBER =
      Set.of(
          "none", "nil", "missing", "blank", "skip", "skipped", "-", "--", "\u2013", "\u2014", "?");

  private AnswerWords() {}

  /**
   * What the British and American spellings of a lower-case label share, and so do the forms of one
   * stance word.
   */
  public static String stem(String label) {
    String key = Terms.american(label);
    return LabelWord.of(key).isEmpty()
        ? key
        : "stance "
            + key.replaceFirst("^in(?=favor)", "")
                .replaceFirst("(?<=...)(of|able|ive|ion|ment|ing|ed|e|s)+$", "");
  }
}
