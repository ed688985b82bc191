package io.github.stancekit.internal.reader;

import static io.github.stancekit.internal.english.CueWord.CONTRAST;
import static io.github.stancekit.internal.english.CueWord.DENIAL;
import static io.github.stancekit.internal.english.CueWord.DOUBT;
import static io.github.stancekit.internal.english.CueWord.HEARSAY;
import static io.github.stancekit.internal.english.CueWord.NEGATION;
import static io.github.stancekit.internal.english.CueWord.SPEECH;

import com.google.common.collect.Sets;
import io.github.stancekit.evidence.internal.article.Passage;
import io.github.stancekit.evidence.internal.article.RankedArticle;
import io.github.stancekit.internal.english.CueWord;
import io.github.stancekit.internal.passages.TermWeights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * Chooses what is read together, in one pass, on a claim of fact: the sentences that state it,
 * those that supply its other details, and those where the text may turn against it.
 */
public final class ClaimDigest {
  private static final int WORDS = 180;
  private static final int MOST_DETAILS = 3;
  private static final int MOST_TURNS = 2;
  private static final int LONGEST_BARE_VERDICT = 8;
  private static final int MOST_STEMS_IN_BARE_VERDICT = 3;

  /** A sentence with less than this share of the best one's likeness is background. */
  private static final double LEAST_SHARE_OF_LIKENESS = 0.4;

  /** A sentence may state the claim if it has two of its stems and this share of them, or half. */
  private static final double STATING = 0.2;

  private ClaimDigest() {}

  /** Tells whether some sentence has enough of the claim's words to build a digest on. */
  public static boolean hasAnchor(RankedArticle article) {
    return article.passages.stream()
        .anyMatch(
            passage ->
                passage.overlap()
                    >= (Sets.intersection(article.target.stems, passage.wording().stems).size() > 1
                        ? STATING
                        : 0.5));
  }

  /** Returns the passages, those most likely to decide first. */
  public static List<Passage> of(RankedArticle article) {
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
    return List.copyOf(chosen);
  }

  private static List<Passage> byPriority(RankedArticle article) {
    List<Passage> all = article.passages;
    List<Passage> top = article.varied(2, 3).stream().filter(p -> !p.inTitle()).toList();
    if (top.isEmpty()) {
      return all;
    }
    Passage best = top.get(0);
    Predicate<Passage> pertinent = p -> p.likeness() >= LEAST_SHARE_OF_LIKENESS * best.likeness();
    Passage before = beside(all, best, -1);
    Passage after = beside(all, best, 1);
    boolean introduced = before.wording().text.endsWith(":");
    boolean reported =
        introduced
            || has(best, HEARSAY, SPEECH, DOUBT)
            || best.wording().text.matches("(?s).*[?\"\u201d]");

    List<Passage> order = new ArrayList<>(List.of(best));
    all.stream().filter(Passage::inTitle).forEach(order::add);
    if (introduced) {
      order.add(before);
    }
    if (reported || has(after, DENIAL, NEGATION, CONTRAST, HEARSAY, DOUBT)) {
      order.add(after);
    }
    top.stream().limit(2).filter(pertinent).forEach(order::add);
    // A denial comes with the sentence before it, or it would seem to answer the claim. A far one
    // counts only where the text has not said the claim in its own voice.
    all.stream()
        .filter(ClaimDigest::denies)
        .filter(p -> reported || pertinent.test(p) || pertinent.test(beside(all, p, -1)))
        .sorted(
            Comparator.comparingDouble(p -> -Math.max(p.likeness(), beside(all, p, -1).likeness())))
        .limit(MOST_TURNS)
        .forEach(turn -> order.addAll(List.of(beside(all, turn, -1), turn)));
    order.addAll(details(article, best));
    if (reported) {
      order.add(all.get(all.size() - 1));
    }
    top.stream().filter(pertinent).forEach(order::add);
    return order;
  }

  /** Finds the sentences that have the claim's words that the best one lacks, rare ones first. */
  private static List<Passage> details(RankedArticle article, Passage best) {
    TermWeights weights = weights(article);
    Set<String> lacking = new LinkedHashSet<>(article.target.stems);
    lacking.removeAll(best.wording().stems);
    ToDoubleFunction<Passage> gain =
        passage ->
            lacking.stream()
                    .filter(passage.wording().stems::contains)
                    .mapToDouble(weights::of)
                    .sum()
                * (0.3 + Math.max(0, passage.cosine()));
    List<Passage> details = new ArrayList<>();
    while (details.size() < MOST_DETAILS) {
      Passage next = Collections.max(article.ranked, Comparator.comparingDouble(gain));
      if (!lacking.removeAll(next.wording().stems)) {
        break;
      }
      details.add(next);
    }
    return details;
  }

  /** Returns the share of the claim's stems that some passages have, rare ones counting more. */
  public static double coverage(RankedArticle article, List<Passage> some) {
    return weights(article)
        .coverage(
            article.target.stems,
            stem -> some.stream().anyMatch(passage -> passage.wording().stems.contains(stem)));
  }

  private static TermWeights weights(RankedArticle article) {
    return new TermWeights(article.passages.stream().map(p -> p.wording().stems).toList());
  }

  /** Finds a word of denial, or a verdict such as "It does not." that has few words of its own. */
  public static boolean denies(Passage passage) {
    return has(passage, DENIAL)
        || (has(passage, NEGATION)
            && passage.wording().words <= LONGEST_BARE_VERDICT
            && passage.wording().stems.size() <= MOST_STEMS_IN_BARE_VERDICT);
  }

  public static boolean has(Passage passage, CueWord... cues) {
    return Arrays.stream(cues).anyMatch(passage.wording().cues::contains);
  }

  /** Returns a neighbour, or at either end the passage itself. */
  private static Passage beside(List<Passage> all, Passage passage, int step) {
    return all.get(Math.max(0, Math.min(all.size() - 1, passage.index() + step)));
  }
}
