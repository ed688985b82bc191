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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Plans how a shipped model reads an English text, for an answer in four labels.
 *
 * <p>These models learned from passages, and background misleads them. So where a text fits but is
 * more than a passage, its one pass reads only the part that has the target's words. A text that
 * does not fit has its passages found by meaning too.
 *
 * @param verdict gives the answer on a claim of fact, from the features of its digest
 * @param sideWeight multiplies the odds that a window takes a side on a topic
 */
public record EnglishReading(
    TokenLimit limit,
    Ranker ranker,
    Function<Map<String, Double>, Distribution> verdict,
    double sideWeight) {
  private static final LabelScheme FOUR = LabelScheme.SUPPORT_REFUTE;
  private static final Distribution UNRELATED = Distribution.of(FOUR, 0.005, 0.005, 0.01, 0.98);

  private static final int WORDS_OF_A_PASSAGE = 100;

  /** A post of fewer paragraphs is taken to be on one subject. */
  private static final int PARAGRAPHS_OF_AN_ARTICLE = 8;

  /** Below these, the cosine and the share of stems of any sentence are those of chance. */
  private static final double FAR_COSINE = 0.2;

  private static final double FAR_COVERAGE = 0.25;

  /** From this cosine, a sentence that does not name a topic is surely about it. */
  private static final double NEAR_COSINE = 0.5;

  public Plan plan(Query whole) {
    boolean fits = limit.fits(whole);
    Query query = fits ? whole : Excerpts.withShortContext(whole, ranker);
    Plan plan = fits || limit.fits(query) ? onePass(query) : byPassages(query);
    return plan.then(ClaimChecks.of(query));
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
    if (document.paragraphs().size() < PARAGRAPHS_OF_AN_ARTICLE) {
      return Plan.onePass(query);
    }
    RankedArticle article = Ranker.BY_WORDS.rank(query);
    List<Passage> named =
        Window.in(article).stream()
            .filter(Window::namesTarget)
            .flatMap(window -> window.passages().stream())
            .toList();
    return Plan.onePass(named.isEmpty() ? query : Excerpts.of(article, named));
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
    boolean lacksNumber =
        article.target.stems.stream()
            .anyMatch(stem -> Character.isDigit(stem.charAt(0)) && !article.has(stem));
    features.put("lacks_number", lacksNumber ? 1.0 : 0);
    return new Plan(
        Excerpts.fitting(Excerpts.of(article, digest), limit),
        answers -> {
          Distribution answer = Pools.surest(answers);
          Map<String, Double> all = new HashMap<>(features);
          FOUR.labels()
              .forEach(l -> all.put("model_" + l.name(), NamedWeights.log(answer.probability(l))));
          return verdict.apply(all);
        });
  }

  private Plan windows(RankedArticle article) {
    List<Query> excerpts = new ArrayList<>();
    List<Double> weights = new ArrayList<>();
    for (Window window : Window.in(article)) {
      double weight = weight(article, window);
      if (weight > 0) {
        for (Query piece : Excerpts.fitting(Excerpts.of(article, window.passages()), limit)) {
          excerpts.add(piece);
          weights.add(weight);
        }
      }
    }
    return new Plan(excerpts, answers -> answers.isEmpty() ? UNRELATED : weighed(answers, weights));
  }

  /** Returns how surely a window is about the target, from 0 to 1. */
  private static double weight(RankedArticle article, Window window) {
    if (window.namesTarget() || article.query.document().context().isPresent()) {
      return 1;
    }
    double likeness =
        article.target.vector.length == 0 ? window.anchor().overlap() : window.anchor().cosine();
    return Math.min(1, (likeness - FAR_COSINE) / (NEAR_COSINE - FAR_COSINE));
  }

  private Distribution weighed(List<Distribution> answers, List<Double> weights) {
    List<Distribution> scaled = new ArrayList<>();
    for (int i = 0; i < answers.size(); i++) {
      scaled.add(Pools.scaleNoStance(answers.get(i), 1 / (sideWeight * weights.get(i))));
    }
    return Pools.weighed(scaled, weights);
  }
}
