package io.github.stancekit.bilstm;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.Dataset;
import io.github.stancekit.StanceModel;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.internal.trained.Toy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BiLstmTrainerTest {
  private static BiLstmTrainer.Builder small() {
    return BiLstmTrainer.builder().hiddenUnits(8).dimension(8).learningRate(0.02).dropout(0);
  }

  @Test
  void readsWordOrder() {
    Dataset data =
        Dataset.of(
            Toy.SCHEME,
            List.of(
                Toy.row("trams beat cars", Toy.TRAMS, 1, 0, 0),
                Toy.row("cars beat trams", Toy.TRAMS, 0, 1, 0)));
    assertThat(Evaluation.of(small().build().train(data), data).accuracy()).isEqualTo(1);
  }

  @Test
  void vectorsCarryOverToWordsThatTrainingNeverSaw(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("vectors.txt"),
            "splendid 2 0 0\nsuperb 1.9 0 0\ndreadful 0 2 0\nawful 0 1.9 0\nscheduled 0 0 2\n");
    StanceModel model = small().vectors(file).build().train(Toy.cues(60));
    assertThat(model.predict("the superb new line", Toy.TRAMS).label().name()).isEqualTo("favor");
    assertThat(model.predict("the awful new line", Toy.TRAMS).label().name()).isEqualTo("against");
    Files.delete(file);
    Toy.assertSurvivesSaving(model, Toy.cues(9), folder);
  }

  @Test
  void aLongerTextIsReadInPieces() {
    StanceModel model = small().maxWords(4).epochs(1).build().train(Toy.cues(9));
    assertThat(model.predict("a b c d", Toy.TRAMS).truncated()).isFalse();
    assertThat(model.predict("a b c d e", Toy.TRAMS).distribution())
        .isNotEqualTo(model.predict("a b c d f g", Toy.TRAMS).distribution());
    assertThat(model.predict("a b c d e", Toy.TRAMS).truncated()).isFalse();
  }

  @Test
  void stopsEarlyWhenTheLabelsAreNoise() {
    Random random = new Random(0);
    Dataset noise =
        Dataset.of(
            Toy.SCHEME,
            IntStream.range(0, 500)
                .mapToObj(
                    i ->
                        Toy.row(
                            "w" + random.nextInt(200),
                            Toy.TRAMS,
                            random.nextDouble(),
                            random.nextDouble(),
                            0))
                .toList());
    AtomicLong left = new AtomicLong();
    small()
        .epochs(100)
        .progress((task, done, total) -> left.set(total - done))
        .build()
        .train(noise);
    assertThat(left).hasPositiveValue();
  }
}
