package io.github.stancekit.batch;

import io.github.stancekit.Answer;
import io.github.stancekit.Label;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.Span;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.answers.TrainedTexts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The output row of a prediction. JSON nests the probabilities; CSV gives each label a column. */
final class PredictionRows {
  private static final String TARGET = "target";
  private static final List<String> PASSAGE = List.of("document", "start", "end", "text");

  /** Every key that {@link Prediction#toMap} can have. A flat table ends before the hard label. */
  private static final List<String> FIELDS =
      List.of(
          "label",
          "polarity",
          "probabilities",
          "evidence",
          "title_evidence",
          "truncated",
          "label_set",
          "abstains",
          "hard_label");

  private final boolean nested;
  private final boolean namesTarget;
  private final TrainedTexts trained;
  private final List<String> answerFields;
  private final List<String> kept;
  private final List<String> columns = new ArrayList<>(List.of("id"));

  /**
   * Input columns named in {@code kept} are copied to the output. The target comes after them, or
   * in the place of a kept column of that name, so that no column moves.
   */
  PredictionRows(
      StanceModel model, boolean nested, boolean passages, List<String> kept, boolean namesTarget) {
    this.nested = nested;
    this.namesTarget = namesTarget;
    trained = new TrainedTexts(model.provenance());
    this.kept = new ArrayList<>(kept);
    if (namesTarget && kept.stream().noneMatch(TARGET::equalsIgnoreCase)) {
      this.kept.add(TARGET);
    }
    answerFields = nested ? FIELDS : FIELDS.subList(0, FIELDS.indexOf("hard_label"));
    for (String name : answerFields) {
      columns.addAll(
          !nested && name.equals("probabilities")
              ? model.scheme().labels().stream().map(Label::name).toList()
              : List.of(name));
    }
    columns.addAll(passages ? PASSAGE : List.of());
    List<String> last = trained.isEmpty() ? List.of() : List.of(TrainedTexts.COLUMN);
    for (String column : this.kept) {
      boolean taken =
          Stream.concat(columns.stream(), last.stream()).anyMatch(column::equalsIgnoreCase);
      columns.add(taken ? "input_" + column : column);
    }
    columns.addAll(last);
  }

  List<String> columns() {
    return columns;
  }

  List<@Nullable Object> cells(Question question, Answer answer, UnaryOperator<String> input) {
    Map<String, Object> fields = question.own(answer.orElseThrow()).toMap();
    List<@Nullable Object> cells = new ArrayList<>(columns.size());
    cells.add(question.id());
    for (String name : answerFields) {
      Object value = fields.get(name);
      if (nested) {
        cells.add(value);
      } else if (value instanceof Map<?, ?> probabilities) {
        cells.addAll(probabilities.values());
      } else {
        cells.add(name.equals("evidence") && List.of().equals(value) ? null : value);
      }
    }
    Span passage = question.passage();
    if (passage != null) {
      cells.addAll(List.of(question.document(), passage.start(), passage.end(), passage.text()));
    }
    kept.forEach(column -> cells.add(cell(column, question, input)));
    if (!trained.isEmpty()) {
      Query own =
          passage == null ? question.query() : Query.of(passage.text(), question.query().target());
      cells.add(trained.has(own) ? true : null);
    }
    return cells;
  }

  /** Returns what says which row an answer is for: its id, and the kept columns and target. */
  Map<String, String> about(Question question, UnaryOperator<String> input) {
    Map<String, String> about = new LinkedHashMap<>(Map.of("id", question.id()));
    kept.forEach(column -> about.putIfAbsent(column, cell(column, question, input)));
    return about;
  }

  private String cell(String column, Question question, UnaryOperator<String> input) {
    return namesTarget && column.equalsIgnoreCase(TARGET)
        ? question.query().target().text()
        : input.apply(column);
  }
}
