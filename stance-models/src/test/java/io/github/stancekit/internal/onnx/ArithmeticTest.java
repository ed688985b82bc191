package io.github.stancekit.internal.onnx;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.internal.architecture.Backend;
import io.github.stancekit.internal.architecture.Output;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.checkpoint.Tokens;
import io.github.stancekit.serving.Serving;
import io.github.stancekit.testing.TinyTransformer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArithmeticTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"bert, MEAN", "roberta, FIRST", "deberta-v2, LOGITS", "bart, LOGITS"})
  void everyArithmeticIsCloseToFloatsAndIgnoresTheBatch(String type, Output output)
      throws IOException {
    Random random = new Random(0);
    List<Tokens> rows =
        Stream.generate(() -> 5 + random.nextInt(3))
            .map(n -> new Tokens(random.longs(n, 4, 20).toArray(), new long[n], false))
            .limit(24)
            .toList();
    Path tiny = TinyTransformer.write(folder.resolve(type), type, TinyTransformer.ENTAILMENT);
    List<float[]> exact = null;
    for (Arithmetic arithmetic : Arithmetic.values()) {
      Path graph = Files.createDirectory(folder.resolve(arithmetic.name()));
      try (Checkpoint checkpoint = Checkpoint.open(tiny.toString(), Serving.defaults())) {
        new Conversion(checkpoint, output, Serving.defaults()).write(graph, arithmetic);
      }
      try (Backend backend = new OnnxBackend(graph.resolve(GraphFile.GRAPH), true, output, 2)) {
        List<float[]> together = backend.run(rows);
        for (int i = 0; i < rows.size(); i++) {
          assertThat(backend.run(List.of(rows.get(i))).get(0)).containsExactly(together.get(i));
        }
        exact = exact == null ? together : exact;
        assertThat(Conversion.error(together, exact)).as(arithmetic.name()).isLessThan(0.06);
      }
    }
  }
}
