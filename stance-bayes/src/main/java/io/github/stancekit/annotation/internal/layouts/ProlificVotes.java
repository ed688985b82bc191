package io.github.stancekit.annotation.internal.layouts;

import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.text.Texts;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The responses to a Prolific annotation task: a row for each data point and question, with {@code
 * Annotator1_Response} and the like. The numbers are seats, which many participants share.
 */
final class ProlificVotes implements VoteLayout {
  private static final String ITEM = "DataPoint_ID";

  /** Submissions that were refused or given up. */
  private static final Set<String> VOID = Set.of("rejected", "returned", "timedout", "screenedout");

  static boolean fits(Table table) {
    return table.has(ITEM) && table.has("Annotator1_Response");
  }

  /** Whether the rows carry the columns of Prolific's export of participants. */
  static boolean hasStatus(Table table) {
    return table.has("Participant id") && !statuses(table.columns()).isEmpty();
  }

  /** A survey that is joined with Prolific's participants has its own status, and then theirs. */
  static List<Integer> statuses(List<String> columns) {
    return IntStream.range(0, columns.size())
        .filter(i -> columns.get(i).strip().equalsIgnoreCase("status"))
        .boxed()
        .toList();
  }

  static boolean counts(Row row, Ballots ballots) {
    List<Integer> places = statuses(row.columns());
    String status = places.isEmpty() ? "" : row.text(places.get(places.size() - 1)).strip();
    if (VOID.contains(Texts.key(status))) {
      ballots.leaveOut("rows with the status " + status);
      return false;
    }
    return true;
  }

  @Override
  public void read(Table table, Columns columns, Ballots ballots) {
    String item = Cells.column(table, columns.item(), List.of(ITEM));
    List<String> seats =
        IntStream.iterate(1, n -> table.has("Annotator" + n + "_Response"), n -> n + 1)
            .mapToObj(n -> "Annotator" + n)
            .toList();
    String asked = Cells.find(table, null, List.of("Task_Question", "Question")).orElse("Question");
    OneQuestion question = new OneQuestion(columns.label());
    ballots.recognise("Prolific task responses");
    for (Row row : table) {
      ballots.describe(
          row.get(item),
          () -> Cells.fields(row, name -> !Texts.key(name).matches("annotator\\d.*")));
      if (!question.accepts(row, row.find(asked).orElse(""), ballots)) {
        continue;
      }
      for (String seat : seats) {
        String worker =
            Stream.of("_ID", "_ParticipantID")
                .flatMap(suffix -> row.find(seat + suffix).stream())
                .findFirst()
                .orElse(seat);
        row.find(seat + "_Response")
            .ifPresent(cell -> ballots.add(row, () -> row.get(item), () -> worker, cell));
      }
    }
  }
}
