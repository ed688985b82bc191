package io.github.stancekit.bench.speed;

import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.bilstm.BiLstmTrainer;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Rows per second of the BiLSTM at its default size, from raw text. */
@State(Scope.Benchmark)
public class BiLstmBenchmark {
  private static final int ROWS = 200;

  private StanceModel model;
  private List<Query> queries;

  @Setup
  public void train() {
    model = BiLstmTrainer.builder().epochs(1).build().train(SampleTexts.labelled(1000));
    queries = SampleTexts.queries(ROWS, SampleTexts.POST);
  }

  @Benchmark
  @OperationsPerInvocation(ROWS)
  public List<Prediction> batch() {
    return model.predict(queries);
  }
}
