package io.github.stancekit.posterior.internal;

import io.github.stancekit.posterior.Estimate;
import io.github.stancekit.posterior.internal.diagnostics.Diagnostics;
import java.util.List;
import java.util.stream.Stream;
import smile.math.MathEx;

/**
 * What the chains of one fit found, by position in {@link Chain#globals} and {@link Chain#locals}.
 */
public final class Draws {
  private final List<Sampler.Trace> traces;
  private final List<Moments> halves;

  Draws(List<Sampler.Trace> traces) {
    this.traces = traces;
    halves = traces.stream().flatMap(t -> Stream.of(t.firstHalf(), t.secondHalf())).toList();
  }

  /** A global's draws, an array a chain. */
  public double[][] global(int position) {
    return traces.stream().map(trace -> trace.globals().get(position)).toArray(double[][]::new);
  }

  public Estimate estimate(int position, String name) {
    return Estimate.of(name, global(position));
  }

  public MeanAndSd local(int position) {
    double[] means = means(position);
    int n = halves.get(0).count;
    double squares =
        MathEx.sum(variances(position)) * (n - 1)
            + Diagnostics.variance(means) * (means.length - 1) * n;
    return new MeanAndSd(MathEx.mean(means), Math.sqrt(squares / ((double) n * means.length - 1)));
  }

  int locals() {
    return halves.get(0).mean.length;
  }

  /** A local's split R-hat, which needs only moments and so is not rank-normalised. */
  double localRhat(int position) {
    return Diagnostics.plainRhat(means(position), variances(position), halves.get(0).count);
  }

  private double[] means(int position) {
    double[] means = new double[halves.size()];
    for (int h = 0; h < means.length; h++) {
      means[h] = halves.get(h).mean[position];
    }
    return means;
  }

  private double[] variances(int position) {
    double[] variances = new double[halves.size()];
    for (int h = 0; h < variances.length; h++) {
      variances[h] = halves.get(h).squares[position] / (halves.get(h).count - 1);
    }
    return variances;
  }
}
