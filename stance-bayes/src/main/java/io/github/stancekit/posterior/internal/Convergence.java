package io.github.stancekit.posterior.internal;

import io.github.stancekit.posterior.Estimate;
import io.github.stancekit.posterior.internal.diagnostics.Diagnostics;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import smile.math.MathEx;

/** Decides whether a fit can be trusted and, if not, says why and what to do. */
public final class Convergence {
  private static final double MAX_RHAT = 1.05;
  private static final int MIN_ESS = 100;

  /** Looser than for the globals, since the largest of thousands is high by chance alone. */
  private static final double MAX_LOCAL_RHAT = 1.2;

  private record Checked(Estimate estimate, double rhat, double ess) {}

  private Convergence() {}

  /** Returns the warning for a fit that has not converged. */
  public static Optional<String> check(
      List<Estimate> globals, Draws draws, IntFunction<String> localName) {
    return checkGlobals(globals).or(() -> checkLocals(draws, localName));
  }

  private static Optional<String> checkGlobals(List<Estimate> globals) {
    List<Checked> checked = globals.stream().map(e -> new Checked(e, e.rhat(), ess(e))).toList();
    // NaN sorts last, so a parameter that never moved counts as the worst.
    Checked worst = checked.stream().max(Comparator.comparingDouble(Checked::rhat)).orElseThrow();
    if (!(worst.rhat < MAX_RHAT)) {
      return warning("%s has R-hat %.2f: %s", worst.estimate.name(), worst.rhat, cause(worst));
    }
    worst = checked.stream().min(Comparator.comparingDouble(Checked::ess)).orElseThrow();
    if (worst.ess < MIN_ESS) {
      return warning(
          "%s has only %.0f effective draws: the chains agree but are too short; take %.0f times"
              + " the draws (option draws)",
          worst.estimate.name(), worst.ess, Math.ceil(4 * MIN_ESS / worst.ess));
    }
    return Optional.empty();
  }

  /** Very few draws leave the tails' ESS undefined, which must not pass for a large one. */
  private static double ess(Estimate estimate) {
    double bulk = estimate.bulkEss();
    double tail = estimate.tailEss();
    return tail < bulk ? tail : bulk;
  }

  private static String cause(Checked parameter) {
    if (Double.isNaN(parameter.rhat)) {
      return "it never moved; lengthen the warm-up (option warmup), which tunes the steps";
    }
    double[][] chains = parameter.estimate.draws();
    int half = chains[0].length / 2;
    double[] drifts =
        Arrays.stream(chains)
            .mapToDouble(c -> mean(c, c.length - half, c.length) - mean(c, 0, half))
            .toArray();
    if (Math.abs(MathEx.mean(drifts)) > parameter.estimate.sd() / 2) {
      return "the chains are still drifting from their starts; lengthen the warm-up (option warmup)";
    }
    if (Arrays.stream(chains).allMatch(c -> Diagnostics.bulkEss(new double[][] {c}) >= MIN_ESS)) {
      return "each chain has settled, but in a different place, so the votes allow more than one"
          + " explanation; collect more votes per item";
    }
    return "the chains move slowly and have not yet covered the same ground; take more draws"
        + " (option draws)";
  }

  private static Optional<String> checkLocals(Draws draws, IntFunction<String> name) {
    double[] rhats = IntStream.range(0, draws.locals()).mapToDouble(draws::localRhat).toArray();
    int worst = MathEx.whichMax(rhats);
    return rhats[worst] < MAX_LOCAL_RHAT
        ? Optional.empty()
        : warning(
            "%s has R-hat %.2f: the chains agree on the whole but not on it; take more draws"
                + " (option draws)",
            name.apply(worst), rhats[worst]);
  }

  private static double mean(double[] values, int from, int to) {
    return Arrays.stream(values, from, to).sum() / (to - from);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
  private static Optional<String> warning(String format, Object... arguments) {
    return Optional.of(
        "the fit has not converged. " + String.format(Locale.ROOT, format, arguments));
  }
}
