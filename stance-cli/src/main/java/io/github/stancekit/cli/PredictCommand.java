package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.RowMapping;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableFormat;
import io.github.stancekit.data.TableWriter;
import io.github.stancekit.evidence.EvidencePage;
import io.github.stancekit.internal.batch.FilePrediction;
import io.github.stancekit.internal.batch.OutputFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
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
  /** A name with no ending, or one of these, says nothing of the format. */
  private static final Pattern PLAIN_NAME =
      Pattern.compile("(?is)\\.?[^.]*(\\.gz)?|.*\\.(txt|out|log|jl|tmp|\\d+)(\\.gz)?");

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

  private @Nullable EvidencePage page;

  @Override
  public void run() {
    if ((file == null) == (text == null)) {
      throw new BadInputException("give either a FILE or --text");
    }
    if (context != null && file != null) {
      throw new BadInputException("--context goes with --text; for a file, give --context-column");
    }
    if (models.estimates()) {
      estimate();
      return;
    }
    OutputGuard.requireWritable(pageFile);
    page = pageFile == null ? null : EvidencePage.empty();
    evidence.wanted |= page != null;
    if (file != null) {
      predictFile(file, form());
    } else {
      predictText(document(), form());
    }
    if (page != null) {
      page.write(Objects.requireNonNull(pageFile));
    }
  }

  private void estimate() {
    if (file == null) {
      models.estimate(model -> queries(document(), model).stream());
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

  private List<Query> queries(Document document, StanceModel model) {
    return Query.each(
        document,
        input.targets().isEmpty() ? List.of(input.target.require(model)) : input.targets());
  }

  private Document document() {
    return Document.of(Objects.requireNonNull(text))
        .withContext(Objects.requireNonNullElse(context, ""));
  }

  private void predictText(Document document, FormatOptions.Form form) {
    // Complain before a large model is fetched for nothing.
    if (input.targets().isEmpty() && models.isDefault()) {
      input.target.require(Optional.empty());
    }
    try (StanceModel model = evidence.wrap(models.open());
        OutputFiles files = new OutputFiles(out, null, null, !converts())) {
      List<Query> queries = queries(document, model);
      List<Prediction> predictions = model.predict(queries);
      try (PredictionPrinter printer =
          new PredictionPrinter(
              model.scheme(), form, List.of(), input.listsTargets(), files, page)) {
        for (int i = 0; i < queries.size(); i++) {
          printer.print("1", queries.get(i), predictions.get(i), column -> "");
        }
      }
      files.commit();
      warnIfCut(predictions.stream().anyMatch(Prediction::truncated) ? 1 : 0);
    }
  }

  private void predictFile(Path source, FormatOptions.Form form) {
    DatasetReader plain = input.reader().build();
    try (Table table = plain.open(source)) {
      RowMapping unaided = plain.mapping(table);
      table.require(kept.toArray(String[]::new));
      if (models.isDefault()) {
        unaided.requireTarget();
      }
      // A page needs every row, so a run that writes one is not resumed.
      try (StanceModel model = evidence.wrap(models.open());
          OutputFiles files =
              new OutputFiles(out, rejects, page != null ? null : job(model), !converts())) {
        RowMapping mapping = input.reader(model).build().mapping(table);
        mapping.requireTarget();
        boolean targets = input.listsTargets() || mapping.onlyTarget().isEmpty();
        try (PredictionPrinter printer =
            new PredictionPrinter(model.scheme(), form, kept, targets, files, page)) {
          FilePrediction.run(
              model, table, mapping, printer, Console.progress(), models.batchRows());
        }
        files.commit();
        warnIfCut(files.truncated());
        if (files.rejected() > 0) {
          Console.warn(files.rejected() + " bad rows went to " + rejects);
        }
      }
    }
  }

  /** Describes what decides the output, which a resumed run must share. */
  private String job(StanceModel model) {
    return new TreeMap<>(model.provenance())
        + spec.commandLine().getParseResult().matchedOptions().stream()
            .filter(option -> !List.of("--threads", "--debug").contains(option.longestName()))
            .filter(option -> !option.longestName().matches("--llm-(?!below).*"))
            .map(option -> option.longestName() + option.stringValues())
            .sorted()
            .toList()
            .toString()
        + (input.listsTargets() ? input.targets().hashCode() : "");
  }

  /** Tells whether --out is a format other than text, and refuses an ending that is unknown. */
  private boolean converts() {
    if (out == null
        || TableWriter.Format.of(out).isPresent()
        || PLAIN_NAME.matcher(String.valueOf(out.getFileName())).matches()) {
      return false;
    }
    if (format.isGiven() && !out.toString().matches("(?is).*\\.(xlsx?|parquet)(\\.gz)?")) {
      return false;
    }
    TableFormat.forOutput(out);
    return true;
  }

  private FormatOptions.Form form() {
    if (out == null) {
      return format.orByTerminal();
    }
    if (converts()) {
      if (format.isGiven()) {
        throw new BadInputException("the name " + out + " gives the format; leave out --format");
      }
      return FormatOptions.Form.CSV;
    }
    FormatOptions.Form form =
        format.or(
            FormatOptions.Form.valueOf(
                TableWriter.Format.of(out).orElse(TableWriter.Format.JSONL).name()));
    if (form == FormatOptions.Form.TABLE) {
      throw new BadInputException(
          "--out writes jsonl, csv or tsv; choose one of those as --format");
    }
    return form;
  }

  static void warnIfCut(long texts) {
    if (texts > 0) {
      Console.warn(
          texts
              + (texts == 1 ? " text was" : " texts were")
              + " too long for the model and cut; --evidence reads a text whole");
    }
  }
}
