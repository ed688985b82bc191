package io.github.stancekit.internal.reader;

import io.github.stancekit.Distribution;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * How one query is answered.
 *
 * @param excerpts what the model is asked, a pass each
 * @param pooling makes one answer of those to the excerpts
 */
public record Plan(List<Query> excerpts, Function<List<Distribution>, Distribution> pooling) {
  public static Plan onePass(Query query) {
    return new Plan(List.of(query), answers -> answers.get(0));
  }

  public Plan then(UnaryOperator<Distribution> step) {
    return new Plan(excerpts, pooling.andThen(step));
  }

  /** Answers all the plans with one call of the model. */
  public static List<Prediction> run(StanceModel model, List<Plan> plans) {
    Iterator<Prediction> answers =
        model.predict(plans.stream().flatMap(plan -> plan.excerpts.stream()).toList()).iterator();
    List<Prediction> pooled = new ArrayList<>();
    for (Plan plan : plans) {
      List<Distribution> own = new ArrayList<>();
      boolean truncated = false;
      while (own.size() < plan.excerpts.size()) {
        Prediction answer = answers.next();
        own.add(answer.distribution());
        truncated |= answer.truncated();
      }
      pooled.add(Prediction.of(plan.pooling.apply(own)).withTruncated(truncated));
    }
    return List.copyOf(pooled);
  }
}
