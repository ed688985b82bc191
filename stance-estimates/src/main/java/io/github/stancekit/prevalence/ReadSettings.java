package io.github.stancekit.prevalence;

import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableOptions;
import io.github.stancekit.internal.answers.TrainedTexts;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.dates.DateColumn;
import io.github.stancekit.internal.estimation.CorpusRow;
import io.github.stancekit.internal.estimation.LabelSheet;
import io.github.stancekit.timeline.TimeStep;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a file of predictions is read, which the draw and the estimate must agree on.
 *
 * @param columns the names given for the roles id, text, label, cluster and date
 */
record ReadSettings(
    TableOptions table,
    Map<String, String> columns,
    @Nullable TimeStep period,
    @Nullable String dateFormat) {
  private static final String DOCUMENT = "document";

  ReadSettings {
    columns = Map.copyOf(columns);
  }

  @Nullable String named(String role) {
    return columns.get(role);
  }

  /** The passages of one document are a cluster, unless another column is named. */
  Optional<String> clusterColumn(Table rows) {
    return Optional.ofNullable(named("cluster"))
        .or(() -> Optional.of(DOCUMENT).filter(column -> holdsPassages(rows)));
  }

  static boolean holdsPassages(Table rows) {
    return Stream.of(DOCUMENT, "start", "end").allMatch(rows::has);
  }

  String dateColumn(Table rows) {
    return DateColumn.name(rows, named("date"));
  }

  Optional<String> textColumn(Table rows) {
    return Cells.find(rows, named("text"), LabelSheet.TEXT);
  }

  /** A row without an id goes by its number, as in the output of {@code predict}. */
  Function<Row, CorpusRow> corpusRows(Table rows) {
    String id = Cells.find(rows, named("id"), LabelSheet.ID).orElse("id");
    String label = columns.getOrDefault("label", "label");
    Optional<String> text = textColumn(rows);
    return row ->
        new CorpusRow(
            rows.id(row, id),
            row.find(LabelSheet.TARGET).orElse(""),
            text.map(row::text).orElse(""),
            row.cells(),
            row.find(label).orElse(""),
            row.find(TrainedTexts.COLUMN).flatMap(Cells::yesOrNo).orElse(false));
  }
}
