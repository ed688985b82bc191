package io.github.stancekit.annotation.internal.fitting;

import io.github.stancekit.annotation.internal.votes.VoteIndex;
import io.github.stancekit.internal.estimation.Cholesky;
import io.github.stancekit.posterior.internal.Chain;
import io.github.stancekit.posterior.internal.GuidedWalk;
import io.github.stancekit.posterior.internal.JointMoves;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import smile.math.MathEx;

/**
 * A Metropolis-within-Gibbs chain for the ordinal bias model. The scales and effects are updated
 * both given the items and workers and together with them (the interweaving of Yu and Meng 2011).
 *
 * <p>The globals are β, then σ_q, σ_w, the thresholds, and the mean of q plus the mean of w. The
 * locals are q, then w.
 */
public final class OrdinalChain implements Chain {
  private static final double THRESHOLD_PRECISION = Math.pow(OrdinalState.THRESHOLD_PRIOR_SD, -2);

  /** Updating items and workers is cheap beside the joint moves, and lets those go further. */
  private static final int LOCAL_PASSES = 3;

  /** Each shift costs a pass over all votes, and the exact draws do most of the same work. */
  private static final int SWEEPS_BETWEEN_SHIFTS = 3;

  private final OrdinalState s;
  private final SplittableRandom random;
  private final GuidedWalk items;
  private final GuidedWalk workers;
  private final GuidedWalk scales;
  private final GuidedWalk shifts;
  private int sweeps;

  /** The covariates with a last column of −1, and that matrix's cross-products. */
  private final double[][] design;

  private final double[][] crossProducts;
  private final double[] locals;

  /** A chain from a random start; {@code x} has a row of covariates for each worker. */
  public OrdinalChain(VoteIndex votes, double[][] x, SplittableRandom random) {
    this.random = random;
    s = new OrdinalState(votes, x);
    s.sigmaQ = random.nextDouble(0.5, 3);
    s.sigmaW = random.nextDouble(0.2, 1.5);
    Arrays.setAll(s.q, i -> s.sigmaQ * random.nextGaussian());
    Arrays.setAll(s.w, j -> s.sigmaW * random.nextGaussian());
    int[] totals = votes.totals();
    double below = 0;
    for (int k = 0; k < s.c.length; k++) {
      below += (totals[k] + 1.0) / (votes.size() + votes.labels);
      s.c[k] = Math.log(below / (1 - below));
    }
    int columns = s.beta.length + 1;
    design = new double[x.length][];
    crossProducts = new double[columns][columns];
    for (int j = 0; j < x.length; j++) {
      design[j] = Arrays.copyOf(x[j], columns);
      design[j][columns - 1] = -1;
      for (int p = 0; p < columns; p++) {
        MathEx.axpy(design[j][p], design[j], crossProducts[p]);
      }
    }
    items = new GuidedWalk(OrdinalMove.ofItems(s), s.q.length, 1, random);
    workers = new GuidedWalk(OrdinalMove.ofWorkers(s), s.w.length, 0.4, random);
    scales =
        walk(
            List.of(
                OrdinalChain::stretchWorkers,
                (t, step) -> stretchItems(t, step) + stretchThresholds(t, step),
                OrdinalChain::stretchWorkers));
    shifts = walk(shifts());
    locals = new double[s.q.length + s.w.length];
  }

  private GuidedWalk walk(List<JointMoves.Transform<OrdinalState>> transforms) {
    return JointMoves.walk(s, new OrdinalState(s.votes, s.x), transforms, s.votes.size(), random);
  }

  private List<JointMoves.Transform<OrdinalState>> shifts() {
    List<JointMoves.Transform<OrdinalState>> transforms = new ArrayList<>();
    transforms.add(OrdinalChain::stretchItems);
    for (int k = 0; k < s.c.length; k++) {
      int threshold = k;
      transforms.add(
          (t, step) -> {
            t.c[threshold] += step;
            return 0;
          });
    }
    for (int p = 0; p < s.beta.length; p++) {
      int effect = p;
      double mean = -crossProducts[p][s.beta.length] / s.w.length;
      transforms.add((t, step) -> shiftEffect(t, effect, mean, step));
    }
    return transforms;
  }

