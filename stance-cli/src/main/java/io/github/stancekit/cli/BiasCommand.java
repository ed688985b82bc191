package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.annotation.Aggregator;
import io.github.stancekit.annotation.BiasFit;
import io.github.stancekit.annotation.BiasModel;
import io.github.stancekit.annotation.Covariates;
import io.github.stancekit.annotation.Votes;
import io.github.stancekit.annotation.report.AnnotatorReport;
import io.github.stancekit.data.OutputGuard;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "bias",
    description = "Estimates how annotators' traits shift their votes.",
    footer = {
      "",
      "Example:",
      "  stance bias votes.csv --workers workers.csv --covariates age,party"
    })
final class BiasCommand implements Runnable {
  @Mixin private VotesOptions input;
  @Mixin private SamplingOptions sampling;
  @Mixin private ResultOptions result;

  @Option(
      names = "--workers",
      required = true,
      paramLabel = "FILE",
      description = "A row for each worker, with the covariates.")
  private Path workers;

  @Option(
      names = "--covariates",
      required = true,
      paramLabel = "NAME",
      split = ",",
      description = "Columns of the workers' file: numbers, yes/no or categories.")
  private List<String> covariates;

  @Option(
      names = "--baseline",
      paramLabel = "NAME=LEVEL",
      description = "The level that a category's others are compared with. Default: the commonest.")
  private @Nullable Map<String, String> baselines;

  @Option(
      names = "--skip-missing",
      description =
          "Leave out the votes of workers who lack a covariate, instead of refusing them.")
  private boolean skipMissing;

  @Option(
      names = "--id-column",
      paramLabel = "NAME",
      description = "In the workers' file. Default: worker.")
  private @Nullable String idColumn;

  @Option(
      names = "--confidence",
      paramLabel = "P",
      description = "The mass of the credible intervals. Default: 0.95.")
  private double confidence = 0.95;

  @Option(names = "--items-out", paramLabel = "FILE", description = "Also write item positions.")
  private @Nullable Path itemsOut;

  @Option(names = "--workers-out", paramLabel = "FILE", description = "Also write worker biases.")
  private @Nullable Path workersOut;

  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Also write a report, for which the vigilance model is fitted too.")
  private @Nullable Path report;

  @Override
  public void run() {
    if (!(confidence > 0 && confidence < 1)) {
      throw new BadInputException("--confidence must be between 0 and 1, such as 0.95");
    }
    result.check(itemsOut, workersOut);
    OutputGuard.requireWritable(report);
    Votes votes = input.read();
    Covariates.Builder traits =
        Covariates.builder()
            .file(workers, covariates)
            .tableOptions(input.otherFiles())
            .skipMissing(skipMissing);
    Optional.ofNullable(idColumn).ifPresent(traits::workerColumn);
    Optional.ofNullable(baselines).ifPresent(levels -> levels.forEach(traits::baseline));
    BiasFit fit = BiasModel.fit(votes, traits.build(), sampling.sampling());
    result.print(fit.table(confidence));
    if (itemsOut != null) {
      fit.itemTable().write(itemsOut);
    }
    if (workersOut != null) {
      fit.workerTable().write(workersOut);
    }
    if (report != null) {
      AnnotatorReport.of(Aggregator.vigilance(sampling.sampling()).aggregate(fit.votes()))
          .withBias(fit)
          .write(report);
    }
  }
}
