package io.github.stancekit.zeroshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Claim;
import io.github.stancekit.Distribution;
import io.github.stancekit.Frame;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import io.github.stancekit.internal.checkpoint.Tokenizer;
import io.github.stancekit.internal.checkpoint.Tokens;
import io.github.stancekit.internal.entailment.Hypotheses;
import io.github.stancekit.internal.entailment.TargetForm;
import io.github.stancekit.internal.network.Entailment;
import io.github.stancekit.models.Models;
import io.github.stancekit.serving.Device;
import io.github.stancekit.serving.Precision;
import io.github.stancekit.serving.Serving;
import io.github.stancekit.testing.TinyTransformer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZeroShotTest {
  private static final Topic LANES = Topic.of("bike lanes");
  private static final List<Query> QUERIES =
      List.of(
          Query.of("we love them", LANES),
          Query.of("bad", Claim.of("buses are safe")),
          Query.of(
              "the weather today is great and the buses are awful ".repeat(3),
              Frame.of("bike lanes are bad")),
          Query.of("hate \uD83D\uDE00 \uD800 them", LANES));

  @TempDir Path folder;

  private String tiny(String type) {
    return TinyTransformer.write(folder.resolve(type), type, TinyTransformer.ENTAILMENT).toString();
  }

  private static StanceModel load(String model, Serving.Builder serving) {
    return ZeroShot.builder().model(model).serving(serving.build()).load();
  }

  private static double gap(List<Prediction> a, List<Prediction> b) {
    return IntStream.range(0, 3 * a.size())
        .mapToDouble(
            i ->
                Math.abs(
                    a.get(i / 3).distribution().probability(i % 3)
                        - b.get(i / 3).distribution().probability(i % 3)))
        .max()
        .orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(strings = {"bert", "roberta", "distilbert", "deberta-v2", "bart"})
  void theGraphAgreesWithPaddedPyTorchBatches(String type) {
    String model = tiny(type);
    try (StanceModel fp32 = load(model, Serving.builder().precision(Precision.FP32));
        StanceModel torch = load(model, Serving.builder().device(Device.TORCH_CPU));
        StanceModel int8 = load(model, Serving.builder())) {
      List<Prediction> exact = fp32.predict(QUERIES);
      assertThat(gap(exact, torch.predict(QUERIES))).isLessThan(1e-5);
      assertThat(gap(exact, int8.predict(QUERIES))).isPositive().isLessThan(0.01);
    }
  }

  @Test
  void aRowAloneAndAmongOthersOnSixteenThreadsGetsTheSameAnswer() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(16);
    try (StanceModel model = load(tiny("deberta-v2"), Serving.builder())) {
      List<Prediction> alone = QUERIES.stream().map(model::predict).toList();
      for (Future<List<Prediction>> together :
          pool.invokeAll(
              Collections.<Callable<List<Prediction>>>nCopies(64, () -> model.predict(QUERIES)))) {
        assertThat(together.get()).isEqualTo(alone);
      }
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void closingAModelInUseEndsItsCallersCleanly() throws Exception {
    StanceModel model = load(tiny("bert"), Serving.builder());
    CountDownLatch running = new CountDownLatch(4);
    ExecutorService pool = Executors.newFixedThreadPool(4);
    List<Future<?>> callers = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      callers.add(
          pool.submit(
              () -> {
                model.predict(QUERIES);
                running.countDown();
                Stream.generate(() -> QUERIES).forEach(model::predict);
              }));
    }
    running.await();
    model.close();
    model.close();
    for (Future<?> caller : callers) {
      assertThatThrownBy(caller::get).hasRootCauseMessage("the model is closed");
    }
    pool.shutdown();
  }

  @Test
  void anInterruptedCallLeavesTheModelUsable() {
    try (StanceModel model = load(tiny("bert"), Serving.builder())) {
      List<Prediction> before = model.predict(QUERIES);
      Thread.currentThread().interrupt();
      assertThatThrownBy(() -> model.predict(QUERIES)).isInstanceOf(CancellationException.class);
      assertThat(Thread.interrupted()).isTrue();
      assertThat(model.predict(QUERIES)).isEqualTo(before);
    }
  }

  @Test
  void aLongTextIsReadWholeAndALongTargetIsRefused() {
    try (StanceModel model = load(tiny("bert"), Serving.builder())) {
      assertThat(model.predict("good ".repeat(100_000), LANES).truncated()).isFalse();
      assertThat(model.predict("good ".repeat(60), LANES).truncated()).isFalse();
      assertThat(model.predict("good", LANES).truncated()).isFalse();
      assertThatThrownBy(() -> model.predict("good", Claim.of("bad ".repeat(60))))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("target is too long");
    }
  }

  @Test
  void aTypedSeparatorStaysText() {
    try (Tokenizer tokenizer = Tokenizer.open(Path.of(tiny("bert"), "tokenizer.json"), 48)) {
      Tokens tokens = tokenizer.encode("good [SEP] bad", "a");
      assertThat(Arrays.stream(tokens.ids).filter(id -> id == 2)).hasSize(2);
      assertThat(tokens.types).startsWith(0, 0, 0).endsWith(0, 1, 1);
    }
  }

  @Test
  void wordingAndBiasAreOverriddenAndSaved() {
    String base = tiny("bert");
    Path file = folder.resolve("own.stance");
    try (StanceModel usual = load(base, Serving.builder());
        StanceModel own =
            ZeroShot.builder()
                .model(base)
                .wording(StanceObject.Type.TOPIC, "{} are good", "{} are bad")
                .noStanceBias(30)
                .scheme(LabelScheme.AGREE_DISAGREE)
                .load()) {
      assertThat(own.predict(QUERIES))
          .allMatch(prediction -> prediction.label().name().equals("neutral"));
      assertThat(side(own)).isNotCloseTo(side(usual), within(1e-4));
      own.save(file);
      try (StanceModel loaded = StanceModel.load(file)) {
        assertThat(loaded.predict(QUERIES)).isEqualTo(own.predict(QUERIES));
      }
    }
  }

  private static double side(StanceModel model) {
    Distribution answer = model.predict(QUERIES.get(0)).distribution();
    return answer.probability(Polarity.FAVOR) / answer.probability(Polarity.AGAINST);
  }

  @Test
  void aWordingWithNoPlaceForTheTargetIsRefused() {
    assertThatThrownBy(
            () ->
                ZeroShot.builder()
                    .wording(
                        StanceObject.Type.CLAIM,
                        "The author supports {target}",
                        "The author opposes {target}"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("with {} where the target goes");
  }

  @Test
  void notEntailedIsNotAgainst() {
    Entailment outputs = Entailment.of(List.of("not_entailment", "entailment")).orElseThrow();
    for (TargetForm type : TargetForm.values()) {
      Hypotheses wording = Hypotheses.standard(type, false);
      assertThat(
              wording
                  .read(
                      wording.odds(
                          Collections.nCopies(
                              wording.hypotheses(LANES).size(), new double[] {7, -7}),
                          outputs))[2])
          .isGreaterThan(0.5);
    }
  }

  @Test
  void unnamedOutputsNeedAMapping() {
    String model =
        TinyTransformer.write(folder, "bert", List.of("LABEL_0", "LABEL_1", "LABEL_2")).toString();
    assertThatThrownBy(() -> Models.load(model))
        .hasMessageContaining("LABEL_0")
        .hasMessageContaining("name them in order");
    try (StanceModel named =
        Models.builder(model).modelLabels(List.of("con", "pro", "none")).load()) {
      assertThat(named.predict("good", LANES).distribution().toMap().keySet())
          .containsExactly("con", "pro", "none");
    }
  }

  @Test
  void aMissingGpuIsAClearError() {
    assertThatThrownBy(() -> load(tiny("bert"), Serving.builder().device(Device.gpu(63))))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("no GPU 63");
  }

  @ParameterizedTest
  @ValueSource(strings = {"model.safetensors", "tokenizer.json", "config.json"})
  void aFileCutShortIsNamed(String name) throws IOException {
    Path file = Path.of(tiny("bert"), name);
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) / 2));
    assertThatThrownBy(() -> Models.load(file.getParent().toString()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(name);
  }
}
