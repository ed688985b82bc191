package io.github.stancekit.annotation.internal.layouts;

import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.cells.Lists;
import io.github.stancekit.internal.english.AnswerWords;
import io.github.stancekit.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A survey: a row for each worker and a column for each item. Under its header, Qualtrics puts a
 * row of the questions' wording and, except in a workbook, one of its own ids for them.
 */
final class SurveyVotes implements VoteLayout {
  private static final String RESPONSE = "ResponseId";

  /** What Qualtrics can write for a question that was seen and not answered. */
  static final String UNANSWERED = "-99";

  private static final Pattern METADATA =
      Pattern.compile(
          "|startdate|enddate|status|ipaddress|progress|duration.*|finished|recordeddate|responseid"
              + "|recipient.*|external(data)?reference|location.*|distributionchannel|userlanguage"
              + "|.*(firstclick|lastclick|pagesubmit|clickcount)");

  /** Free text and display orders, by their column's name or id. */
  private static final Pattern NO_CHOICE = Pattern.compile(".*_(TEXT|DO)(\\b|_).*");

  /** Previews, tests and spam, as words and as the numbers of a numeric export. */
  private static final Set<String> NOT_REAL =
      Set.of(
          "surveypreview",
          "surveytest",
          "spam",
          "previewspam",
          "importedspam",
          "1",
          "2",
          "8",
          "9",
          "12",
          "17");

  static boolean isQualtrics(Table table) {
    return table.has(RESPONSE)
        && (table.has("StartDate") || table.has("RecordedDate") || table.has("Finished"));
  }

  @Override
  public void read(Table table, Columns columns, Ballots ballots) {
    boolean qualtrics = isQualtrics(table);
    columns.items().forEach(table::require);
    Optional<String> worker =
        Cells.find(
            table, columns.worker(), Lists.concat(List.of(RESPONSE), Cells.WORKER, List.of("id")));
    Row wording = null;
    Row ids = null;
    List<Row> responses = new ArrayList<>();
    for (Row row : table) {
      String response = qualtrics ? Texts.key(row.text(RESPONSE)) : "";
      if (response.contains("importid")) {
        ids = row;
      } else if (response.equals("responseid")
          || (qualtrics && row.index() == 1 && isWording(row))) {
        wording = row;
      } else if (qualtrics && isNotReal(row)) {
        ballots.leaveOut("previews, tests or spam");
      } else if (!ProlificVotes.hasStatus(table) || ProlificVotes.counts(row, ballots)) {
        responses.add(row);
      }
    }
    List<String> questions = qualtrics ? questions(table, ids) : columns.items();
    for (String column : Lists.concat(columns.items(), questions)) {
      String text =
          wording != null ? statement(column, wording.text(column)) : qualtrics ? "" : column;
      ballots.describe(column, () -> Map.of("text", text));
    }
    if (!ballots.wantsVotes()) {
      return;
    }
    List<String> items =
        columns.items().isEmpty()
            ? SurveyItems.choose(table, withoutConsent(questions, wording), wording, responses)
            : columns.items();
    List<String> others = new ArrayList<>(questions);
    others.removeAll(Set.copyOf(items));
    ballots.recognise(
        (qualtrics ? "a Qualtrics export" : "a survey")
            + ", with the items "
            + Cells.some(items)
            + (others.isEmpty()
                ? ""
                : " and not "
                    + Cells.some(others)
                    + "; choose others if need be (option itemColumns)"));
    for (Row row : responses) {
      for (String item : items) {
        String cell = row.find(item).orElse("");
        if (AnswerWords.DECLINED.matcher(cell).matches() && !ballots.isListed(cell)) {
          ballots.leaveOut("answers that say " + Texts.quote(cell));
        } else if (!cell.isEmpty() && !(qualtrics && cell.equals(UNANSWERED))) {
          ballots.add(row, () -> item, () -> worker.map(row::get).orElse("" + row.index()), cell);
        }
      }
    }
  }

  private static boolean isNotReal(Row row) {
    return ProlificVotes.statuses(row.columns()).stream()
        .limit(1)
        .anyMatch(place -> NOT_REAL.contains(Texts.key(row.text(place))));
  }

  /** People agree to take part in the words with which they agree with a statement. */
  private static List<String> withoutConsent(List<String> questions, @Nullable Row wording) {
    return questions.stream()
        .filter(
            column -> wording == null || !AnswerWords.CONSENT.matcher(wording.text(column)).find())
        .toList();
  }

  /** In an account of another language, the row has no date where each response has one. */
  private static boolean isWording(Row row) {
    return row.find("StartDate")
        .filter(cell -> cell.chars().noneMatch(Character::isDigit))
        .isPresent();
  }

  private static List<String> questions(Table table, @Nullable Row ids) {
    List<String> columns = table.columns();
    return IntStream.range(0, columns.size())
        .filter(i -> ids == null || ids.text(i).contains("QID"))
        .filter(i -> ids == null || !NO_CHOICE.matcher(ids.text(i)).matches())
        .mapToObj(columns::get)
        .filter(column -> !METADATA.matcher(Texts.key(column)).matches())
        .filter(column -> !NO_CHOICE.matcher(column).matches())
        .toList();
  }

  /** A row of a matrix is worded "The question - The statement". */
  private static String statement(String column, String wording) {
    int dash = wording.indexOf(" - ");
    return dash >= 0 && column.matches(".*_\\d+") ? wording.substring(dash + 3) : wording;
  }
}
