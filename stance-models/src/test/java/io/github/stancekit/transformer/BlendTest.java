package io.github.stancekit.transformer;

import static org.assertj.core.api.Assertions.assertThat;

import ai.djl.pytorch.jni.JniUtils;
import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Example;
import io.github.stancekit.Prediction;
import io.github.stancekit.StanceModel;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.testing.TinyTransformer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlendTest {
  private static final Dataset DATA = TransformerTrainerTest.data(60);

  @TempDir Path folder;

  private static int right(Example row) {
    return DATA.scheme().indexOf(row.label());
  }

  private static Prediction between(int before, int after, double share) {
    double[] scores = new double[3];
    scores[before] += 3 * share;
    scores[after] += 3 * (1 - share);
    return Prediction.of(Distribution.softmax(DATA.scheme(), scores));
  }

  private static Blend blend(ToIntFunction<Example> before, ToIntFunction<Example> after) {
    return Blend.choose(
        DATA,
        0,
        (in, out) -> {
          assertThat(in.examples()).doesNotContainAnyElementsOf(out.examples());
          return Blend.SHARES.stream()
              .map(
                  share ->
                      out.examples().stream()
                          .map(row -> between(before.applyAsInt(row), after.applyAsInt(row), share))
                          .toList())
              .toList();
        });
  }

  @Test
  void aTrainingThatGivesUpALabelIsUndone() {
    Blend blend = blend(BlendTest::right, row -> right(row) % 2);
    assertThat(blend.share()).isEqualTo(1);
    assertThat(blend.describe()).contains("1.000 at the start", "no gain");
  }

  @Test
  void aTrainingThatHelpsIsKept() {
    assertThat(blend(row -> 0, BlendTest::right).describe())
        .contains("0.167 at the start and 1.000 after", "keeping 0%");
  }

  @Test
  void halfIsKeptWhereTheRowsCannotTellTheSharesApart() {
    assertThat(blend(BlendTest::right, BlendTest::right).share()).isEqualTo(0.5);
  }

  private static TransformerTrainer.Builder from(Path base) {
    return TransformerTrainer.builder().base(base.toString()).dropout(0).learningRate(1e-2);
  }

  private Path start(int epochs) {
    Path base = TinyTransformer.write(folder.resolve("base"), "bert", TinyTransformer.ENTAILMENT);
    Path file = folder.resolve("start.stance");
    try (StanceModel model = from(base).adapter(4).epochs(epochs).build().train(DATA)) {
      model.save(file);
    }
    return file;
  }

  @Test
  void labelsImproveAWeakStartAndTheModelSaysByHowMuch() {
    try (StanceModel model = from(start(1)).epochs(30).build().train(DATA)) {
      assertThat(Evaluation.of(model, DATA).accuracy()).isGreaterThan(0.9);
      assertThat(model.provenance().get("cross_validation")).contains("after training");
    }
  }

  @Test
  void aRuinousTrainingLeavesTheStartsAnswers() {
    Path file = start(40);
    try (StanceModel start = StanceModel.load(file);
        StanceModel model = from(file).learningRate(0.9).epochs(2).build().train(DATA)) {
      assertThat(model.predict(DATA.queries())).isEqualTo(start.predict(DATA.queries()));
    }
  }

  @Test
  void trainsOnTheThreadsThatItIsGivenAndPutsTheNumberBack() {
    Path file = start(1);
    int usual = JniUtils.getNumThreads();
    Set<Integer> seen = new HashSet<>();
    from(file)
        .epochs(1)
        .threads(usual + 1)
        .progress(
            (task, done, total) -> {
              if (task.contains("steps")) {
                seen.add(JniUtils.getNumThreads());
              }
            })
        .build()
        .train(TransformerTrainerTest.data(3))
        .close();
    assertThat(seen).containsExactly(usual + 1);
    assertThat(JniUtils.getNumThreads()).isEqualTo(usual);
  }
}
