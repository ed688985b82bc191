package io.github.stancekit.bench.speed;

import io.github.stancekit.OpinionFrame;
import io.github.stancekit.framing.OpinionFrameExtractor;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** News articles per second, from raw text to frames, on one thread. */
@State(Scope.Benchmark)
public class FramesBenchmark {
  private static final int ARTICLES = 20;

  private final OpinionFrameExtractor extractor = new OpinionFrameExtractor();
  private List<String> texts;

  @Setup
  public void read() {
    texts = SampleTexts.articles(ARTICLES);
  }

  @Benchmark
  @OperationsPerInvocation(ARTICLES)
  public List<List<OpinionFrame>> extract() {
    return texts.stream().map(extractor::extract).toList();
  }
}
