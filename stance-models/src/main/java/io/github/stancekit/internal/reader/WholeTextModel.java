package io.github.stancekit.internal.reader;

import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.evidence.internal.article.RankedArticle;
import io.github.stancekit.internal.training.Training;
import io.github.stancekit.modelfile.ModelWriter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Has a model with a token limit read a longer text by passages. It needs nothing but the model:
 * passages are found by the target's words, and a text that lacks those is read from end to end. It
 * is saved as the model alone.
 */
public final class WholeTextModel implements StanceModel {
  private final StanceModel model;
  private final TokenLimit limit;

  private WholeTextModel(StanceModel model, TokenLimit limit) {
    this.model = model;
    this.limit = limit;
  }

  /** Wraps a model that has a {@link TokenLimit}, and returns any other as it is. */
  public static StanceModel of(StanceModel model) {
    return model instanceof TokenLimit limit ? new WholeTextModel(model, limit) : model;
  }

  /** Undoes {@link #of}, for a caller that chooses passages itself. */
  public static StanceModel onePass(StanceModel model) {
    return model instanceof WholeTextModel whole ? whole.model : model;
  }

  @Override
  public List<Prediction> predict(List<Query> queries) {
    queries.forEach(query -> Training.requireTarget(fixedTarget().orElse(null), query));
    return Plan.run(model, queries.stream().map(query -> plan(query, limit)).toList());
  }

  /** Plans the reading of a text in any language, by a model with any labels. */
  public static Plan plan(Query whole, TokenLimit limit) {
    if (limit.fits(whole)) {
      return Plan.onePass(whole);
    }
    Query query = Excerpts.withShortContext(whole, Ranker.BY_WORDS);
    List<Query> excerpts =
        (limit.fits(query) ? List.of(query) : excerpts(query))
            .stream().flatMap(excerpt -> Excerpts.fitting(excerpt, limit).stream()).toList();
    return new Plan(
        excerpts,
        Pools.isFact(query.target())
            ? Pools::surest
            : answers -> Pools.weighed(answers, Collections.nCopies(answers.size(), 1.0)));
  }

  private static List<Query> excerpts(Query query) {
    RankedArticle article = Ranker.BY_WORDS.rank(query);
    if (Pools.isFact(query.target()) && ClaimDigest.hasAnchor(article)) {
      return List.of(Excerpts.of(article, ClaimDigest.of(article)));
    }
    List<Query> named =
        Window.in(article).stream()
            .filter(Window::namesTarget)
            .map(window -> Excerpts.of(article, window.passages()))
            .toList();
    return named.isEmpty() ? Excerpts.covering(query) : named;
  }

  @Override
  public LabelScheme scheme() {
    return model.scheme();
  }

  @Override
  public Optional<StanceObject> fixedTarget() {
    return model.fixedTarget();
  }

  @Override
  public Map<String, String> provenance() {
    return model.provenance();
  }

  @Override
  public void writeTo(ModelWriter out) {
    model.writeTo(out);
  }

  @Override
  public void close() {
    model.close();
  }
}
