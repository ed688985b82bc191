package io.github.stancekit.cli;

import io.github.stancekit.Example;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.StanceModel;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.data.OutputGuard;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.evaluation.Mistakes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "evaluate",
    description = "Scores a model on a labelled file.",
    footer = {
      "",
      "Example:",
      "  stance evaluate labelled.csv --topic vaccines --mistakes mistakes.csv"
    },
    sortOptions = false)
final class EvaluateCommand implements Runnable {
  @Parameters(paramLabel = "FILE", description = InputOptions.FILE)
  private Path file;

  @Mixin private QueryOptions input;
  @Mixin private LabelOptions labels;
  @Mixin private ModelOptions models;
  @Mixin private EvidenceOptions evidence;

  @Option(names = "--json", description = "Print one JSON object.")
  private boolean json;

  @Option(
      names = "--macro-over",
      paramLabel = "LABEL",
      split = ",",
      description = "Also average F1 over just these labels: favor,against.")
  private List<String> chosen = new ArrayList<>();

  @Option(
      names = "--mistakes",
      paramLabel = "FILE",
      description = "Write the rows that the model got wrong here, surest first.")
  private @Nullable Path mistakes;

  @Override
  public void run() {
    if (models.estimates()) {
      models.estimate(model -> input.reader(model).defaultSplit("test").build().queries(file));
      return;
    }
    OutputGuard.requireTables(mistakes);
    try (StanceModel model = evidence.wrap(models.open())) {
      DatasetReader reader = labels.apply(input.reader(model)).defaultSplit("test").build();
      LabelScheme scheme =
          labels.scheme().orElseGet(() -> Evaluation.schemeFor(model, reader, file));
      List<Label> averaged = chosen.stream().map(scheme::get).distinct().toList();
      AtomicLong rows = new AtomicLong();
      try (Stream<Example> examples = reader.examples(file, scheme)) {
        print(
            score(
                model,
                scheme,
                examples.peek(
                    example ->
                        Console.progress().update("Scoring (rows)", rows.incrementAndGet(), -1))),
            averaged);
      }
    }
  }

  private Evaluation score(StanceModel model, LabelScheme scheme, Stream<Example> gold) {
    if (mistakes == null) {
      return Evaluation.of(model, scheme, gold);
    }
    Mistakes found = Mistakes.of(model, scheme, gold);
    found.table().write(mistakes);
    return found.evaluation();
  }

  private void print(Evaluation evaluation, List<Label> averaged) {
    if (json) {
      JsonLine.print(EvaluationJson.of(evaluation, averaged));
    } else {
      Console.println(evaluation);
      if (!averaged.isEmpty()) {
        Console.println(
            String.format(
                Locale.ROOT,
                "\nmacro-F1 over %s %.3f (95%% interval %s)",
                averaged,
                evaluation.matrix().macroF1(averaged),
                evaluation.matrix().interval(drawn -> drawn.macroF1(averaged))));
      }
    }
    PredictCommand.warnIfCut(evaluation.truncated());
  }
}
