package io.github.stancekit.bench.speed;

import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.linear.LogisticTrainer;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Rows per second of logistic regression, from raw text to a prediction with its n-grams. */
@State(Scope.Benchmark)
public class LinearBenchmark {
  private static final int ROWS = 200;

  private StanceModel model;
  private List<Query> queries;

  @Setup
  public void train() {
    model = LogisticTrainer.builder().build().train(SampleTexts.labelled(1000));
    queries = SampleTexts.queries(ROWS, SampleTexts.POST);
  }

  @Benchmark
  @OperationsPerInvocation(ROWS)
  public List<Prediction> batch() {
    return model.predict(queries);
  }

  @Benchmark
  public Prediction oneRow() {
    return model.predict(queries.get(0));
  }
}
