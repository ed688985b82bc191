package io.github.stancekit.evaluation;

import io.github.stancekit.Label;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** Lays an evaluation out as text. */
final class ScoreTable {
  private ScoreTable() {}

  static String of(Evaluation evaluation) {
    ConfusionMatrix matrix = evaluation.matrix();
    List<Label> labels = matrix.scheme().labels();
    int width =
        Math.max(9, labels.stream().mapToInt(label -> label.name().length()).max().orElse(0));
    List<String> lines = new ArrayList<>();
    lines.add(line(width, "", "precision", "recall", "F1", "rows"));
    for (Label label : labels) {
      lines.add(
          line(
              width,
              label,
              matrix.precision(label),
              matrix.recall(label),
              matrix.f1(label),
              matrix.support(label)));
    }
    lines.add(
        line(
            width,
            "macro",
            matrix.macroPrecision(),
            matrix.macroRecall(),
            matrix.macroF1(),
            matrix.total()));
    lines.add("");
    lines.add("accuracy " + withInterval(matrix, ConfusionMatrix::accuracy));
    lines.add("macro-F1 " + withInterval(matrix, ConfusionMatrix::macroF1));
    lines.add("calibration error " + cell(evaluation.calibrationError()));
    if (evaluation.unanswered() > 0) {
      lines.add("rows with no answer, which count as wrong: " + evaluation.unanswered());
    }
    lines.add("");
    lines.add("confusion matrix (a row for each gold label, a column for each predicted one)");
    lines.add(line(width, "", labels.toArray()));
    for (Label gold : labels) {
      lines.add(line(width, gold, labels.stream().map(said -> matrix.count(gold, said)).toArray()));
    }
    return String.join("\n", lines);
  }

  private static String withInterval(
      ConfusionMatrix matrix, ToDoubleFunction<ConfusionMatrix> score) {
    return cell(score.applyAsDouble(matrix)) + " (95% interval " + matrix.interval(score) + ")";
  }

  private static String line(int width, Object name, Object... values) {
    StringBuilder line = new StringBuilder(String.format("%-" + width + "s", name));
    for (Object value : values) {
      line.append(String.format("  %" + width + "s", cell(value)));
    }
    return line.toString();
  }

  private static String cell(Object value) {
    return value instanceof Double score
        ? String.format(Locale.ROOT, "%.3f", score)
        : value.toString();
  }
}
