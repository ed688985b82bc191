package io.github.stancekit.internal.frames;

import io.github.stancekit.internal.english.Terms;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the words of phrases that both sides keep using, such as "we should ban the use of". */
public final class Boilerplate {
  private static final int PHRASE_WORDS = 4;
  private static final double LEAST_SHARE = 0.03;

  private Boilerplate() {}

  /** Returns their stems, which state the question and tell nothing of a reason. */
  public static Set<String> stems(List<String> oneSide, List<String> otherSide) {
    Set<List<String>> phrases = recurring(oneSide);
    phrases.retainAll(recurring(otherSide));
    return Terms.stems(phrases.stream().flatMap(List::stream).toList());
  }

  private static Set<List<String>> recurring(List<String> statements) {
    Map<List<String>, Integer> counts = new HashMap<>();
    for (String statement : statements) {
      List<String> words = Terms.words(statement);
      IntStream.rangeClosed(PHRASE_WORDS, words.size())
          .mapToObj(end -> words.subList(end - PHRASE_WORDS, end))
          .distinct()
          .forEach(phrase -> counts.merge(phrase, 1, Integer::sum));
    }
    counts.values().removeIf(count -> count < Math.max(2, LEAST_SHARE * statements.size()));
    return counts.keySet();
  }
}
