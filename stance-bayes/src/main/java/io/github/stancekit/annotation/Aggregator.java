package io.github.stancekit.annotation;

import io.github.stancekit.posterior.Sampling;

/**
 * A way to combine votes into a label distribution for each item. The result does not depend on the
 * order of the votes. Thread-safe.
 */
public interface Aggregator {
  /** Fits the method to the votes. Check the result's {@link Aggregation#warning}. */
  Aggregation aggregate(Votes votes);

  /**
   * The vigilance model of Luo et al. (2020, appendix F), by MCMC. Its soft labels are the answers
   * of a fully attentive worker, so an ambiguous item stays ambiguous however many votes it has.
   */
  static Aggregator vigilance() {
    return vigilance(Sampling.defaults());
  }

  /** Like {@link #vigilance()}, with your own chains, draws and seed. */
  static Aggregator vigilance(Sampling sampling) {
    return new VigilanceModel(sampling);
  }

  /**
   * Dawid and Skene (1979): one true label for each item, and a confusion matrix for each worker.
   */
  static Aggregator dawidSkene() {
    return new TrueLabels("dawid-skene", DawidSkene::new);
  }

  /**
   * MACE (Hovy et al. 2013): one true label for each item, which a worker either knows or guesses.
   */
  static Aggregator mace() {
    return new TrueLabels("mace", Mace::new);
  }

  /** Each label's share of an item's votes. */
  static Aggregator majority() {
    return new MajorityVote();
  }
}
