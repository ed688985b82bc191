package io.github.stancekit.batch;

import io.github.stancekit.Answer;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.Progress;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.UnansweredException;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.data.OutputGuard;
import io.github.stancekit.data.RowMapping;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableFormat;
import io.github.stancekit.data.TableWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Predicts every row of a table, in order and in bounded memory, as {@code stance predict} does.
 *
 * <pre>{@code
 * FilePrediction.builder()
 *     .reader(DatasetReader.builder().target(Topic.of("vaccines")))
 *     .out(Path.of("labels.csv"))
 *     .build()
 *     .run(model, Path.of("posts.xlsx"));
 * }</pre>
 *
 * <p>A file appears only when it is whole, and replaces none that holds a person's work. After a
 * kill, or once a bad row is mended, the same job goes on from where it was.
 */
public final class FilePrediction {
  /** A name with no ending, or one of these, says nothing of the format. */
  private static final Pattern PLAIN_NAME =
      Pattern.compile("(?is)\\.?[^.]*(\\.gz)?|.*\\.(txt|out|log|jl|tmp|\\d+)(\\.gz)?");

  private final Builder job;

  /** Null where the output is not text. */
  private final TableWriter.@Nullable Format text;

  private FilePrediction(Builder job) {
    this.job = job;
    text = textFormat(job.out, job.format);
  }

  /** Starts a job that reads the usual columns, and writes nowhere. */
  public static Builder builder() {
    return new Builder();
  }

  private static TableWriter.@Nullable Format textFormat(
      @Nullable Path out, TableWriter.@Nullable Format given) {
    if (out == null || PLAIN_NAME.matcher(String.valueOf(out.getFileName())).matches()) {
      return Objects.requireNonNullElse(given, TableWriter.Format.JSONL);
    }
    if (given == null) {
      TableFormat.forOutput(out);
      return TableWriter.Format.of(out).orElse(null);
    }
    if (out.toString().matches("(?is).*\\.(xlsx?|parquet)(\\.gz)?")) {
      TableFormat.forOutput(out);
      throw new BadInputException(
          "the name " + out + " gives the format; name no other (option format)");
    }
    return given;
  }

  /** Predicts a file or folder, which no output may replace. */
  public Counts run(StanceModel model, Path input) {
    OutputGuard guard = OutputGuard.create().reads("the job", input);
    Optional.ofNullable(job.out).ifPresent(file -> guard.writes("the output", file));
    Optional.ofNullable(job.rejects).ifPresent(file -> guard.writes("the bad rows", file));
    guard.check();
    try (Table table = job.reader.build().open(input)) {
      return run(model, table);
    }
  }

  /** Predicts a table that the job's reader has opened, and leaves it open. */
  public Counts run(StanceModel model, Table table) {
    model.fixedTarget().ifPresent(job.reader::defaultTarget);
    RowMapping mapping = job.reader.build().mapping(table);
    mapping.requireTarget();
    table.require(job.kept.toArray(String[]::new));
    List<String> kept = job.unit == null ? job.kept : documentColumns(table, mapping);
    String identity =
        job.listener == null ? new TreeMap<>(model.provenance()) + job.description : null;
    try (OutputFiles files =
        new OutputFiles(job.out, job.rejects, identity, job.wording, job.locks)) {
      RowLoop.Sink sink = sink(model, files, kept, mapping.onlyTarget().isEmpty(), table.columns());
      new RowLoop(model, mapping, questions(model), files, sink)
          .run(table, job.batchSize, rows -> job.progress.update("Predicting (rows)", rows, -1));
      return finish(files);
    } catch (IOException e) {
      throw new BadInputException("cannot write the output: " + e, e);
    }
  }

  /** Predicts one document, with the id 1, for each target. */
  public Counts run(StanceModel model, Document document, List<StanceObject> targets) {
    try (OutputFiles files = new OutputFiles(job.out, null, null, job.wording, job.locks)) {
      List<Question> asked = questions(model).apply("1", Query.each(document, targets));
      List<Answer> answers = model.predictEach(asked.stream().map(Question::query).toList());
      answers.forEach(Answer::orElseThrow);
      RowLoop.Sink sink = sink(model, files, List.of(), targets.size() > 1, List.of("text"));
      for (int i = 0; i < asked.size(); i++) {
        sink.accept(asked.get(i), answers.get(i), column -> "");
      }
      if (asked.isEmpty()) {
        files.record.count(ResumeRecord.Tally.WITHOUT_PASSAGE);
      }
      return finish(files);
    } catch (IOException e) {
      throw new BadInputException("cannot write the output: " + e, e);
    }
  }

  /** A passage takes all its document's columns, but for the id and the text. */
  private List<String> documentColumns(Table table, RowMapping mapping) {
    return Stream.concat(table.columns().stream(), job.kept.stream())
        .filter(column -> !mapping.isIdOrText(column))
        .distinct()
        .toList();
  }

  private BiFunction<String, List<Query>, List<Question>> questions(StanceModel model) {
    return job.unit == null
        ? (id, queries) -> queries.stream().map(query -> Question.whole(id, query)).toList()
        : new DocumentPassages(job.unit, model)::of;
  }

