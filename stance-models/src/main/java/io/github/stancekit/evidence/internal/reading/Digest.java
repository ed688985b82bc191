package io.github.stancekit.evidence.internal.reading;

import io.github.stancekit.Query;
import io.github.stancekit.evidence.internal.article.Passage;
import io.github.stancekit.evidence.internal.article.RankedArticle;
import io.github.stancekit.internal.english.CueWord;
import io.github.stancekit.internal.reader.Excerpts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/**
 * What a model reads in place of an article, in one pass: the passages that state the claim, and
 * those where an article gives its verdict. A short article is its own digest.
 *
 * @param passages those most likely to decide first
 */
public record Digest(RankedArticle article, List<Passage> passages) {
  /** About 250 tokens, a little more than the passages that the default model learned from. */
  private static final int WORDS = 180;

  private static final int WORDS_OF_A_SHORT_ARTICLE = 100;
  private static final int MOST_TURNS = 2;

  /** A verdict such as "It does not." is short, and shares no word with the claim. */
  private static final int LONGEST_BARE_VERDICT = 8;

  private static final int MOST_STEMS_IN_BARE_VERDICT = 3;

  /**
   * A passage with less than this share of the best one's likeness is background, which misleads.
   */
  private static final double LEAST_SHARE_OF_LIKENESS = 0.4;

  public static Digest of(RankedArticle article) {
    List<Passage> chosen = new ArrayList<>();
    Set<String> said = new HashSet<>();
    int words = 0;
    for (Passage passage : byPriority(article)) {
      int length = passage.wording().words;
      if ((chosen.isEmpty() || words + length <= WORDS) && said.add(passage.wording().text)) {
        chosen.add(passage);
        words += length;
      }
    }
    return new Digest(article, List.copyOf(chosen));
  }

  private static List<Passage> byPriority(RankedArticle article) {
    List<Passage> all = article.passages;
    Predicate<Passage> pertinent = pertinent(all);
    List<Passage> best =
        article.varied(2, 4).stream()
            .filter(passage -> !passage.inTitle())
            .filter(pertinent)
            .toList();
    List<Passage> order = new ArrayList<>(best.subList(0, Math.min(1, best.size())));
    all.stream().filter(Passage::inTitle).forEach(order::add);
    if (best.isEmpty()) {
      return order;
    }
    IntConsumer add = i -> order.add(all.get(Math.max(0, Math.min(all.size() - 1, i))));
    best.stream().limit(2).forEach(order::add);
    add.accept(best.get(0).index() + 1);
    add.accept(all.size() - 1);
    // A denial comes with the sentence before it, or it would seem to answer the claim.
    for (Passage turn : turns(article)) {
      add.accept(turn.index() - 1);
      order.add(turn);
    }
    all.stream().filter(passage -> !passage.inTitle()).limit(1).forEach(order::add);
    best.stream().limit(3).forEach(order::add);
    add.accept(all.size() - 2);
    best.forEach(passage -> add.accept(passage.index() + 1));
    article.ranked.stream().filter(pertinent).forEach(order::add);
    add.accept(best.get(0).index() + 2);
    return order;
  }

  /** All of a short article counts, and of a long one what is not far behind its best passage. */
  private static Predicate<Passage> pertinent(List<Passage> all) {
    if (all.stream().mapToInt(passage -> passage.wording().words).sum()
        <= WORDS_OF_A_SHORT_ARTICLE) {
      return passage -> true;
    }
    Passage best =
        Collections.max(
            all,
            Comparator.comparing((Passage p) -> !p.inTitle()).thenComparing(Passage::relevance));
    return passage ->
        passage.equals(best) || passage.likeness() >= LEAST_SHARE_OF_LIKENESS * best.likeness();
  }

  /** Finds the passages where the article may turn against what it has reported. */
  private static List<Passage> turns(RankedArticle article) {
    return article.passages.stream()
        .filter(
            passage ->
                passage.wording().cues.contains(CueWord.DENIAL)
                    || (passage.wording().cues.contains(CueWord.NEGATION)
                        && passage.wording().words <= LONGEST_BARE_VERDICT
                        && passage.wording().stems.size() <= MOST_STEMS_IN_BARE_VERDICT))
        .sorted(
            Comparator.comparingDouble(
                passage ->
                    -Math.max(
                        passage.likeness(),
                        article.passages.get(Math.max(0, passage.index() - 1)).likeness())))
        .limit(MOST_TURNS)
        .toList();
  }

  /** Returns the passage of the text that is most like the claim, or else the title. */
  Passage anchor() {
    return passages.stream()
        .max(Comparator.comparing((Passage p) -> !p.inTitle()).thenComparing(Passage::relevance))
        .orElseThrow();
  }

  public Query query() {
    return query(passages);
  }

  /** Asks about some of the passages, which are put in the order of the text. */
  public Query query(List<Passage> some) {
    return Excerpts.of(article, some);
  }
}
