package io.github.stancekit.cli;

import com.google.common.collect.Maps;
import io.github.stancekit.Answer;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Prediction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints predictions as a table for people to read. */
final class PredictionPrinter implements AutoCloseable {
  private static final int EXCERPT = 60;
  private static final String TARGET = "target";

  private @Nullable RowPrinter table;

  void print(Map<String, String> row, Answer answer) {
    Prediction prediction = answer.orElseThrow();
    List<String> names = new ArrayList<>(List.of("id"));
    List<Object> cells = new ArrayList<>(List.of(row.getOrDefault("id", "")));
    if (row.containsKey(TARGET)) {
      names.add(TARGET);
      cells.add(excerpt(row.get(TARGET)));
    }
    names.add("label");
    cells.add(
        prediction.label()
            + (prediction.abstains() ? " (unsure)" : "")
            + (prediction.truncated() ? " (text cut)" : ""));
    names.addAll(prediction.distribution().toMap().keySet());
    cells.addAll(prediction.distribution().toMap().values());
    Map<String, String> kept = Maps.filterKeys(row, name -> !List.of("id", TARGET).contains(name));
    names.addAll(kept.keySet());
    cells.addAll(kept.values());
    names.add("text");
    cells.add(excerpt(answer.query().document().fullText()));
    if (table == null) {
      table = new RowPrinter(FormatOptions.Form.TABLE, names);
    }
    table.row(cells);
    for (EvidenceSpan span : prediction.evidence()) {
      List<Object> line = new ArrayList<>(Collections.nCopies(cells.size() - 1, ""));
      line.add("evidence " + span);
      table.row(line);
    }
  }

  private static String excerpt(String text) {
    return text.codePointCount(0, text.length()) > EXCERPT
        ? text.substring(0, text.offsetByCodePoints(0, EXCERPT)) + "..."
        : text;
  }

  @Override
  public void close() {
    if (table != null) {
      table.close();
    }
    Console.flush();
  }
}
