package io.github.stancekit.bench.speed;

import io.github.stancekit.Query;
import io.github.stancekit.internal.architecture.Output;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.hub.PinnedModels;
import io.github.stancekit.internal.network.Network;
import io.github.stancekit.internal.network.TargetInput;
import io.github.stancekit.serving.Precision;
import io.github.stancekit.serving.Serving;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Sequences a second through a transformer from raw text, alone and in batches. */
@State(Scope.Benchmark)
public class TransformerBenchmark {
  private static final int BATCH = 8;

  @Param({"READER", "MINI_LM"})
  public PinnedModels model;

  @Param({"INT8", "FP32"})
  public Precision precision;

  /** Posts of about 40 tokens with their target, or comments of about 140. */
  @Param({"posts", "comments"})
  public String texts;

  private Network network;
  private List<Query> rows;
  private int next;

  @Setup
  public void load() {
    Serving serving = Serving.builder().precision(precision).build();
    network =
        Network.open(
            Checkpoint.open(model.repository(), serving),
            model == PinnedModels.MINI_LM ? Output.MEAN : Output.LOGITS,
            serving,
            512);
    rows =
        SampleTexts.queries(BATCH, texts.equals("posts") ? SampleTexts.POST : SampleTexts.COMMENT);
  }

  @TearDown
  public void close() {
    network.close();
  }

  @Benchmark
  public Object oneRow() {
    next = (next + 1) % BATCH;
    return run(rows.subList(next, next + 1));
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public Object batch() {
    return run(rows);
  }

  private Object run(List<Query> queries) {
    return network.run(
        tokenizer ->
            queries.stream().map(query -> TargetInput.PLAIN.encode(query, tokenizer)).toList());
  }
}
