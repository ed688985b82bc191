package io.github.stancekit.timeline;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.english.ScaleWords;
import io.github.stancekit.internal.text.Texts;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Reads a row's label or its annotators' votes. A column of votes may also count upvotes. */
final class LabelColumns {
  private static final String VOTES = "votes";
  private static final Pattern SEPARATOR = Pattern.compile("[,;|]");
  private static final Pattern COUNT = Pattern.compile("[-+]?\\d+(,\\d{3})*(\\.\\d+)?[kK]?");

  private final String source;
  private final String column;
  private final boolean alsoVotes;
  private boolean onlyCounts;
  private long unlabelled;

  LabelColumns(Table table, @Nullable String chosen) {
    source = table.source();
    column = Cells.column(table, chosen, List.of("label", "stance", VOTES));
    alsoVotes = chosen == null && !column.equals(VOTES) && table.has(VOTES);
    onlyCounts = chosen == null && column.equals(VOTES);
  }

  /** Returns nothing for a row that has no label. */
  List<String> of(Row row) {
    List<String> labels = read(row, column);
    onlyCounts = onlyCounts && row.find(column).stream().allMatch(COUNT.asMatchPredicate());
    if (alsoVotes && !COUNT.matcher(row.find(VOTES).orElse("0")).matches()) {
      List<String> votes = read(row, VOTES);
      List<String> keys = labels.stream().map(Cells::key).toList();
      if (votes.stream()
          .anyMatch(v -> keys.contains(Cells.key(v)) || ScaleWords.of(v).isPresent())) {
        return votes;
      }
    }
    unlabelled += labels.isEmpty() ? 1 : 0;
    return labels;
  }

  private static List<String> read(Row row, String column) {
    String cell = row.find(column).orElse("");
    List<String> cells =
        column.equals(VOTES) || cell.startsWith("[")
            ? List.of(SEPARATOR.split(cell.replaceAll("[\\[\\]\"']", "")))
            : List.of(cell);
    return cells.stream()
        .map(Texts::strip)
        .filter(v -> !v.isEmpty() && !Cells.meansMissing(v))
        .toList();
  }

  void finish() {
    if (onlyCounts) {
      throw new BadInputException(
          source
              + ": the column votes holds counts; name the column of labels (option labelColumn)");
    }
    if (unlabelled > 0) {
      LoggerFactory.getLogger(TimelineReader.class)
          .warn("{}: rows whose label is empty or NA are left out: {}", source, unlabelled);
    }
  }
}