  private RowLoop.Sink sink(
      StanceModel model, OutputFiles files, List<String> kept, boolean targets, List<String> input)
      throws IOException {
    PredictionRows rows =
        new PredictionRows(
            model,
            text == TableWriter.Format.JSONL,
            job.unit != null,
            kept,
            (targets || job.namesTargets) && files.record.mayNameTargets());
    Optional<Consumer<List<@Nullable Object>>> file = files.open(text, rows.columns(), input);
    Consumer<List<@Nullable Object>> out =
        file.isPresent() || job.writer == null || text == null
            ? file.orElse(cells -> {})
            : TableWriter.to(job.writer, text, rows.columns())::row;
    return (question, answer, cells) -> {
      out.accept(rows.cells(question, answer, cells));
      if (job.listener != null) {
        job.listener.accept(rows.about(question, cells), answer);
      }
      files.record.count(ResumeRecord.Tally.ANSWERED);
      if (answer.orElseThrow().truncated()) {
        files.record.count(ResumeRecord.Tally.TRUNCATED);
      }
    };
  }

  private static Counts finish(OutputFiles files) throws IOException {
    Counts counts = new Counts(files);
    if (counts.unanswered() > 0 && files.record.total(ResumeRecord.Tally.ANSWERED) == 0) {
      files.record.delete();
      throw new UnansweredException("the model answered no row", null);
    }
    files.commit();
    return counts;
  }

  /** What a run left out. A resumed run counts the earlier one's rows too. */
  public static final class Counts {
    private final long rejected;
    private final ResumeRecord record;

    private Counts(OutputFiles files) {
      rejected = files.rejected();
      record = files.record;
    }

    /** Returns how many bad rows were set aside. */
    public long rejected() {
      return rejected;
    }

    /** Returns how many rows a model declined and no file of bad rows took. Each is logged. */
    public long unanswered() {
      return record.total(ResumeRecord.Tally.UNANSWERED);
    }

    /** Returns how many answers are for a text that the model read only in part. */
    public long truncated() {
      return record.total(ResumeRecord.Tally.TRUNCATED);
    }

    /** Returns how many documents have no row, as none of their passages bears on a target. */
    public long withoutPassage() {
      return record.total(ResumeRecord.Tally.WITHOUT_PASSAGE);
    }
  }

  /** The options of a job. The job goes on reading them, so leave them alone once it is built. */
  public static final class Builder {
    private DatasetReader.Builder reader = DatasetReader.builder();
    private List<String> kept = List.of();
    private @Nullable PassageUnit unit;
    private @Nullable Path out;
    private @Nullable Writer writer;
    private TableWriter.@Nullable Format format;
    private @Nullable Path rejects;
    private UnaryOperator<String> wording = message -> message;
    private Progress progress = (task, done, total) -> {};
    private @Nullable BiConsumer<Map<String, String>, Answer> listener;
    private boolean namesTargets;
    private String description = "";
    private int batchSize = 64;
    private PartialFile.Locks locks = FileChannel::tryLock;

    private Builder() {}

    /** Gives the columns and targets. With no target, a model's own fixed one is used. */
    public Builder reader(DatasetReader.Builder reader) {
      this.reader = reader;
      return this;
    }

    /** Copies these columns to the output. */
    public Builder keep(List<String> columns) {
      kept = List.copyOf(columns);
      return this;
    }

    /**
     * Gives a row for each passage that bears on the target, with {@code document}, {@code start},
     * {@code end}, {@code text} and its document's other columns.
     */
    public Builder unit(PassageUnit unit) {
      this.unit = unit;
      return this;
    }

    /** Writes the rows to a file, in the format that its name ends with. */
    public Builder out(Path file) {
      out = file;
      return this;
    }

    /** Writes the rows here if there is no file. The caller flushes and closes it. */
    public Builder out(Writer text) {
      writer = text;
      return this;
    }

    /** Sets the form of rows written as text. Default: by the file's name, or else JSON Lines. */
    public Builder format(TableWriter.Format format) {
      this.format = format;
      return this;
    }

    /** Sets bad rows aside in this file, as JSON Lines. Without it, a bad row stops the run. */
    public Builder rejects(Path file) {
      rejects = file;
      return this;
    }

    /** Also rewords each error, as the command line does to name its flags. */
    public Builder rejects(Path file, UnaryOperator<String> wording) {
      this.wording = wording;
      return rejects(file);
    }

    /** Reports the rows read, after each batch. */
    public Builder progress(Progress progress) {
      this.progress = progress;
      return this;
    }

    /**
     * Also hands over each answer, with its row's {@code id}, kept columns and any {@code target}.
     * So that it sees every row, such a job starts afresh and is never resumed.
     */
    public Builder onAnswer(BiConsumer<Map<String, String>, Answer> listener) {
      this.listener = listener;
      return this;
    }

    /** Names the target in each row, even where all have the same one. */
    public Builder nameTargets(boolean always) {
      namesTargets = always;
      return this;
    }

    /**
     * Describes what else decides the answers, such as the model's options. A job resumes only a
     * run with the same description, model, rows, targets and columns.
     */
    public Builder description(String options) {
      description = options;
      return this;
    }

    /** Sets how many queries the model is asked at once. Default: 64. */
    public Builder batchSize(int queries) {
      batchSize = Math.max(1, queries);
      return this;
    }

    Builder locks(PartialFile.Locks locks) {
      this.locks = locks;
      return this;
    }

    /** Checks the output's name, and returns the job. */
    public FilePrediction build() {
      return new FilePrediction(this);
    }
  }
}
