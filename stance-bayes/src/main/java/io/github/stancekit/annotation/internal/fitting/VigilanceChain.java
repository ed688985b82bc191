package io.github.stancekit.annotation.internal.fitting;

import io.github.stancekit.annotation.internal.votes.VoteIndex;
import io.github.stancekit.posterior.internal.Chain;
import io.github.stancekit.posterior.internal.GuidedWalk;
import io.github.stancekit.posterior.internal.JointMoves;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import smile.math.MathEx;

/**
 * A Metropolis-within-Gibbs chain for the vigilance model. Each scale is updated both given its
 * effects and together with them (the interweaving of Yu and Meng 2011), so it mixes whether the
 * votes say much or little.
 *
 * <p>The locals are q by item, then w by worker, then v.
 */
public final class VigilanceChain implements Chain {
  /** The names of {@link #globals()}. */
  public static final List<String> GLOBALS = List.of("sigma_q", "sigma_w", "mean_vigilance");

  private final VigilanceState s;
  private final SplittableRandom random;
  private final GuidedWalk items;
  private final List<GuidedWalk> workers;
  private final GuidedWalk joint;
  private final double[] locals;
  private int sweeps;

  /** A chain from a random start, which is near the vote counts but differs between chains. */
  public VigilanceChain(VoteIndex votes, SplittableRandom random) {
    this.random = random;
    s = new VigilanceState(votes);
    s.sigmaQ = random.nextDouble(1, 4);
    s.sigmaW = random.nextDouble(0.5, 2);
    for (int i = 0; i < votes.items; i++) {
      int[] counts = votes.counts(i);
      for (int k = 0; k < s.labels; k++) {
        s.q[i * s.labels + k] =
            s.sigmaQ * (Math.log(counts[k] + 0.5) + 0.5 * random.nextGaussian());
      }
    }
    Arrays.setAll(s.w, d -> s.sigmaW * random.nextGaussian());
    Arrays.setAll(s.v, j -> random.nextDouble(0.2, 0.8));
    s.refresh();
    items = new GuidedWalk(new VigilanceItemMove(s), s.q.length, 1.5, random);
    int directions = s.w.length + s.v.length;
    workers =
        List.of(
            new GuidedWalk(new VigilanceWorkerMove(s, false), directions, 0.7, random),
            new GuidedWalk(new VigilanceWorkerMove(s, true), directions, 0.7, random));
    List<JointMoves.Transform<VigilanceState>> transforms =
        List.of(
            VigilanceChain::stretchItems,
            VigilanceChain::stretchBiases,
            VigilanceChain::tradeVigilanceForSpread);
    joint = JointMoves.walk(s, new VigilanceState(votes), transforms, votes.size(), random);
    locals = new double[s.q.length + s.w.length + s.v.length];
  }

  @Override
  public void sweep(boolean tuning) {
    items.sweep(tuning);
    workers.get(sweeps++ % 2).sweep(tuning);
    s.centreRows(s.q);
    s.centreRows(s.w);
    s.sigmaQ = NormalScale.next(s.sigmaQ, s.itemDimensions(), s.itemSquares(), random);
    s.sigmaW = NormalScale.next(s.sigmaW, s.workerDimensions(), s.workerSquares(), random);
    // This also leaves the odds of all votes up to date for the next sweep's items.
    joint.sweep(tuning);
  }

  private static double stretchItems(VigilanceState s, double step) {
    double factor = Math.exp(step);
    for (int row = 0; row < s.q.length; row += s.labels) {
      for (int k = 0; k < s.labels; k++) {
        s.q[row + k] = s.mu[k] + factor * (s.q[row + k] - s.mu[k]);
      }
    }
    s.sigmaQ *= factor;
    return (s.itemDimensions() + 1) * step;
  }

  private static double stretchBiases(VigilanceState s, double step) {
    double factor = Math.exp(step);
    MathEx.scale(factor, s.w);
    s.sigmaW *= factor;
    return (s.workerDimensions() + 1) * step;
  }

  /**
   * Votes show the products v q and (1 − v) w far better than their factors. This move lowers the
   * odds of every v, and rescales q and w so that both products stay put where v is near one half.
   */
  private static double tradeVigilanceForSpread(VigilanceState s, double step) {
    double odds = Math.exp(-2 * step);
    LogProduct jacobian = new LogProduct();
    for (int j = 0; j < s.v.length; j++) {
      double normaliser = 1 + s.v[j] * (odds - 1);
      s.v[j] *= odds / normaliser;
      jacobian.times(odds / (normaliser * normaliser));
    }
    return jacobian.log() + stretchItems(s, step) + stretchBiases(s, -step);
  }

  @Override
  public double[] globals() {
    return new double[] {s.sigmaQ, s.sigmaW, MathEx.mean(s.v)};
  }

  @Override
  public double[] locals() {
    s.centreRows(s.q);
    System.arraycopy(s.q, 0, locals, 0, s.q.length);
    System.arraycopy(s.w, 0, locals, s.q.length, s.w.length);
    System.arraycopy(s.v, 0, locals, s.q.length + s.w.length, s.v.length);
    return locals;
  }
}
