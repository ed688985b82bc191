package io.github.stancekit.bench.quality;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.data.ResultTable;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableWriter;
import io.github.stancekit.internal.estimation.CorpusRow;
import io.github.stancekit.internal.estimation.Draw;
import io.github.stancekit.internal.estimation.LabelSheet;
import io.github.stancekit.internal.estimation.SampledCorpus;
import io.github.stancekit.prevalence.Observation;
import io.github.stancekit.prevalence.SamplePlan;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;

/** Draws a real sheet from a corpus, fills it in from known labels, and reads it back. */
final class SimulatedLabelling {
  private SimulatedLabelling() {}

  /**
   * Returns the texts with the labels and chances of those drawn.
   *
   * @param csv the corpus, whose ids count from 0
   */
  static List<Observation> label(
      SamplePlan plan, CharSequence csv, List<Observation> texts, IntFunction<String> truth) {
    ResultTable drawn = plan.draw(bytes(csv), "corpus");
    StringWriter filled = new StringWriter();
    TableWriter writer = TableWriter.to(filled, TableWriter.Format.CSV, drawn.columns());
    drawn
        .rows()
        .forEach(
            row -> {
              List<Object> cells = new ArrayList<>(row);
              cells.set(
                  drawn.columns().indexOf("gold"),
                  truth.apply(Integer.parseInt(row.get(0).toString())));
              writer.row(cells);
            });
    List<Observation> labelled = new ArrayList<>(texts);
    try (Table table = Table.open(bytes(filled.toString()), "sheet", UTF_8, "id", "gold")) {
      LabelSheet sheet = new LabelSheet("corpus", List.of(), null, List.of());
      sheet.read(table);
      for (int n = 0; n < texts.size(); n++) {
        sheet.offer(new CorpusRow(Integer.toString(n), "", "", List.of(), "", false));
      }
      sheet
          .finish(SampledCorpus.builder(), (row, word) -> word)
          .entries()
          .forEach(
              (row, entry) -> {
                Draw draw = entry.draw();
                labelled.set(
                    row,
                    texts
                        .get(row)
                        .withGold(entry.labels().get(0))
                        .withInclusion(
                            draw.inclusion(), Objects.requireNonNullElse(draw.stratum(), "")));
              });
    }
    return labelled;
  }

  private static InputStream bytes(CharSequence text) {
    return new ByteArrayInputStream(text.toString().getBytes(UTF_8));
  }
}
