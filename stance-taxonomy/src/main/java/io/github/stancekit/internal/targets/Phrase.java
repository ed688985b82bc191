package io.github.stancekit.internal.targets;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import io.github.stancekit.internal.frames.DebateWords;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** How a corpus uses a run of words. With no tagger, its neighbours tell whether it is a noun. */
final class Phrase {
  private static final double LEAST_NOUN_SHARE = 0.2;
  private static final double LEAST_CAPITALISED_SHARE = 0.7;

  private static final Set<String> ARTICLES = Set.of("a", "an");
  private static final Set<String> BEFORE_VERDICT =
      Set.of("is", "are", "was", "were", "be", "been", "such", "what", "just", "not");

  final String key;
  int uses;

  /** Its uses in sentences, which a closing hashtag is not, and those that are clearly a noun's. */
  private int running;

  private int asNoun;
  private int inside;
  private int capitalised;
  private final Multiset<String> spellings = TreeMultiset.create(Comparator.reverseOrder());

  Phrase(String key) {
    this.key = key;
  }

  /** Counts the use from {@code start} up to {@code end}. */
  void add(List<Word> passage, int start, int end) {
    List<Word> words = passage.subList(start, end);
    Word before = passage.get(start - 1);
    Word after = passage.get(end);
    uses++;
    boolean inSentence = !before.tagged() && !after.tagged() && !after.isBreak();
    if (words.get(0).tagged() && !inSentence) {
      return;
    }
    boolean capitals = words.get(0).isCapitalised() && words.get(end - start - 1).isCapitalised();
    boolean object =
        DebateWords.BEFORE_NOUN.contains(before.lower()) || (capitals && !before.isBreak());
    boolean subject = !before.isContent() && DebateWords.AFTER_SUBJECT.contains(after.lower());
    running++;
    asNoun += subject || (object && after.endsPhrase() && !isVerdict(passage, start)) ? 1 : 0;
    inside += before.isBreak() ? 0 : 1;
    capitalised += capitals && !before.isBreak() ? 1 : 0;
    spellings.add(
        words.stream().map(Word::written).collect(Collectors.joining(" ")),
        before.isBreak() ? 1 : 3);
  }

  /** In "it is a disaster" the noun says what something is, and is no target itself. */
  private static boolean isVerdict(List<Word> passage, int start) {
    return ARTICLES.contains(passage.get(start - 1).lower())
        && BEFORE_VERDICT.contains(passage.get(start - 2).lower());
  }

  boolean isNoun() {
    return asNoun >= Math.max(LEAST_NOUN_SHARE * running, LEAST_NOUN_SHARE * uses / 2);
  }

  int nounUses() {
    return asNoun;
  }

  boolean isName() {
    return inside > 0 && capitalised >= LEAST_CAPITALISED_SHARE * inside;
  }

  /** Returns its commonest spelling, in which one inside a sentence counts for more. */
  String spelling() {
    return Collections.max(spellings.elementSet(), Comparator.comparingInt(spellings::count));
  }
}
