package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.TableWriter;
import io.github.stancekit.evidence.EvidencePage;
import io.github.stancekit.internal.batch.FilePrediction;
import io.github.stancekit.internal.batch.OutputFiles;
import io.github.stancekit.internal.batch.PredictionRows;
import io.github.stancekit.internal.text.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes predictions in the chosen form, to standard output or to a file. */
final class PredictionPrinter implements FilePrediction.Sink, AutoCloseable {
  private static final int EXCERPT = 60;

  private final OutputFiles files;
  private final @Nullable EvidencePage page;
  private final Consumer<Answer> print;
  private @Nullable RowPrinter table;

  private record Answer(
      String id, Query query, Prediction prediction, UnaryOperator<String> input) {}

  /** With {@code targets}, each answer names its target. */
  PredictionPrinter(
      LabelScheme scheme,
      FormatOptions.Form form,
      List<String> kept,
      boolean targets,
      OutputFiles files,
      @Nullable EvidencePage page) {
    this.files = files;
    this.page = page;
    if (form == FormatOptions.Form.TABLE) {
      List<String> others =
          kept.stream().filter(name -> !targets || !name.equalsIgnoreCase("target")).toList();
      RowPrinter readable =
          new RowPrinter(
              form,
              Stream.of(
                      targets ? List.of("id", "target", "label") : List.of("id", "label"),
                      scheme.labels(),
                      others,
                      List.of("text"))
                  .flatMap(List::stream)
                  .map(Object::toString)
                  .toList());
      table = readable;
      print = answer -> printReadable(readable, answer, others, targets);
      return;
    }
    TableWriter.Format format = TableWriter.Format.valueOf(form.name());
    PredictionRows rows =
        new PredictionRows(scheme, format, kept, targets && files.mayNameTargets());
    Consumer<List<@Nullable Object>> out =
        files
            .predictions(format, rows.columns())
            .orElseGet(() -> TableWriter.to(Console.out(), format, rows.columns())::row);
    print =
        answer -> out.accept(rows.cells(answer.id, answer.query, answer.prediction, answer.input));
  }

  private static void printReadable(
      RowPrinter table, Answer answer, List<String> kept, boolean targets) {
    Prediction prediction = answer.prediction;
    List<Object> cells = new ArrayList<>(List.of(answer.id));
    if (targets) {
      cells.add(excerpt(answer.query.target().text()));
    }
    cells.add(
        prediction.label()
            + (prediction.abstains() ? " (unsure)" : "")
            + (prediction.truncated() ? " (text cut)" : ""));
    cells.addAll(prediction.distribution().toMap().values());
    kept.forEach(column -> cells.add(answer.input.apply(column)));
    cells.add(excerpt(answer.query.document().fullText()));
    table.row(cells);
    for (EvidenceSpan span : prediction.evidence()) {
      List<Object> line = new ArrayList<>(Collections.nCopies(cells.size() - 1, ""));
      line.add("evidence " + span);
      table.row(line);
    }
  }

  private static String excerpt(String text) {
    return text.length() > EXCERPT ? Texts.wellFormed(text.substring(0, EXCERPT)) + "..." : text;
  }

  void print(String id, Query query, Prediction prediction, UnaryOperator<String> input) {
    print.accept(new Answer(id, query, prediction, input));
    if (page != null) {
      page.add(id, query, prediction);
    }
  }

  @Override
  public void accept(Row row, String id, Query query, Prediction prediction) {
    print(id, query, prediction, row::text);
    files.count(prediction);
  }

  @Override
  public void reject(Row row, BadInputException cause) {
    files.reject(row, cause);
  }

  @Override
  public void unmatched(Row row) {
    if (files.takesRejects()) {
      files.reject(row, row.error("it has no partner in the joined table"));
    }
  }

  @Override
  public boolean skips(Row row) {
    return files.skips(row);
  }

  @Override
  public void passed(Row row) {
    files.passed(row);
  }

  @Override
  public void settled(boolean stopping) {
    files.settled(stopping);
    Console.flush();
  }

  @Override
  public void close() {
    if (table != null) {
      table.close();
    }
    Console.flush();
  }
}
