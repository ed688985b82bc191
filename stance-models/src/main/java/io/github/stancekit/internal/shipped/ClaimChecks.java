package io.github.stancekit.internal.shipped;

import io.github.stancekit.Distribution;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.Query;
import io.github.stancekit.StanceObject;
import io.github.stancekit.evidence.internal.article.Passage;
import io.github.stancekit.evidence.internal.article.RankedArticle;
import io.github.stancekit.internal.reader.ClaimDigest;
import io.github.stancekit.internal.reader.Ranker;
import java.util.List;
import java.util.function.UnaryOperator;

/** Overrules a model where a claim's own words or numbers settle the matter. */
final class ClaimChecks {
  private static final LabelScheme FOUR = LabelScheme.SUPPORT_REFUTE;
  private static final Distribution STATED = Distribution.of(FOUR, 0.97, 0.01, 0.02, 0);

  /** A model this sure of a denial has seen one that the cue words miss. */
  private static final double SURELY_DENIED = 0.85;

  /** Among more than a few sentences, one needs this share of the claim's stems to decide it. */
  private static final double DECIDING = 0.3;

  private static final int FEW_SENTENCES = 3;

  private ClaimChecks() {}

  /** Returns the correction of an answer in four labels to an English query. */
  static UnaryOperator<Distribution> of(Query query) {
    if (query.target().type() != StanceObject.Type.CLAIM) {
      return answer -> answer;
    }
    if (Copies.mayHold(query) && Copies.stated(Ranker.BY_WORDS.rank(query))) {
      return answer -> answer.probability(Polarity.AGAINST) < SURELY_DENIED ? STATED : answer;
    }
    return ofNumbers(query);
  }

  static UnaryOperator<Distribution> ofNumbers(Query query) {
    String claim = query.target().text();
    return answer ->
        answer.top().polarity() != Polarity.NONE && Numbers.anyIn(claim) && contradicted(query)
            ? Distribution.of(
                FOUR,
                0,
                answer.probability(0) + answer.probability(1),
                answer.probability(2),
                answer.probability(3))
            : answer;
  }

  private static boolean contradicted(Query query) {
    RankedArticle article = Ranker.BY_WORDS.rank(query);
    List<Passage> digest = ClaimDigest.of(article);
    return (article.passages.size() <= FEW_SENTENCES || digest.get(0).overlap() >= DECIDING)
        && Numbers.contradict(query.target().text(), digest);
  }
}
