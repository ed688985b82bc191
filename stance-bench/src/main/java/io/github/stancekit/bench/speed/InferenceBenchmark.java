package io.github.stancekit.bench.speed;

import io.github.stancekit.Distribution;
import io.github.stancekit.Encoder;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.StanceModel;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.taxonomy.IndirectDetector;
import io.github.stancekit.taxonomy.Inference;
import io.github.stancekit.taxonomy.Retrieval;
import io.github.stancekit.taxonomy.Taxonomy;
import io.github.stancekit.transformer.SentenceEncoder;
import io.github.stancekit.zeroshot.ZeroShot;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Indirect detection over the frames of the sample taxonomy, with and without retrieval first. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Dai.djl.offline=true", "-DOPT_OUT_TRACKING=true"})
@Warmup(iterations = 1, time = 2)
@Measurement(iterations = 3, time = 2)
@SuppressWarnings("NullAway.Init")
public class InferenceBenchmark {
  private static final String POST =
      "I will believe in reactors when someone can tell me where the waste goes for good.";

  private Taxonomy taxonomy;
  private StanceModel model;
  private Encoder encoder;
  private IndirectDetector evoked;
  private IndirectDetector all;

  @Setup
  public void open() {
    taxonomy = Taxonomy.read(BenchData.root().resolve("examples/samples/nuclear-taxonomy.json"));
    model = ZeroShot.load();
    encoder = SentenceEncoder.load();
    Retrieval retrieval = Retrieval.byEncoder(encoder);
    evoked = IndirectDetector.builder(taxonomy, model).retrieval(retrieval).build();
    all =
        IndirectDetector.builder(taxonomy, model)
            .retrieval(retrieval.withMinSimilarity(0).withTop(taxonomy.frames().size()))
            .build();
  }

  @TearDown
  public void close() {
    model.close();
    encoder.close();
  }

  @Benchmark
  public Inference evokedFrames() {
    return evoked.infer(POST);
  }

  @Benchmark
  public Inference everyFrame() {
    return all.infer(POST);
  }

  @Benchmark
  public Inference rulesAlone() {
    Distribution stance = Distribution.of(LabelScheme.ACCEPT_REJECT, 0.7, 0.1, 0.2);
    return taxonomy.fromFrames(Map.of("waste", stance, "record", stance, "delay", stance));
  }
}
