package io.github.stancekit;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What came of one {@link Query} in a batch: a prediction, or the reason why there is none. */
public final class Answer {
  private final Query query;
  private final @Nullable Prediction prediction;
  private final @Nullable BadInputException error;

  private Answer(Query query, @Nullable Prediction prediction, @Nullable BadInputException error) {
    this.query = query;
    this.prediction = prediction;
    this.error = error;
  }

  /** Asks the queries together and, if the model refuses any, each alone to learn which. */
  static List<Answer> all(StanceModel model, List<Query> queries) {
    try {
      List<Prediction> predictions = queries.isEmpty() ? List.of() : model.predict(queries);
      return IntStream.range(0, queries.size())
          .mapToObj(i -> new Answer(queries.get(i), predictions.get(i), null))
          .toList();
    } catch (ModelUnavailableException e) {
      throw e;
    } catch (BadInputException e) {
      return queries.size() == 1
          ? List.of(new Answer(queries.get(0), null, e))
          : queries.stream().map(query -> all(model, List.of(query)).get(0)).toList();
    }
  }

  /** Returns what was asked. */
  public Query query() {
    return query;
  }

  /** Returns the model's answer, or nothing if there is an {@link #error}. */
  public Optional<Prediction> prediction() {
    return Optional.ofNullable(prediction);
  }

  /** Returns why this query has no {@link #prediction}, if it has none. */
  public Optional<BadInputException> error() {
    return Optional.ofNullable(error);
  }

  /** Returns the prediction, or throws the error. */
  public Prediction orElseThrow() {
    return prediction().orElseThrow(() -> Objects.requireNonNull(error));
  }

  @Override
  public String toString() {
    return error == null ? String.valueOf(prediction) : "no answer: " + error.getMessage();
  }
}
