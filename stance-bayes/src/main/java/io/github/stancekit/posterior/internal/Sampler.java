package io.github.stancekit.posterior.internal;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Futures;
import io.github.stancekit.posterior.Sampling;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** Runs a model's chains side by side. */
public final class Sampler {
  /** One chain's draws of each global, and the moments of the locals in each half of the chain. */
  record Trace(List<double[]> globals, Moments firstHalf, Moments secondHalf) {}

  private final String task;
  private final Sampling sampling;
  private final AtomicLong sweeps = new AtomicLong();

  private Sampler(String task, Sampling sampling) {
    this.task = task;
    this.sampling = sampling;
  }

  /** Starts each chain with random numbers of its own, and waits for them all. */
  public static Draws run(
      String task, Sampling sampling, Function<SplittableRandom, Chain> starter) {
    Sampler sampler = new Sampler(task, sampling);
    SplittableRandom seeds = new SplittableRandom(sampling.seed());
    ExecutorService pool =
        Executors.newFixedThreadPool(Math.min(sampling.threads(), sampling.chains()));
    try {
      CompletionService<Trace> finished = new ExecutorCompletionService<>(pool);
      List<Future<Trace>> futures = new ArrayList<>();
      for (int c = 0; c < sampling.chains(); c++) {
        SplittableRandom random = seeds.split();
        futures.add(finished.submit(() -> sampler.trace(starter.apply(random))));
      }
      // In order of finishing, so that the first failure stops the other chains.
      for (int c = 0; c < futures.size(); c++) {
        finished.take().get();
      }
      return new Draws(futures.stream().map(Futures::getUnchecked).toList());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException(task + " was interrupted");
    } catch (ExecutionException e) {
      Throwables.throwIfUnchecked(Objects.requireNonNullElse(e.getCause(), e));
      throw new IllegalStateException(e);
    } finally {
      pool.shutdownNow();
    }
  }

  private Trace trace(Chain chain) {
    for (int t = 0; t < sampling.warmup(); t++) {
      sweep(chain, true);
    }
    int draws = sampling.draws();
    double[][] globals = new double[chain.globals().length][draws];
    Moments firstHalf = new Moments(chain.locals().length);
    Moments secondHalf = new Moments(firstHalf.mean.length);
    for (int t = 0; t < draws; t++) {
      sweep(chain, false);
      double[] draw = chain.globals();
      for (int p = 0; p < draw.length; p++) {
        globals[p][t] = draw[p];
      }
      if (t < draws / 2) {
        firstHalf.add(chain.locals());
      } else if (t >= draws - draws / 2) {
        secondHalf.add(chain.locals());
      }
    }
    return new Trace(List.of(globals), firstHalf, secondHalf);
  }

  private void sweep(Chain chain, boolean tuning) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException(task + " was stopped");
    }
    chain.sweep(tuning);
    long total = (long) sampling.chains() * (sampling.warmup() + sampling.draws());
    sampling.progress().update(task, sweeps.incrementAndGet(), total);
  }
}
