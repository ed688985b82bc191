package io.github.stancekit.cli;

import io.github.stancekit.Example;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.StanceModel;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.internal.Json;
import io.github.stancekit.internal.Schemes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "evaluate", description = "Scores a model on a labelled file.", sortOptions = false)
final class EvaluateCommand implements Runnable {
  @Parameters(
      paramLabel = "FILE",
      description = "CSV, TSV or JSON Lines, plain or gzipped, or - for standard input.")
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

  @Override
  public void run() {
    try (StanceModel model = evidence.wrap(models.open())) {
      DatasetReader reader = labels.apply(input.reader(model)).defaultSplit("test").build();
      LabelScheme fallback = Schemes.covering(model.scheme(), LabelScheme.FAVOR_AGAINST);
      // A first pass finds the file's own labels, and any bad row before the model has run for
      // long.
      LabelScheme scheme =
          labels
              .scheme()
              .orElseGet(
                  () -> Files.isRegularFile(file) ? reader.findScheme(file, fallback) : fallback);
      List<Label> averaged = chosen.stream().map(scheme::get).distinct().toList();
      AtomicLong rows = new AtomicLong();
      try (Stream<Example> examples = reader.examples(file, scheme)) {
        print(
            Evaluation.of(
                model,
                scheme,
                examples.peek(
                    example ->
                        Console.progress().update("Scoring (rows)", rows.incrementAndGet(), -1))),
            averaged);
      }
    }
  }

  private void print(Evaluation evaluation, List<Label> averaged) {
    if (json) {
      Console.println(Json.write(EvaluationJson.of(evaluation, averaged)));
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
