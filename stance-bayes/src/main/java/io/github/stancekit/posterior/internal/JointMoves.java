package io.github.stancekit.posterior.internal;

import java.util.List;
import java.util.SplittableRandom;

/**
 * Moves that change many parameters at once, along the ridges of a posterior that updates of single
 * parameters cross slowly (the group moves of Liu and Sabatti 2000).
 *
 * @param <S> the model's parameters
 */
public final class JointMoves<S extends JointMoves.State<S>> implements Move {
  /** A model's parameters, with their density. */
  public interface State<S> {
    /** Takes over the parameters of another state. */
    void copyFrom(S other);

    /** The log posterior density, up to a constant. */
    double logDensity();

    /** Takes over a state whose density was just computed, and may leave that state spoiled. */
    default void adopt(S proposal) {
      copyFrom(proposal);
    }
  }

  /** A change to a state, where {@code -step} undoes {@code step}. */
  public interface Transform<S> {
    /** Changes the state and returns the log Jacobian. */
    double apply(S state, double step);
  }

  private final S current;
  private final S proposal;
  private final List<Transform<S>> transforms;
  private double currentDensity;
  private double proposalDensity;

  private JointMoves(S current, S scratch, List<Transform<S>> transforms) {
    this.current = current;
    this.proposal = scratch;
    this.transforms = List.copyOf(transforms);
  }

  /**
   * A walk of {@code current} by each transform, tried out on {@code scratch}. The more votes a
   * state explains, the shorter its first steps.
   */
  public static <S extends State<S>> GuidedWalk walk(
      S current, S scratch, List<Transform<S>> transforms, int votes, SplittableRandom random) {
    Move moves = new JointMoves<>(current, scratch, transforms);
    return new GuidedWalk(moves, transforms.size(), 3 / Math.sqrt(votes + 30), random);
  }

  @Override
  public double propose(int direction, double step) {
    if (direction == 0) {
      // Other updates have changed the state since the last sweep of these moves.
      currentDensity = current.logDensity();
    }
    proposal.copyFrom(current);
    double logJacobian = transforms.get(direction).apply(proposal, step);
    proposalDensity = proposal.logDensity();
    return proposalDensity - currentDensity + logJacobian;
  }

  @Override
  public void accept(int direction, double step) {
    current.adopt(proposal);
    currentDensity = proposalDensity;
  }
}
