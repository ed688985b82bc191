package io.github.stancekit;

import io.github.stancekit.internal.limits.Batches;
import io.github.stancekit.internal.limits.Deadline;
import io.github.stancekit.modelfile.ModelFileException;
import io.github.stancekit.modelfile.ModelLoader;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Answers what stance a text takes toward a target. A model is thread-safe, and a row's answer does
 * not depend on the rows beside it.
 */
public interface StanceModel extends AutoCloseable {
  /**
   * Opens a {@code .stance} file of any kind. This is the way where {@code stance-models} is
   * absent; its {@code Models} opens every other model too, and has the options.
   *
   * @throws ModelFileException if the file is corrupt, newer than this release, or needs a module
   *     that is not on the class path
   */
  static StanceModel load(Path file) {
    return ModelReader.read(file, ModelReader::model);
  }

  /**
   * Opens a {@code .stance} file from a stream, such as a resource in the application's jar. The
   * stream is read to its end, and left open.
   */
  static StanceModel load(InputStream file) {
    return ModelReader.read(file, "the model stream", ModelReader::model);
  }

  /** Returns the labels that this model answers in. */
  LabelScheme scheme();

  /**
   * Answers each query, in order. This is the fast way to ask many. It throws if any one is
   * refused, where {@link #predictEach} keeps the rest.
   */
  List<Prediction> predict(List<Query> queries);

  /**
   * Answers each query, or gives up once the time has passed. A transformer stops while it waits
   * for a core and between two sequences; any other model, between batches of 128 queries.
   *
   * @throws TimeoutException if it gave up; the model stays usable
   */
  default List<Prediction> predict(List<Query> queries, Duration timeout) throws TimeoutException {
    return within(timeout, queries, this::predict);
  }

  /** Answers one query. For many, {@link #predict(List)} is faster. */
  default Prediction predict(Query query) {
    return predict(List.of(query)).get(0);
  }

  /** Answers what stance one plain text takes toward a target. */
  default Prediction predict(String text, StanceObject target) {
    return predict(Query.of(text, target));
  }

  /** Answers lazily and in order, holding one batch in memory at a time. */
  default Stream<Prediction> predict(Stream<Query> queries) {
    return Batches.map(queries, 128, this::predict);
  }

  /**
   * Gives each query a prediction or an error, in order, so that one bad row costs no other its
   * answer.
   *
   * @throws ModelUnavailableException if the model can answer no more, through no row's fault
   */
  default List<Answer> predictEach(List<Query> queries) {
    return Answer.all(this, queries);
  }

  /** Like {@link #predictEach(List)}, but gives up as {@link #predict(List, Duration)} does. */
  default List<Answer> predictEach(List<Query> queries, Duration timeout) throws TimeoutException {
    return within(timeout, queries, this::predictEach);
  }

  private static <T> List<T> within(
      Duration timeout, List<Query> queries, Function<List<Query>, List<T>> ask)
      throws TimeoutException {
    return Deadline.within(
        timeout,
        () ->
            Batches.map(
                    queries.stream(),
                    128,
                    batch -> {
                      Deadline.current().check();
                      return ask.apply(batch);
                    })
                .toList());
  }

  /** Returns the only target that this model accepts, if it was trained for just one. */
  default Optional<StanceObject> fixedTarget() {
    return Optional.empty();
  }

  /**
   * Tells whether the model reads a long text whole and returns the passages behind its answers.
   * Such a model is never wrapped to read by passages again.
   */
  default boolean givesEvidence() {
    return false;
  }

  /** Returns how the model was made: its data's hash, settings, seed and base model. */
  default Map<String, String> provenance() {
    return Map.of();
  }

  /** Writes a {@code .stance} file. An existing file is replaced only once the new one is whole. */
  default void save(Path file) {
    ModelWriter.write(file, out -> out.model(this));
  }

  /**
   * Writes what a {@link ModelLoader} needs, starting with {@link ModelWriter#kind}. The scheme,
   * fixed target and provenance are written for it.
   */
  default void writeTo(ModelWriter out) {
    throw new StanceException(
        getClass().getName() + " cannot be saved; override writeTo and register a ModelLoader");
  }

  /**
   * Frees the model's memory, after calls in progress have ended. Closing twice is harmless. A
   * later call may throw {@link IllegalStateException}.
   */
  @Override
  default void close() {}
}
