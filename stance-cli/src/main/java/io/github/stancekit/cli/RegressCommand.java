package io.github.stancekit.cli;

import io.github.stancekit.prevalence.Regression;
import io.github.stancekit.prevalence.RegressionFit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "regress",
    description = "Regresses a stance on covariates, corrected for the model's errors.",
    footer = {
      "",
      "Example:",
      "  stance regress predictions.jsonl --labelled sheet.csv --covariates outlet,date"
    })
final class RegressCommand implements Runnable {
  enum Method {
    LINEAR,
    LOGISTIC
  }

  @Mixin private EstimateOptions input;
  @Mixin private ResultOptions result;

  @Option(
      names = "--outcome",
      paramLabel = "LABEL",
      description = "The label whose share is explained. Default: favor.")
  private String outcome = "favor";

  @Option(
      names = "--covariates",
      required = true,
      paramLabel = "NAME",
      split = ",",
      description = "Columns of the predictions: numbers, yes/no, categories or the date.")
  private List<String> covariates;

  @Option(names = "--method", paramLabel = "linear|logistic", description = "Default: linear.")
  private Method method = Method.LINEAR;

  @Option(
      names = "--baseline",
      paramLabel = "NAME=LEVEL",
      description = "The level that a category's others are compared with. Default: the commonest.")
  private Map<String, String> baselines = new LinkedHashMap<>();

  @Override
  public void run() {
    result.check();
    Regression regression =
        (method == Method.LINEAR
                ? Regression.linear(outcome, covariates)
                : Regression.logistic(outcome, covariates))
            .withConfidence(input.confidence);
    for (Map.Entry<String, String> baseline : baselines.entrySet()) {
      regression = regression.withBaseline(baseline.getKey(), baseline.getValue());
    }
    RegressionFit fit =
        input.reader().build().regress(regression, input.predictions, input.labelled);
    Optional.ofNullable(input.chart).ifPresent(fit::writeChart);
    result.print(fit.table());
  }
}
