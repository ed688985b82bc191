package io.github.stancekit.annotation.internal.layouts;

import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.cells.Cells;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A way in which a table holds votes. A platform's export is known by its own fields. */
public interface VoteLayout {
  /** The columns in which a sample sheet says how its rows were drawn. */
  List<String> DESIGN = List.of("inclusion", "draw");

  /** The column of a sample sheet that is left for the labels. */
  String GOLD = "gold";

  /** The columns that can say toward what a text was judged. */
  List<String> TARGET = List.of("target", "claim", "topic");

  /**
   * The columns that the user named.
   *
   * @param workers those of a table with a column for each worker
   * @param items those of a table with a column for each item
   */
  record Columns(
      @Nullable String item,
      @Nullable String worker,
      @Nullable String label,
      List<String> workers,
      List<String> items) {
    /** The names that tell a header from a title above it. */
    public String[] expected() {
      List<String> platforms =
          List.of(
              "HITId",
              "AssignmentStatus",
              "StartDate",
              "ResponseId",
              "annotations",
              "DataPoint_ID",
              "task_id",
              "participant_id");
      return Cells.expected(
          Stream.concat(
              Stream.of(item, worker, label),
              Stream.of(workers, items, platforms).flatMap(Collection::stream)));
    }
  }

  void read(Table table, Columns columns, Ballots ballots);

  static boolean isSheet(Table table) {
    return DESIGN.stream().anyMatch(table::has);
  }

  /** Returns the target that a row names, or "". */
  static String target(Row row) {
    return TARGET.stream().flatMap(column -> row.find(column).stream()).findFirst().orElse("");
  }

  /** Recognises an export that holds its items' texts. */
  static Optional<VoteLayout> withTexts(Table table, Columns columns) {
    if (!columns.workers().isEmpty()) {
      return Optional.empty();
    } else if (SurveyVotes.isQualtrics(table) || !columns.items().isEmpty()) {
      return Optional.of(new SurveyVotes());
    } else if (MturkVotes.fits(table)) {
      return Optional.of(new MturkVotes());
    } else if (LabelStudioVotes.fits(table)) {
      return Optional.of(new LabelStudioVotes());
    } else if (ProlificArchive.fits(table)) {
      return Optional.of(new ProlificArchive());
    }
    return ProlificVotes.fits(table) ? Optional.of(new ProlificVotes()) : Optional.empty();
  }
}
