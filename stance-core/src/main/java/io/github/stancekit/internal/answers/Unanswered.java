package io.github.stancekit.internal.answers;

import com.google.common.collect.Lists;
import io.github.stancekit.Prediction;
import io.github.stancekit.Progress;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.UnansweredException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Lets one job go on past the queries that a model leaves unanswered, and counts them. */
public final class Unanswered {
  private static final int BATCH = 128;

  private long count;
  private @Nullable UnansweredException first;

  /** Answers each query in order, with an empty result where the model gave no answer. */
  public List<Optional<Prediction>> predict(StanceModel model, List<Query> queries) {
    try {
      return model.predict(queries).stream().map(Optional::of).toList();
    } catch (UnansweredException e) {
      // A language model remembers the batch, so asking again sends nothing.
      return queries.stream().map(query -> predict(model, query)).toList();
    }
  }

  /** Asks a batch at a time, and reports each as a step of this task. */
  public List<Optional<Prediction>> predict(
      StanceModel model, List<Query> queries, String task, Progress progress) {
    List<Optional<Prediction>> answers = new ArrayList<>();
    for (List<Query> batch : Lists.partition(queries, BATCH)) {
      answers.addAll(predict(model, batch));
      progress.update(task, answers.size(), queries.size());
    }
    return answers;
  }

  private Optional<Prediction> predict(StanceModel model, Query query) {
    try {
      return Optional.of(model.predict(query));
    } catch (UnansweredException e) {
      first = count++ == 0 ? e : first;
      return Optional.empty();
    }
  }

  public long count() {
    return count;
  }

  /** Warns of the rows left out, or throws the first cause if the job has no answer at all. */
  public void report(long answered) {
    if (first == null) {
      return;
    }
    if (answered == 0) {
      throw first;
    }
    LoggerFactory.getLogger(Unanswered.class)
        .warn(
            "{} of {} rows got no answer. The first: {}",
            count,
            count + answered,
            first.getMessage());
  }
}
