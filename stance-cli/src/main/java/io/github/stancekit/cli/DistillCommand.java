package io.github.stancekit.cli;

import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Trainer;
import io.github.stancekit.evaluation.ConfusionMatrix;
import io.github.stancekit.evaluation.Evaluation;
import io.github.stancekit.linear.LogisticTrainer;
import io.github.stancekit.transformer.Distillation;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "distill",
    description = "Has a model label your texts, and trains a small, fast model on its answers.",
    footer = {
      "",
      "Example:",
      "  stance distill posts.csv --topic vaccines --rows 3000 --out student.stance"
    },
    sortOptions = false)
final class DistillCommand implements Runnable {
  private enum Student {
    TRANSFORMER,
    LOGISTIC
  }

  @Parameters(
      paramLabel = "FILE",
      description = "Texts like those you will predict on. Labels are not needed, and are ignored.")
  private Path file;

  @Spec private CommandSpec spec;
  @Mixin private ModelOutput out;

  @Option(
      names = "--rows",
      paramLabel = "N",
      description = "Label only this many rows, drawn at random. Default: all.")
  private @Nullable Integer rows;

  @Option(
      names = "--encoder",
      paramLabel = "transformer|logistic",
      description = "The student. Default: transformer.")
  private Student kind = Student.TRANSFORMER;

  @Mixin private QueryOptions input;
  @Mixin private ModelOptions teachers;
  @Mixin private TrainingOptions training;
  @Mixin private TransformerOptions.Shared transformer;

  @Override
  public void run() {
    if (teachers.estimates()) {
      teachers.estimate(teacher -> queries(teacher).stream());
      return;
    }
    out.requireWritable();
    Trainer trainer = trainer();
    try (StanceModel teacher = teachers.open()) {
      Distillation result =
          Distillation.run(teacher, queries(teacher), trainer, Console.progress());
      try (StanceModel student = result.student()) {

        Evaluation agreement = result.agreement();
        Console.println(
            "Distilled "
                + student.provenance().get("examples")
                + " rows, with the labels "
                + student.scheme()
                + ".");
        Console.println(
            String.format(
                Locale.ROOT,
                "Agreement with the teacher on %d rows held out: %.3f (95%% interval %s), macro-F1 %.3f.",
                agreement.matrix().total(),
                agreement.accuracy(),
                agreement.matrix().interval(ConfusionMatrix::accuracy),
                agreement.macroF1()));
        out.save(student);
      }
    }
  }

  private Trainer trainer() {
    if (kind == Student.TRANSFORMER) {
      return transformer.trainer(
          training, teachers.device.get(), spec.findOption("--threads").getValue());
    }
    LogisticTrainer.Builder logistic = LogisticTrainer.builder();
    training.labelWeights().ifPresent(logistic::labelWeights);
    return logistic.build();
  }

  private List<Query> queries(StanceModel teacher) {
    try (Stream<Query> all = input.reader(teacher).defaultSplit("train").build().queries(file)) {
      return rows == null ? all.toList() : Distillation.sample(all, rows, training.seed);
    }
  }
}
