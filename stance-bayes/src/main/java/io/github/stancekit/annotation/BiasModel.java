package io.github.stancekit.annotation;

import io.github.stancekit.BadInputException;
import io.github.stancekit.annotation.internal.fitting.Design;
import io.github.stancekit.annotation.internal.fitting.OrdinalChain;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.posterior.Sampling;
import io.github.stancekit.posterior.internal.Sampler;
import java.util.Arrays;

/**
 * The hierarchical ordinal model of annotator bias (Luo et al. 2020, appendix E), fitted by MCMC.
 * Each item has a position on the scale of labels. Each worker shifts every item by a bias of their
 * own, which their covariates explain in part.
 */
public final class BiasModel {
  private BiasModel() {}

  /** Fits the model with the {@linkplain Sampling#defaults default} chains. */
  public static BiasFit fit(Votes votes, Covariates covariates) {
    return fit(votes, covariates, Sampling.defaults());
  }

  /** Fits the model to votes whose labels are {@linkplain Votes#isOrdered ordered}. */
  public static BiasFit fit(Votes given, Covariates covariates, Sampling sampling) {
    Votes votes = covariates.usable(given);
    if (Arrays.stream(votes.index().totals()).filter(total -> total > 0).count() < 2) {
      throw new BadInputException(
          "every vote is "
              + Texts.quote(votes.labels().get(votes.index().label[0]))
              + "; bias shows only in votes with at least two labels");
    }
    if (!votes.isOrdered() && votes.labels().size() > 2) {
      throw new BadInputException(
          "the order of the labels "
              + String.join(", ", votes.labels())
              + " is unknown; list them from lowest to highest (option order)");
    }
    Design design = covariates.design(votes.workers());
    return new BiasFit(
        votes,
        design,
        Sampler.run(
            "Fitting the bias model",
            sampling,
            random -> new OrdinalChain(votes.index(), design.rows, random)));
  }
}
