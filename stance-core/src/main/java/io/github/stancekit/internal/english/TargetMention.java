package io.github.stancekit.internal.english;

import java.util.List;

/** Tells from a passage's {@link Terms#words} whether it names a target, or refers back to it. */
public final class TargetMention {
  /** A word that refers back is looked for among this many at a passage's start. */
  private static final int OPENING_WORDS = 8;

  private final List<String> wanted;
  private final WordList pronouns;

  public TargetMention(String target) {
    List<String> words = Terms.words(target);
    wanted = words.stream().filter(word -> !WordList.FUNCTION_WORD.has(word)).distinct().toList();
    boolean many = wanted.stream().anyMatch(word -> word.matches(".*[^sui]s"));
    pronouns = many ? WordList.BACK_TO_MANY : WordList.BACK_TO_ONE;
  }

  /** A target of one or two words needs them all, and a longer one more than half. */
  public boolean isNamedIn(List<String> words) {
    long found =
        wanted.stream().filter(name -> words.stream().anyMatch(word -> alike(name, word))).count();
    return 2 * found > wanted.size();
  }

  public boolean isReferredToIn(List<String> words) {
    return words.stream().limit(OPENING_WORDS).anyMatch(pronouns::has);
  }

  /** Stems alone would take "sanctity" for "sanctions". */
  private static boolean alike(String one, String other) {
    int shorter = Math.min(one.length(), other.length());
    return one.regionMatches(0, other, 0, shorter - (shorter > 8 ? 3 : 1))
        && Terms.stem(one).equals(Terms.stem(other));
  }
}
