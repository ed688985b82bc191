package io.github.stancekit.batch;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import io.github.stancekit.Answer;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Query;
import io.github.stancekit.StanceException;
import io.github.stancekit.StanceModel;
import io.github.stancekit.UnansweredException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.RowMapping;
import io.github.stancekit.data.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a model over a table's rows, a batch at a time and in order. A row is answered for all its
 * targets and passages, or for none.
 */
final class RowLoop {
  private static final Logger LOG = LoggerFactory.getLogger(RowLoop.class);
  private static final int BATCH_CHARS = 1 << 20;

  /** Takes one answer, with the cells of its input row. */
  interface Sink {
    void accept(Question question, Answer answer, UnaryOperator<String> cells);
  }

  /** A row with no queries was not selected, or has an error. */
  private record Pending(
      Row row, List<Query> queries, List<Question> questions, @Nullable BadInputException error) {}

  private final StanceModel model;
  private final RowMapping mapping;
  private final BiFunction<String, List<Query>, List<Question>> questions;
  private final OutputFiles files;
  private final Sink sink;
  private final List<Pending> pending = new ArrayList<>();
  private int waiting;
  private long chars;

  /** Takes {@code questions}, which turns a row's id and queries into its output rows. */
  RowLoop(
      StanceModel model,
      RowMapping mapping,
      BiFunction<String, List<Query>, List<Question>> questions,
      OutputFiles files,
      Sink sink) {
    this.model = model;
    this.mapping = mapping;
    this.questions = questions;
    this.files = files;
    this.sink = sink;
  }

  /** Calls {@code done} with the number of rows read, after each batch. */
  void run(Table table, int batch, LongConsumer done) throws IOException {
    Iterator<Row> rows = table.iterator();
    while (hasNext(rows)) {
      Pending entry = read(rows.next());
      if (files.record.coversNext()) {
        files.record.passed(entry.row, entry.queries);
        continue;
      }
      pending.add(entry);
      waiting += Math.max(1, entry.questions.size());
      chars += entry.row.cells().stream().mapToLong(cell -> cell.length() + 1L).sum();
      if (waiting >= batch || chars >= BATCH_CHARS || stopsAt(entry)) {
        settle();
        done.accept(entry.row.index());
      }
    }
    settle();
  }

  private boolean stopsAt(Pending entry) {
    return entry.error != null && !files.takesRejects();
  }

  /** The rows before a break in the file are still answered. */
  private boolean hasNext(Iterator<Row> source) throws IOException {
    try {
      return source.hasNext();
    } catch (BadInputException e) {
      settle();
      throw e;
    }
  }

  private Pending read(Row row) {
    String id;
    try {
      id = mapping.id(row);
    } catch (BadInputException e) {
      return new Pending(row, List.of(), List.of(), e);
    }
    // The row is well formed, so what this refuses is the fault of the whole file.
    if (!mapping.selects(row)) {
      boolean noted = row.isUnmatched() && files.takesRejects();
      return new Pending(
          row,
          List.of(),
          List.of(),
          noted ? row.error("it has no partner in the joined table") : null);
    }
    List<Query> asked = List.of();
    try {
      asked = mapping.queries(row);
      return new Pending(
          row, asked, files.record.coversNext() ? List.of() : questions.apply(id, asked), null);
    } catch (BadInputException e) {
      return new Pending(row, asked, List.of(), asked.isEmpty() ? e : placed(row, e));
    }
  }

  private void settle() throws IOException {
    Iterator<Answer> together;
    try {
      together = ask(pending).iterator();
    } catch (StanceException e) {
      // Asking a row at a time keeps the answers that the model gave before it failed.
      together = null;
    }
    for (Pending entry : pending) {
      deliver(
          entry,
          together == null
              ? alone(entry)
              : ImmutableList.copyOf(Iterators.limit(together, entry.questions.size())));
      files.record.passed(entry.row, entry.queries);
    }
    files.settled(false);
    pending.clear();
    waiting = 0;
    chars = 0;
  }

  private List<Answer> ask(List<Pending> entries) {
    return model.predictEach(
        entries.stream().flatMap(entry -> entry.questions.stream()).map(Question::query).toList());
  }

  private List<Answer> alone(Pending entry) throws IOException {
    try {
      return ask(List.of(entry));
    } catch (StanceException e) {
      files.settled(true);
      throw e;
    }
  }

  private void deliver(Pending entry, List<Answer> answers) {
    Optional<BadInputException> refusal =
        answers.stream().flatMap(answer -> answer.error().stream()).findFirst();
    BadInputException error = refusal.map(cause -> placed(entry.row, cause)).orElse(entry.error);
    if (error != null) {
      if (refusal.orElse(null) instanceof UnansweredException && !files.takesRejects()) {
        // No change to the row would cure this, so it is no reason to stop.
        LOG.warn("Left out {}", error.getMessage());
        files.record.count(ResumeRecord.Tally.UNANSWERED);
      } else {
        files.reject(entry.row, error);
      }
      return;
    }
    if (answers.isEmpty() && !entry.queries.isEmpty()) {
      files.record.count(ResumeRecord.Tally.WITHOUT_PASSAGE);
    }
    for (int i = 0; i < answers.size(); i++) {
      sink.accept(entry.questions.get(i), answers.get(i), entry.row::text);
    }
  }

  private static BadInputException placed(Row row, BadInputException cause) {
    BadInputException placed = row.error(String.valueOf(cause.getMessage()));
    placed.addSuppressed(cause);
    return placed;
  }
}
