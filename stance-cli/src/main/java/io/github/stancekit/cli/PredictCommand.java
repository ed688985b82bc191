package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.batch.FilePrediction;
import io.github.stancekit.batch.PassageUnit;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.data.OutputGuard;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.RowMapping;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableWriter;
import io.github.stancekit.evidence.EvidencePage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "predict",
    description = "Prints the stance of a text, or of each row of a file.",
    footer = {
      "",
      "Examples:",
      "  stance predict posts.csv --topic vaccines --out labels.csv",
      "  stance predict posts.csv --llm http://127.0.0.1:8080/v1 --llm-model NAME"
    },
    sortOptions = false)
final class PredictCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE", arity = "0..1", description = InputOptions.FILE)
  private @Nullable Path file;

  @Option(names = "--text", paramLabel = "TEXT", description = "One text, in place of a file.")
  private @Nullable String text;

  @Option(
      names = "--context",
      paramLabel = "TEXT",
      description = "The post that --text replies to.")
  private @Nullable String context;

  @Mixin private QueryOptions input;
  @Mixin private ModelOptions models;
  @Mixin private EvidenceOptions evidence;

  @Option(
      names = "--page",
      paramLabel = "FILE.html",
      description =
          "Also write a page of the articles by verdict, with their evidence marked. Implies --evidence.")
  private @Nullable Path pageFile;

  @Option(
      names = "--unit",
      paramLabel = "sentence|paragraph",
      description = "Give a row for each passage that bears on the target, in place of each text.")
  private @Nullable PassageUnit unit;

  @Mixin private FormatOptions format;

  @Option(
      names = "--keep",
      paramLabel = "COLUMN",
      split = ",",
      description = "Copy these columns to the output.")
  private List<String> kept = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description =
          "Write here, in the format that the name ends with. After a kill, the same command resumes.")
  private @Nullable Path out;

  @Option(
      names = "--rejects",
      paramLabel = "FILE",
      description = "Set bad rows aside here, as JSON Lines, and go on.")
  private @Nullable Path rejects;

  @Override
  public void run() {
    if ((file == null) == (text == null)) {
      throw new BadInputException("give either a FILE or --text");
    }
    if (context != null && file != null) {
      throw new BadInputException("--context goes with --text; for a file, give --context-column");
    }
    if (models.estimates()) {
      if (unit != null) {
        throw new BadInputException("--llm-estimate counts whole texts; leave out --unit");
      }
      estimate();
      return;
    }
    OutputGuard.requireWritable(pageFile);
    EvidencePage page = EvidencePage.empty();
    evidence.wanted |= pageFile != null;
    FilePrediction.Counts counts;
    try (PredictionPrinter table = new PredictionPrinter()) {
      FilePrediction job = job(table, page).build();
      counts = file != null ? predictFile(job, file) : predictText(job);
    }
    if (pageFile != null) {
      page.write(pageFile);
    }
    warnIfCut(counts.truncated());
    if (counts.rejected() > 0) {
      Console.warn(counts.rejected() + " bad rows went to " + rejects);
    }
    if (counts.unanswered() > 0) {
      Console.warn(counts.unanswered() + " rows got no answer; --rejects FILE keeps such rows");
    }
    if (counts.withoutPassage() > 0) {
      Console.warn(
          counts.withoutPassage()
              + (counts.withoutPassage() == 1 ? " document has" : " documents have")
              + " no passage on the target, and so no row; a share of the rows is one of passages");
    }
  }

  private FilePrediction.Builder job(PredictionPrinter table, EvidencePage page) {
    FilePrediction.Builder job =
        FilePrediction.builder()
            .reader(input.reader())
            .keep(kept)
            .nameTargets(input.listsTargets())
            .batchSize(models.batchRows())
            .description(flags())
            .progress(
                (task, done, total) -> {
                  Console.flush();
                  Console.progress().update(task, done, total);
                });
    Optional.ofNullable(unit).ifPresent(job::unit);
    Optional.ofNullable(rejects).ifPresent(bad -> job.rejects(bad, FlagNames::in));
    Optional.ofNullable(out).ifPresent(job::out);
    FormatOptions.Form form =
        out == null ? format.orByTerminal() : format.or(FormatOptions.Form.JSONL);
    boolean readable = form == FormatOptions.Form.TABLE;
    if (readable && out != null) {
      throw new BadInputException(
          "--out writes jsonl, csv or tsv; choose one of those as --format");
    }
    if (!readable) {
      job.out(Console.out());
      if (format.isGiven()) {
        job.format(TableWriter.Format.valueOf(form.name()));
      }
    }
    if (readable || pageFile != null) {
      job.onAnswer(
          (row, answer) -> {
            if (readable) {
              table.print(row, answer);
            }
            if (pageFile != null) {
              page.add(row.getOrDefault("id", ""), answer.query(), answer.orElseThrow());
            }
          });
    }
    return job;
  }

  private void estimate() {
    if (file == null) {
      models.estimate(model -> Query.each(document(), targets(model)).stream());
      return;
    }
    try (Table table = input.reader().build().open(file)) {
      models.estimate(
          model -> {
            RowMapping mapping = input.reader(model).build().mapping(table);
            mapping.requireTarget();
            return table.rows().flatMap(row -> queries(mapping, row).stream());
          });
    }
  }

  /** A row that the run would set aside costs nothing. */
  private List<Query> queries(RowMapping mapping, Row row) {
    try {
      return mapping.selects(row) ? mapping.queries(row) : List.of();
    } catch (BadInputException e) {
      if (rejects == null) {
        throw e;
      }
      return List.of();
    }
  }

  private List<StanceObject> targets(StanceModel model) {
    return input.targets().isEmpty() ? List.of(input.target.require(model)) : input.targets();
  }

  private Document document() {
    return Document.of(Objects.requireNonNull(text))
        .withContext(Objects.requireNonNullElse(context, ""));
  }

  private FilePrediction.Counts predictText(FilePrediction job) {
    // Complain before a large model is fetched for nothing.
    Document document = document();
    if (input.targets().isEmpty() && models.isDefault()) {
      input.target.require(Optional.empty());
    }
    try (StanceModel model = evidence.wrap(models.open())) {
      return job.run(model, document, targets(model));
    }
  }

  private FilePrediction.Counts predictFile(FilePrediction job, Path source) {
    DatasetReader reader = input.reader().build();
    try (Table table = reader.open(source)) {
      RowMapping unaided = reader.mapping(table);
      table.require(kept.toArray(String[]::new));
      if (models.isDefault()) {
        unaided.requireTarget();
      }
      try (StanceModel model = evidence.wrap(models.open())) {
        return job.run(model, table);
      }
    }
  }

  /** Describes what decides the output, which a resumed run must share. */
  private String flags() {
    return spec.commandLine().getParseResult().matchedOptions().stream()
            .filter(option -> !List.of("--threads", "--debug").contains(option.longestName()))
            .filter(option -> !option.longestName().matches("--llm-(?!below).*"))
            .map(option -> option.longestName() + option.stringValues())
            .sorted()
            .toList()
            .toString()
        + (input.listsTargets() ? input.targets().hashCode() : "");
  }

  static void warnIfCut(long texts) {
    if (texts > 0) {
      Console.warn(
          texts
              + (texts == 1 ? " text was" : " texts were")
              + " too long for the model, which read only a part");
    }
  }
}
