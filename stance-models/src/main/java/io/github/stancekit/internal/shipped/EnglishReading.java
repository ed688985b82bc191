package io.github.stancekit.internal.shipped;

import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Query;
import io.github.stancekit.evidence.internal.article.Passage;
import io.github.stancekit.evidence.internal.article.RankedArticle;
import io.github.stancekit.evidence.internal.reading.NamedWeights;
import io.github.stancekit.internal.english.CueWord;
import io.github.stancekit.internal.english.Terms;
import io.github.stancekit.internal.reader.ClaimDigest;
import io.github.stancekit.internal.reader.Excerpts;
import io.github.stancekit.internal.reader.Plan;
import io.github.stancekit.internal.reader.Pools;
import io.github.stancekit.internal.reader.Ranker;
import io.github.stancekit.internal.reader.TokenLimit;
import io.github.stancekit.internal.reader.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Plans how a shipped model reads an English text, for an answer in four labels.
 *
 * <p>These models learned from passages, and background misleads them. So where a text fits but is
 * more than a passage, its one pass reads only the part that has the target's words. A text that
 * does not fit has its passages found by meaning too.
 *
 * @param verdict gives the answer on a claim of fact, from the features of its digest
 */
public record EnglishReading(
    TokenLimit limit,
    Ranker ranker,
    Function<Map<String, Double>, Distribution> verdict,
    Leaning motions) {
  private static final LabelScheme FOUR = LabelScheme.SUPPORT_REFUTE;
  private static final Distribution UNRELATED = Distribution.of(FOUR, 0.005, 0.005, 0.01, 0.98);

  private static final int WORDS_OF_A_PASSAGE = 100;
  private static final int WORDS_OF_A_SPEECH = 30;

  /** A post of fewer paragraphs is taken to be on one subject. */
  private static final int PARAGRAPHS_OF_AN_ARTICLE = 8;

  /** Below these, the cosine and the share of stems of any sentence are those of chance. */
  private static final double FAR_COSINE = 0.2;

  private static final double FAR_COVERAGE = 0.25;

  /** From this cosine, a sentence that does not name a topic is taken to be about it. */
  private static final double NEAR_COSINE = 0.55;

  /** A side this likely stands, though the text only nears the topic in other words. */
  private static final double SURE = 0.9;

  /** A window with less than this share of the best one's likeness is not read. */
  private static final double LEAST_SHARE_OF_LIKENESS = 0.4;

  public Plan plan(Query whole) {
    boolean fits = limit.fits(whole);
    Query query = fits ? whole : Excerpts.withShortContext(whole, ranker);
    Plan plan = fits || limit.fits(query) ? onePass(query) : byPassages(query);
    return (isSpeechOnMotion(query) ? plan.then(motions::apply) : plan).then(ClaimChecks.of(query));
  }

  private static boolean isSpeechOnMotion(Query query) {
    return Pools.isMotion(query.target())
        && Terms.words(query.document().fullText()).size() >= WORDS_OF_A_SPEECH;
  }

  private static boolean isUnrelated(Distribution answer) {
    return answer.top().equals(UNRELATED.top());
  }

  private Plan onePass(Query query) {
    Document document = query.document();
    if (Terms.words(document.fullText()).size() <= WORDS_OF_A_PASSAGE) {
      return Plan.onePass(query);
    }
    if (Pools.isFact(query.target())) {
      RankedArticle article = Ranker.BY_WORDS.rank(query);
      return ClaimDigest.hasAnchor(article) ? digest(article) : Plan.onePass(query);
    }
    return document.paragraphs().size() < PARAGRAPHS_OF_AN_ARTICLE
        ? Plan.onePass(query)
        : withoutBackground(query);
  }

  /** Leaves out the paragraphs that share no word with those that name the target. */
  private Plan withoutBackground(Query query) {
    RankedArticle article = Ranker.BY_WORDS.rank(query);
    Set<String> subject =
        Window.in(article).stream()
            .filter(Window::namesTarget)
            .flatMap(window -> window.passages().stream())
            .flatMap(passage -> passage.wording().stems.stream())
            .collect(Collectors.toSet());
    Set<Integer> paragraphs =
        article.passages.stream()
            .filter(passage -> !Collections.disjoint(subject, passage.wording().stems))
            .map(passage -> passage.place().paragraph())
            .collect(Collectors.toSet());
    List<Passage> kept =
        article.passages.stream().filter(p -> paragraphs.contains(p.place().paragraph())).toList();
    return kept.isEmpty()
        ? Plan.onePass(query).then(answer -> strays(answer, query) ? UNRELATED : answer)
        : Plan.onePass(Excerpts.of(article, kept));
  }

  /** A speech that takes sides on other things gets a weak side on a topic that it never nears. */
  private boolean strays(Distribution answer, Query query) {
    return isWeakSide(answer) && isOffTopic(ranker.rank(query));
  }

  private static boolean isWeakSide(Distribution answer) {
    return Pools.takesSide(answer) && answer.probability(answer.top()) < SURE;
  }

  private static boolean isOffTopic(RankedArticle article) {
    return article.query.document().context().isEmpty()
        && Window.in(article).stream().noneMatch(EnglishReading::isOnTopic);
  }

  private Plan byPassages(Query query) {
    RankedArticle article = ranker.rank(query);
    if (!Pools.isFact(query.target())) {
      return windows(article);
    }
    boolean far = article.bestCosine() < FAR_COSINE && article.coverage() < FAR_COVERAGE;
    return far && query.document().context().isEmpty()
        ? new Plan(List.of(), none -> UNRELATED)
        : digest(article);
  }

  private Plan digest(RankedArticle article) {
    List<Passage> digest = ClaimDigest.of(article);
    Map<String, Double> features = new HashMap<>();
    features.put("coverage", 3 * ClaimDigest.coverage(article, digest));
    long hedged = digest.stream().filter(p -> ClaimDigest.has(p, CueWord.HEARSAY)).count();
    features.put("hearsay", Math.sqrt((double) hedged / digest.size()));
    // A text that attributes much of what it says is less likely to vouch for any one sentence.
    features.put("reporting", 2 * Math.sqrt(reporting(article)));
    features.put("hedged_claim", article.target.cues.contains(CueWord.HEARSAY) ? 1.0 : 0);
    features.put("log_sentences", Math.log(article.passages.size()));
    boolean lacksNumber =
        article.target.stems.stream()
            .anyMatch(stem -> Character.isDigit(stem.charAt(0)) && !article.has(stem));
    features.put("lacks_number", lacksNumber ? 1.0 : 0);
    UnaryOperator<Distribution> numbers = ClaimChecks.ofNumbers(article.query);
    return new Plan(
        Excerpts.fitting(Excerpts.of(article, digest), limit),
        answers -> {
          // Unchecked, a wrong number would look to the weights like a missing one.
          Distribution answer = numbers.apply(Pools.surest(answers));
          Map<String, Double> all = new HashMap<>(features);
          FOUR.labels()
              .forEach(l -> all.put("model_" + l.name(), NamedWeights.log(answer.probability(l))));
          return verdict.apply(all);
        });
  }

  private Plan windows(RankedArticle article) {
    boolean offTopic = isOffTopic(article);
    if (offTopic && article.bestCosine() < FAR_COSINE) {
      return new Plan(List.of(), none -> UNRELATED);
    }
    List<Window> windows = Window.in(article);
    double best = windows.stream().mapToDouble(EnglishReading::likeness).max().orElseThrow();
    List<Query> excerpts = new ArrayList<>();
    List<Double> weights = new ArrayList<>();
    for (Window window : windows) {
      double share = likeness(window) / best;
      if (share >= LEAST_SHARE_OF_LIKENESS) {
        for (Query piece : Excerpts.fitting(Excerpts.of(article, window.passages()), limit)) {
          excerpts.add(piece);
          weights.add(share);
        }
      }
    }
    return new Plan(
        excerpts,
        answers -> {
          Distribution answer = Pools.weighed(answers, weights);
          // A post may argue at length with half of the topic's name. Then few windows are
          // unrelated.
          boolean elsewhere = article.coverage() == 0 || isUnrelated(Pools.mean(answers, weights));
          return offTopic && elsewhere && isWeakSide(answer) ? UNRELATED : answer;
        });
  }

  /** Returns the share of sentences that attribute or doubt something. */
  private static double reporting(RankedArticle article) {
    return (double)
            article.passages.stream()
                .filter(p -> ClaimDigest.has(p, CueWord.HEARSAY, CueWord.SPEECH, CueWord.DOUBT))
                .count()
        / article.passages.size();
  }

  private static double likeness(Window window) {
    return Math.max(1e-6, window.anchor().likeness());
  }

  /** Half of a name, such as "death" for the death penalty, needs a near meaning too. */
  private static boolean isOnTopic(Window window) {
    Passage anchor = window.anchor();
    return anchor.wording().vector.length == 0
        ? window.namesTarget()
        : anchor.overlap() > 0.99 || anchor.cosine() + 0.3 * anchor.overlap() >= NEAR_COSINE;
  }
}
