package io.github.stancekit.examples;

import io.github.stancekit.annotation.BiasFit;
import io.github.stancekit.annotation.BiasModel;
import io.github.stancekit.annotation.CovariateEffect;
import io.github.stancekit.annotation.Covariates;
import io.github.stancekit.annotation.Votes;
import io.github.stancekit.posterior.Estimate;
import java.util.Locale;

/**
 * Asks which traits of the annotators shift their votes. The workers are invented and their votes
 * simulated: cyclists read texts as more favorable, and age and district have no effect.
 */
public final class AnnotatorBias {
  private AnnotatorBias() {}

  public static void main(String[] args) {
    Votes votes = Votes.read(Samples.path("bike-lanes-votes.csv"));
    Covariates covariates =
        Covariates.read(Samples.path("bike-lanes-workers.csv"), "cyclist", "age", "district");

    BiasFit fit = BiasModel.fit(votes, covariates);
    System.out.println(fit.warning().orElse("The chains converged."));
    for (CovariateEffect effect : fit.effects()) {
      Estimate ratio = effect.propensityRatio("favor");
      boolean clear = ratio.interval(0.95).lower() > 1 || ratio.interval(0.95).upper() < 1;
      System.out.printf(
          Locale.ROOT,
          "%s, %s: %.2f times as likely to answer favor (%s)%s%n",
          effect.name(),
          effect.contrast(),
          ratio.mean(),
          ratio.interval(0.95),
          clear ? ", a clear effect" : "");
    }
  }
}
