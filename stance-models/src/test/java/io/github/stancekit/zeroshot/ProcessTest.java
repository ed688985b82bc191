package io.github.stancekit.zeroshot;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Example;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.testing.ChildJvm;
import io.github.stancekit.testing.TinyTransformer;
import io.github.stancekit.transformer.TransformerTrainer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own can show. */
class ProcessTest {
  @TempDir Path folder;

  @Test
  void aTrainedModelServesWithoutPyTorch() throws Exception {
    Path base = TinyTransformer.write(folder.resolve("base"), "bert", TinyTransformer.ENTAILMENT);
    Path file = folder.resolve("model.stance");
    try (StanceModel model =
        TransformerTrainer.builder().base(base.toString()).epochs(1).build().train(Serve.data())) {
      model.save(file);
      assertThat(
              ChildJvm.output(
                  ChildJvm.of(
                          jar -> !jar.matches(".*(pytorch|djl.api|gson|jna-|protobuf).*"),
                          Serve.class,
                          file,
                          base)
                      .start()))
          .contains(model.predict(Serve.data().queries()).toString())
          .contains("add the dependencies ai.djl.pytorch")
          .endsWith("exit 0");
    }
  }

  static final class Serve {
    private Serve() {}

    static Dataset data() {
      LabelScheme scheme = LabelScheme.FAVOR_AGAINST;
      return Dataset.of(
          scheme,
          Map.of("good", "favor", "bad", "against").entrySet().stream()
              .sorted(Map.Entry.comparingByKey())
              .map(
                  row ->
                      Example.of(
                          row.getKey(),
                          Query.of(row.getKey(), Topic.of("buses")),
                          Distribution.certain(scheme, scheme.get(row.getValue()))))
              .toList());
    }

    public static void main(String[] args) {
      try (StanceModel model = StanceModel.load(Path.of(args[0]))) {
        System.out.println(model.predict(data().queries()));
        TransformerTrainer.builder().base(args[1]).build().train(data()).close();
      } catch (BadInputException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  @Test
  void exitingWhileModelsLoadAndRunDoesNotCrashAndTwoProcessesShareTheGraphCache()
      throws Exception {
    Path base = TinyTransformer.write(folder, "deberta-v2", TinyTransformer.ENTAILMENT);
    for (int round = 0; round < 2; round++) {
      List<Process> pair =
          List.of(ChildJvm.of(Exit.class, base).start(), ChildJvm.of(Exit.class, base).start());
      for (Process process : pair) {
        assertThat(ChildJvm.output(process))
            .doesNotContain("damaged", "OrtException")
            .endsWith("exit 7");
      }
    }
  }

  @Test
  void aModelAnswersAndSavesInAShutdownHook() throws Exception {
    Path base = TinyTransformer.write(folder.resolve("base"), "bert", TinyTransformer.ENTAILMENT);
    Path file = folder.resolve("model.stance");
    Path again = folder.resolve("again.stance");
    try (StanceModel model = ZeroShot.builder().model(base.toString()).load()) {
      model.save(file);
      assertThat(ChildJvm.output(ChildJvm.of(Hook.class, file, again).start()))
          .contains("late " + model.predict(Serve.data().queries()))
          .endsWith("exit 7");
      try (StanceModel saved = StanceModel.load(again)) {
        assertThat(saved.predict(Serve.data().queries()))
            .isEqualTo(model.predict(Serve.data().queries()));
      }
    }
  }

  static final class Hook {
    private Hook() {}

    public static void main(String[] args) {
      StanceModel model = StanceModel.load(Path.of(args[0]));
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  () -> {
                    for (int i = 0; i < 30; i++) {
                      LockSupport.parkNanos(50_000_000);
                      model.predict(Serve.data().queries());
                    }
                    System.out.println("late " + model.predict(Serve.data().queries()));
                    model.save(Path.of(args[1]));
                    model.close();
                  }));
      System.exit(7);
    }
  }

  static final class Exit {
    private Exit() {}

    public static void main(String[] args) throws InterruptedException {
      CountDownLatch loads = new CountDownLatch(6);
      for (int i = 0; i < 4; i++) {
        new Thread(
                () ->
                    Stream.generate(() -> ZeroShot.builder().model(args[0]).load())
                        .forEach(
                            model -> {
                              loads.countDown();
                              model.predict(Serve.data().queries());
                              model.close();
                            }))
            .start();
      }
      System.exit(loads.await(2, TimeUnit.MINUTES) ? 7 : 1);
    }
  }
}
