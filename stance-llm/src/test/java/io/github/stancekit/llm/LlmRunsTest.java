package io.github.stancekit.llm;

import static io.github.stancekit.llm.Asking.LANES;
import static io.github.stancekit.llm.Asking.at;
import static io.github.stancekit.llm.Asking.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Claim;
import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.ModelUnavailableException;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.calibration.Cascade;
import io.github.stancekit.internal.answers.Unanswered;
import io.github.stancekit.testing.MockEndpoint;
import io.github.stancekit.testing.SharedData;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LlmRunsTest {
  @TempDir Path folder;

  @Test
  void requestsRunSideBySideUpToTheBoundAndAnswersKeepTheirOrder() {
    AtomicInteger now = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    CountDownLatch together = new CountDownLatch(1 + 6);
    MockEndpoint.Script script =
        call -> {
          most.accumulateAndGet(now.incrementAndGet(), Math::max);
          together.countDown();
          if (together.getCount() < 6) {
            together.await(30, TimeUnit.SECONDS);
          }
          Thread.sleep(Math.floorMod(call.text.hashCode(), 7));
          now.decrementAndGet();
          MockEndpoint.byWords(call);
        };
    try (MockEndpoint server = new MockEndpoint(script);
        LlmModel model = at(server).concurrency(6).build()) {
      assertThat(model.predict(rows(120).stream()).map(answer -> answer.label().name()))
          .containsExactlyElementsOf(
              rows(120).stream()
                  .map(q -> q.document().text().startsWith("love") ? "favor" : "against")
                  .toList());
      assertThat(most).hasValue(6);
    }
  }

  @Test
  void noRowIsPaidForTwiceUnlessWhatDecidesItsAnswerChanges() throws IOException {
    List<Query> queries = new ArrayList<>(rows(5));
    queries.addAll(List.of(queries.get(0), Query.of("a secret", LANES)));
    try (MockEndpoint server = new MockEndpoint(MockEndpoint::byWords)) {
      List<Optional<Prediction>> first = run(at(server), queries);
      assertThat(server.calls).hasSize(6);
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          String content = Files.readString(file);
          assertThat(content).doesNotContain("love", "hate");
          // As a crash in the middle of a write leaves it.
          Files.writeString(file, content.substring(0, 45) + content + content.substring(0, 45));
        }
      }
      assertThat(run(at(server).concurrency(2).maxRequests(0), queries)).isEqualTo(first);
      assertThat(server.calls).hasSize(6);
      run(at(server).modelName("other"), rows(1));
      run(at(server).codebook(Codebook.builder().example("Yes!", "favor").build()), rows(1));
      run(at(server).codebook(Codebook.builder().example("Yes!", "against").build()), rows(1));
      run(at(server).evidence(true), rows(1));
      run(at(server).answerTokens(9), rows(1));
      run(
          at(server),
          List.of(
              Query.of("love 0", Claim.of("bike lanes")),
              Query.of(Document.of("love 0").withContext("Hi"), LANES)));
      assertThat(server.calls).hasSize(13);
    }
  }

  private List<Optional<Prediction>> run(LlmModel.Builder builder, List<Query> queries) {
    try (LlmModel model = builder.cache(folder).build()) {
      return new Unanswered().predict(model, queries);
    }
  }

  @Test
  void aLimitStopsARunThatTheNextOneFinishes() {
    try (MockEndpoint server = new MockEndpoint(MockEndpoint::byWords)) {
      assertThatThrownBy(() -> run(at(server).maxRequests(10), rows(30)))
          .isInstanceOf(ModelUnavailableException.class)
          .hasMessageContaining("10 requests");
      assertThat(server.calls).hasSize(10);
      try (LlmModel model = at(server).cache(folder).maxTokens(2000).build()) {
        LlmUsage estimate = model.estimate(rows(30).stream());
        assertThat(List.of(estimate.requests(), estimate.cached())).containsExactly(20L, 10L);
        assertThat(estimate.inputTokens() / 20).isBetween(250L, 350L);
        assertThatThrownBy(() -> model.predict(rows(30)))
            .isInstanceOf(ModelUnavailableException.class)
            .hasMessageContaining("2000 tokens");
        assertThat(model.usage().inputTokens() + model.usage().outputTokens()).isEqualTo(6 * 307);
      }
      assertThat(run(at(server), rows(30))).allMatch(Optional::isPresent);
      assertThat(server.texts()).hasSize(30).doesNotHaveDuplicates();
    }
  }

  /** Is sure of "love", refuses "hate 3", and is unsure of the rest. */
  private static final class Local implements StanceModel {
    @Override
    public LabelScheme scheme() {
      return LabelScheme.FAVOR_AGAINST;
    }

    @Override
    public List<Prediction> predict(List<Query> queries) {
      return queries.stream().map(query -> answer(query.document().text())).toList();
    }

    private Prediction answer(String text) {
      if (text.equals("hate 3")) {
        throw new BadInputException("unreadable");
      }
      return Prediction.of(Distribution.of(scheme(), text.startsWith("love") ? 98 : 1, 1, 1));
    }
  }

  @Test
  void aCascadesEstimateIsWhatItThenSends() {
    try (MockEndpoint server = new MockEndpoint(MockEndpoint::byWords);
        StanceModel cascade = at(server).build().behind(new Local(), 0.8);
        LlmModel other = at(server).build()) {
      assertThat(LlmModel.estimate(cascade, rows(10).stream()).requests()).isEqualTo(4);
      assertThatThrownBy(() -> LlmModel.estimate(other.behind(cascade, 0.9), rows(10).stream()))
          .hasMessageContaining("cannot be estimated");
      assertThatThrownBy(() -> other.behind(new Local(), 80)).hasMessageContaining("0 to 1");
      assertThat(server.calls).isEmpty();
      cascade.predictEach(rows(10));
      assertThat(server.texts()).containsExactly("hate 1", "hate 5", "hate 7", "hate 9");
    }
  }

  @Test
  void aCacheThatCannotBeWrittenStopsTheRunBeforeItPays() throws IOException {
    try (MockEndpoint server = new MockEndpoint(MockEndpoint::byWords);
        LlmModel model = at(server).cache(Files.createFile(folder.resolve("a-file"))).build()) {
      assertThatThrownBy(() -> model.predict(rows(3)))
          .isInstanceOf(ModelUnavailableException.class);
      assertThat(server.calls).isEmpty();
    }
  }

  @Test
  void aSavedModelHoldsNoAddressAndAsksOnlyWhereItIsTold() throws IOException {
    Path file = folder.resolve("m.stance");
    Codebook codebook =
        Codebook.read(SharedData.root().resolve("examples/samples/bike-lanes-codebook.yaml"));
    try (MockEndpoint first = new MockEndpoint(MockEndpoint::byWords);
        MockEndpoint second = new MockEndpoint(MockEndpoint::byWords);
        StanceModel made =
            Cascade.of(
                at(first).build(), at(first).apiKey("k3y-hidden").codebook(codebook).build(), 2)) {
      made.save(file);
      try (ZipFile zip = new ZipFile(file.toFile())) {
        for (var entry : zip.stream().toList()) {
          assertThat(new String(zip.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8))
              .doesNotContain("127.0.0.1", "k3y");
        }
      }
      assertThatThrownBy(() -> StanceModel.load(file))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("option endpoint URL");
      assertThatThrownBy(() -> at(second).modelName("other").load(file))
          .hasMessageContaining("was made for");
      try (StanceModel opened = LlmModel.builder(second.url()).apiKey("").load(file)) {
        assertThat(opened.provenance()).isEqualTo(made.provenance());
        assertThat(opened.predict("I hate them.", LANES).label()).hasToString("against");
      }
      assertThat(first.calls).isEmpty();
    }
  }
}