  @Override
  public void sweep(boolean tuning) {
    s.refresh();
    for (int r = 0; r < LOCAL_PASSES; r++) {
      items.sweep(tuning);
      workers.sweep(tuning);
    }
    drawItemOrigin();
    drawEffectsAndWorkerOrigin();
    s.sigmaQ = NormalScale.next(s.sigmaQ, s.q.length, MathEx.dot(s.q, s.q), random);
    s.sigmaW = NormalScale.next(s.sigmaW, s.w.length, s.workerSquares(), random);
    scales.sweep(tuning);
    if (sweeps++ % SWEEPS_BETWEEN_SHIFTS == 0) {
      shifts.sweep(tuning);
    }
  }

  /**
   * No vote changes if δ is added to every q and c, so δ has a normal law from the priors alone.
   */
  private void drawItemOrigin() {
    double precision = s.q.length / (s.sigmaQ * s.sigmaQ) + s.c.length * THRESHOLD_PRECISION;
    double pull = -MathEx.sum(s.q) / (s.sigmaQ * s.sigmaQ) - MathEx.sum(s.c) * THRESHOLD_PRECISION;
    double delta = pull / precision + random.nextGaussian() / Math.sqrt(precision);
    add(s.q, delta);
    add(s.c, delta);
  }

  /** The same for w and c, where δ is the intercept of a normal regression of w, drawn with β. */
  private void drawEffectsAndWorkerOrigin() {
    int intercept = s.beta.length;
    double weight = 1 / (s.sigmaW * s.sigmaW);
    double[][] precision = new double[intercept + 1][intercept + 1];
    double[] pull = new double[intercept + 1];
    for (int p = 0; p <= intercept; p++) {
      MathEx.axpy(weight, crossProducts[p], precision[p]);
      precision[p][p] += p < intercept ? 1 : s.c.length * THRESHOLD_PRECISION;
    }
    for (int j = 0; j < s.w.length; j++) {
      MathEx.axpy(weight * s.w[j], design[j], pull);
    }
    pull[intercept] -= MathEx.sum(s.c) * THRESHOLD_PRECISION;
    Cholesky factor = new Cholesky(precision, intercept + 1);
    double[] whitened = factor.forward(pull);
    Arrays.setAll(whitened, p -> whitened[p] + random.nextGaussian());
    double[] draw = factor.backward(whitened);
    System.arraycopy(draw, 0, s.beta, 0, intercept);
    add(s.w, draw[intercept]);
    add(s.c, draw[intercept]);
  }

  private static double stretchItems(OrdinalState t, double step) {
    MathEx.scale(Math.exp(step), t.q);
    t.sigmaQ *= Math.exp(step);
    return (t.q.length + 1) * step;
  }

  private static double stretchThresholds(OrdinalState t, double step) {
    MathEx.scale(Math.exp(step), t.c);
    return t.c.length * step;
  }

  private static double stretchWorkers(OrdinalState t, double step) {
    double factor = Math.exp(step);
    for (int j = 0; j < t.w.length; j++) {
      double expected = t.expectedBias(j);
      t.w[j] = expected + factor * (t.w[j] - expected);
    }
    t.sigmaW *= factor;
    return (t.w.length + 1) * step;
  }

  /** Moves an effect with the workers it applies to; the thresholds follow the average worker. */
  private static double shiftEffect(OrdinalState t, int effect, double mean, double step) {
    t.beta[effect] += step;
    for (int j = 0; j < t.w.length; j++) {
      t.w[j] += step * t.x[j][effect];
    }
    add(t.c, step * mean);
    return 0;
  }

  private static void add(double[] values, double delta) {
    for (int n = 0; n < values.length; n++) {
      values[n] += delta;
    }
  }

  @Override
  public double[] globals() {
    int effects = s.beta.length;
    double[] globals = Arrays.copyOf(s.beta, effects + s.c.length + 3);
    globals[effects] = s.sigmaQ;
    globals[effects + 1] = s.sigmaW;
    System.arraycopy(s.c, 0, globals, effects + 2, s.c.length);
    globals[globals.length - 1] = MathEx.mean(s.q) + MathEx.mean(s.w);
    return globals;
  }

  @Override
  public double[] locals() {
    System.arraycopy(s.q, 0, locals, 0, s.q.length);
    System.arraycopy(s.w, 0, locals, s.q.length, s.w.length);
    return locals;
  }
}
