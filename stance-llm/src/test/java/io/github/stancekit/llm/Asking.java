package io.github.stancekit.llm;

import io.github.stancekit.Query;
import io.github.stancekit.Topic;
import io.github.stancekit.testing.MockEndpoint;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** What the module's tests share. */
final class Asking {
  static final Topic LANES = Topic.of("bike lanes");

  private Asking() {}

  static LlmModel.Builder at(MockEndpoint server) {
    LlmModel.Builder builder = LlmModel.builder(server.url()).modelName("mock").apiKey("");
    builder.settings.firstBackoff = Duration.ofMillis(1);
    return builder;
  }

  /** Gives each row's label, or why it has none. */
  static List<String> outcomes(LlmModel model, List<Query> queries) {
    return model.predictEach(queries).stream()
        .map(
            row ->
                row.error()
                    .map(Throwable::getMessage)
                    .orElseGet(() -> row.orElseThrow().label().name()))
        .toList();
  }

  static List<Query> rows(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> Query.of((i % 2 == 0 ? "love " : "hate ") + i, LANES))
        .toList();
  }
}
