package io.github.stancekit.bench.speed;

import io.github.stancekit.Query;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.checkpoint.Tokenizer;
import io.github.stancekit.internal.hub.PinnedModels;
import io.github.stancekit.internal.network.TargetInput;
import io.github.stancekit.serving.Serving;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Posts a second through the default model's tokenizer, each with its target. */
@State(Scope.Benchmark)
public class TokenizerBenchmark {
  private Tokenizer tokenizer;
  private List<Query> rows;
  private int next;

  @Setup
  public void load() {
    tokenizer =
        Tokenizer.open(
            Checkpoint.open(PinnedModels.READER.repository(), Serving.defaults()).tokenizer(), 512);
    rows = SampleTexts.queries(300, SampleTexts.POST);
  }

  @TearDown
  public void close() {
    tokenizer.close();
  }

  @Benchmark
  public Object tokenize() {
    next = (next + 1) % rows.size();
    return TargetInput.PLAIN.encode(rows.get(next), tokenizer);
  }
}
