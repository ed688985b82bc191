package io.github.stancekit.internal.targets;

import com.google.common.base.CharMatcher;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import io.github.stancekit.internal.english.WordList;
import io.github.stancekit.internal.frames.DebateWords;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The noun phrases that recur in a sample of passages, and where any passage uses them. */
final class NounPhrases {
  private static final int LONGEST = 4;

  /** Words make a phrase if it has this share of the uses of the rarest of them. */
  private static final double LEAST_BOND = 0.1;

  private static final Set<String> LINKS = Set.of("of", "at", "for", "on", "new");

  /** Common words that start names, as in "free trade", or only with capitals: "New York". */
  private static final Set<String> OPENERS = Set.of("free", "big", "low", "higher");

  private static final Set<String> NAME_OPENERS = Set.of("new", "bill", "first", "second");
  private static final CharMatcher MARKS = CharMatcher.anyOf("-.'");

  /** Up to this length a doubled letter may be all that parts two words. */
  private static final int SHORTEST_RESPELLED = 6;

  /** Words that take a side in "I back the ban", and are part of a name in "the smoking ban". */
  private static final Set<String> HEADS =
      Set.of("ban", "bill", "plan", "policy", "scheme", "vote", "voting");

  /** The keys of the words that are no target alone. */
  private static final Set<String> GENERAL =
      Sets.union(DebateWords.GENERAL, DebateWords.STANCE).stream()
          .map(NounPhrases::key)
          .collect(Collectors.toSet());

  private interface Use {
    void at(String key, int start, int end);
  }

  private final Set<String> compounds = new HashSet<>();
  private final List<Phrase> nouns;

  /** Finds the phrases that are used at least so many times. */
  NounPhrases(List<String> sample, int least) {
    List<List<Word>> passages = sample.stream().map(Word::split).toList();
    Multiset<String> counts = HashMultiset.create();
    passages.forEach(words -> eachRun(words, (key, start, end) -> counts.add(key)));
    Map<String, Phrase> runs = new HashMap<>();
    for (List<Word> words : passages) {
      eachRun(
          words,
          (key, start, end) -> {
            if (end - start > 1
                && counts.count(key)
                    >= Math.max(least, LEAST_BOND * rarest(words.subList(start, end), counts))) {
              runs.computeIfAbsent(key, Phrase::new).add(words, start, end);
            }
          });
    }
    runs.values().stream().filter(Phrase::isNoun).forEach(phrase -> compounds.add(phrase.key));
    Map<String, Phrase> found = new HashMap<>();
    for (List<Word> words : passages) {
      segment(
          words,
          (key, start, end) -> {
            if (counts.count(key) >= least && (end - start > 1 || !GENERAL.contains(key))) {
              found.computeIfAbsent(key, Phrase::new).add(words, start, end);
            }
          });
    }
    nouns =
        found.values().stream()
            .filter(phrase -> phrase.uses >= least && phrase.isNoun())
            .sorted(
                Comparator.comparingInt((Phrase phrase) -> -phrase.uses).thenComparing(p -> p.key))
            .toList();
  }

  private static int rarest(List<Word> words, Multiset<String> counts) {
    return words.stream()
        .filter(Word::isContent)
        .mapToInt(word -> counts.count(key(word.lower())))
        .min()
        .orElse(0);
  }

  /** Returns the noun phrases, the most used first. */
  List<Phrase> nouns() {
    return nouns;
  }

  /** Returns the keys of a passage's phrases. */
  Set<String> keysIn(String passage) {
    Set<String> keys = new HashSet<>();
    segment(Word.split(passage), (key, start, end) -> keys.add(key));
    return keys;
  }

  /** Takes the longest known phrase at each word, so that "death penalty" is no use of "death". */
  private void segment(List<Word> words, Use use) {
    for (int start = 1, end; start < words.size(); start = end) {
      end = Math.min(start + LONGEST, words.size());
      while (end > start + 1
          && !(isRun(words, start, end) && compounds.contains(key(words.subList(start, end))))) {
        end--;
      }
      if (end > start + 1 || words.get(start).isContent()) {
        use.at(key(words.subList(start, end)), start, end);
      }
    }
  }

  private static void eachRun(List<Word> words, Use use) {
    for (int start = 1; start < words.size(); start++) {
      for (int end = start + 1; end <= Math.min(start + LONGEST, words.size()); end++) {
        if (end == start + 1 ? words.get(start).isContent() : isRun(words, start, end)) {
          use.at(key(words.subList(start, end)), start, end);
        }
      }
    }
  }

  private static boolean isRun(List<Word> words, int start, int end) {
    Word first = words.get(start);
    Word last = words.get(end - 1);
    boolean closes =
        last.isContent()
            && (!DebateWords.STANCE.contains(last.lower()) || HEADS.contains(last.lower()));
    if (!closes || !opens(first, words.get(start + 1))) {
      return false;
    }
    return words.subList(start + 1, end - 1).stream()
        .allMatch(w -> w.isContent() || LINKS.contains(w.lower()));
  }

  /** A title, such as "Mayor", is no part of a name. */
  private static boolean opens(Word first, Word next) {
    if (first.isCapitalised() && next.isCapitalised()) {
      if (WordList.TITLE.has(first.lower())) {
        return false;
      } else if (NAME_OPENERS.contains(first.lower())) {
        return true;
      }
    }
    return OPENERS.contains(first.lower())
        || (first.isContent() && !DebateWords.STANCE.contains(first.lower()));
  }

  private static String key(List<Word> words) {
    StringBuilder joined = new StringBuilder();
    words.forEach(word -> joined.append(word.lower()));
    return key(joined.toString());
  }

  /** Evens out spaces, hyphens, the plural, and a letter that some double, as in "Hilary". */
  private static String key(String lower) {
    String plain = singular(MARKS.removeFrom(lower));
    StringBuilder key = new StringBuilder();
    for (int i = 0; i < plain.length(); i++) {
      if (i == 0
          || plain.charAt(i) != plain.charAt(i - 1)
          || plain.length() <= SHORTEST_RESPELLED) {
        key.append(plain.charAt(i));
      }
    }
    return key.toString();
  }

  private static String singular(String word) {
    if (word.length() <= 3 || !word.endsWith("s") || word.endsWith("ss")) {
      return word;
    } else if (word.endsWith("ies") && word.length() > 4) {
      return word.substring(0, word.length() - 3) + "y";
    }
    return word.substring(
        0, word.length() - (word.endsWith("xes") || word.endsWith("ches") ? 2 : 1));
  }
}
