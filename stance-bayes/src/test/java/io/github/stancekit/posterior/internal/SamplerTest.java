package io.github.stancekit.posterior.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.stancekit.BadInputException;
import io.github.stancekit.posterior.Estimate;
import io.github.stancekit.posterior.Sampling;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

class SamplerTest {
  /** Samples an exponential distribution: the global by a guided walk and the local by slices. */
  private static final class Exponential implements Chain, Move {
    private final SplittableRandom random;
    private final GuidedWalk walk;
    private double walked = 5;
    private double sliced = 5;

    Exponential(SplittableRandom random) {
      this.random = random;
      walk = new GuidedWalk(this, 1, 0.01, random);
    }

    private static double logDensity(double x) {
      return x < 0 ? Double.NEGATIVE_INFINITY : -x;
    }

    @Override
    public double propose(int direction, double step) {
      return logDensity(walked + step) - logDensity(walked);
    }

    @Override
    public void accept(int direction, double step) {
      walked += step;
    }

    @Override
    public void sweep(boolean tuning) {
      walk.sweep(tuning);
      sliced = Slice.next(Exponential::logDensity, sliced, 1, random);
    }

    @Override
    public double[] globals() {
      return new double[] {walked};
    }

    @Override
    public double[] locals() {
      return new double[] {sliced};
    }
  }

  /** A chain whose global and local at each sweep are given. */
  private static Chain scripted(IntToDoubleFunction global, IntToDoubleFunction local) {
    return new Chain() {
      private int t;

      @Override
      public void sweep(boolean tuning) {
        t++;
      }

      @Override
      public double[] globals() {
        return new double[] {global.applyAsDouble(t)};
      }

      @Override
      public double[] locals() {
        return new double[] {local.applyAsDouble(t)};
      }
    };
  }

  private static Draws run(Sampling.Builder sampling) {
    return Sampler.run("test", sampling.build(), Exponential::new);
  }

  private static Optional<String> warning(int draws, Function<SplittableRandom, Chain> chain) {
    Draws result = Sampler.run("test", Sampling.builder().warmup(0).draws(draws).build(), chain);
    return Convergence.check(List.of(result.estimate(0, "x")), result, local -> "worker 7");
  }

  @Test
  void bothKernelsSampleAKnownDensity() {
    Draws draws = run(Sampling.builder().draws(20_000));
    Estimate walked = draws.estimate(0, "x");
    assertThat(
            new double[] {walked.mean(), walked.sd(), draws.local(0).mean(), draws.local(0).sd()})
        .containsOnly(new double[] {1}, within(0.05));
  }

  @Test
  void theSeedAloneDecidesTheDraws() {
    double[][] one = run(Sampling.builder().threads(1)).global(0);
    assertThat(run(Sampling.builder().threads(4)).global(0)).isDeepEqualTo(one);
    assertThat(run(Sampling.builder().seed(2)).global(0)[0]).isNotEqualTo(one[0]);
    assertThat(one[0]).isNotEqualTo(one[1]);
  }

  @Test
  void progressCountsEverySweepAndCanStopTheFit() {
    AtomicLong most = new AtomicLong();
    run(Sampling.builder().progress((task, done, total) -> most.accumulateAndGet(done, Math::max)));
    assertThat(most).hasValue(5000);

    RuntimeException stop = new IllegalStateException("enough");
    assertThatThrownBy(
            () ->
                run(
                    Sampling.builder()
                        .progress(
                            (task, done, total) -> {
                              throw stop;
                            })))
        .isSameAs(stop);
  }

  @Test
  void anInterruptCancelsTheFit() {
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> run(Sampling.builder().draws(1_000_000)))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void theWarningNamesTheCause() {
    assertThat(warning(500, r -> scripted(t -> r.nextGaussian(), t -> r.nextGaussian()))).isEmpty();
    assertThat(
            warning(500, r -> scripted(t -> r.nextGaussian() + t / 100.0, t -> r.nextGaussian())))
        .hasValueSatisfying(w -> assertThat(w).contains("x has R-hat", "still drifting"));
    assertThat(
            warning(
                500,
                r -> {
                  double mode = 9 * r.nextGaussian();
                  return scripted(t -> mode + r.nextGaussian(), t -> r.nextGaussian());
                }))
        .hasValueSatisfying(w -> assertThat(w).contains("in a different place"));
    assertThat(warning(500, r -> scripted(t -> 1, t -> r.nextGaussian())))
        .hasValueSatisfying(w -> assertThat(w).contains("never moved"));
    assertThat(warning(8, r -> scripted(t -> t % 4, t -> t % 2)))
        .hasValueSatisfying(w -> assertThat(w).contains("too short"));
    assertThat(warning(500, r -> scripted(t -> r.nextGaussian(), t -> t)))
        .hasValueSatisfying(w -> assertThat(w).contains("worker 7 has R-hat"));
  }

  @Test
  void impossibleSettingsAreRefused() {
    assertThatThrownBy(() -> Sampling.builder().chains(0).build())
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("chains must be from 1 to 64, but is 0");
  }
}
