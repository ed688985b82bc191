package io.github.stancekit.annotation.internal.layouts;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.english.ScaleWords;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.text.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A Mechanical Turk batch's results: a row for each assignment, with the HIT's {@code Input.} and
 * the worker's {@code Answer.} columns. Numbered answers are votes on several items of one HIT.
 */
final class MturkVotes implements VoteLayout {
  private static final String INPUT = "input.";
  private static final String ANSWER = "answer.";
  private static final Pattern NUMBERED = Pattern.compile("(.*?)[_-]?(\\d{1,6})");
  private static final Pattern REMARK =
      Pattern.compile(".*(comment|feedback|reason|time|explan).*");

  static boolean fits(Table table) {
    return table.has("HITId")
        && table.has("WorkerId")
        && (table.has("AssignmentStatus")
            || table.columns().stream().anyMatch(c -> starts(c, ANSWER)));
  }

  private static boolean starts(String column, String prefix) {
    return column.regionMatches(true, 0, prefix, 0, prefix.length());
  }

  @Override
  public void read(Table table, Columns columns, Ballots ballots) {
    String hit = Cells.column(table, columns.item(), List.of("item", "HITId"));
    String worker = Cells.column(table, columns.worker(), List.of("WorkerId"));
    Map<Row, Map<String, String>> assignments = new LinkedHashMap<>();
    for (Row row : table) {
      describe(row, row.get(hit), ballots);
      // Reject is the column that a requester fills in before uploading the file again.
      if (row.find("AssignmentStatus").filter("Rejected"::equalsIgnoreCase).isPresent()
          || Cells.value(row, "Reject").isPresent()) {
        ballots.leaveOut("rejected assignments");
      } else if (ballots.wantsVotes()) {
        assignments.put(row, answers(row, columns.label()));
      }
    }
    if (assignments.isEmpty()) {
      return;
    }
    // A form leaves out what its worker skipped, so no one row has every question.
    Map<String, String> all = new LinkedHashMap<>();
    for (Map<String, String> answers : assignments.values()) {
      answers.forEach((name, cell) -> all.merge(name, cell, (a, b) -> a.isEmpty() ? b : a));
    }
    Map<String, String> questions =
        choose(assignments.keySet().iterator().next(), all, columns.label());
    ballots.recognise("MTurk results, with votes in " + names(List.copyOf(questions.keySet())));
    assignments.forEach(
        (row, answers) ->
            questions.forEach(
                (question, number) ->
                    ballots.add(
                        row,
                        () -> item(row.get(hit), number),
                        () -> row.get(worker),
                        answers.getOrDefault(question, ""))));
  }

  private static String item(String hit, String number) {
    return number.isEmpty() ? hit : hit + "#" + number;
  }

  /** The batch's own Title is the task's name, and no part of a text. */
  private static void describe(Row row, String hit, Ballots ballots) {
    Map<String, String> shared = new LinkedHashMap<>();
    Map<String, Map<String, String>> byNumber = new LinkedHashMap<>(Map.of("", Map.of()));
    for (String column : Cells.unique(row.columns())) {
      if (starts(column, INPUT)) {
        String name = column.substring(INPUT.length());
        shared.put(name, row.text(column));
        Matcher numbered = NUMBERED.matcher(name);
        if (numbered.matches()) {
          Map<String, String> own =
              byNumber.computeIfAbsent(numbered.group(2), n -> new LinkedHashMap<>());
          own.put(numbered.group(1), row.text(column));
        }
      }
    }
    byNumber.forEach(
        (number, own) ->
            ballots.describe(
                item(hit, number),
                () -> {
                  Map<String, String> fields = new LinkedHashMap<>(own);
                  shared.forEach(fields::putIfAbsent);
                  Cells.fields(row, c -> !starts(c, ANSWER) && !c.equalsIgnoreCase("Title"))
                      .forEach(fields::putIfAbsent);
                  return fields;
                }));
  }

  /** Returns each question's answer, by the question's name in lower case. */
  private static Map<String, String> answers(Row row, @Nullable String label) {
    Map<String, String> answers = new LinkedHashMap<>();
    for (String column : row.columns()) {
      if (column.equalsIgnoreCase(ANSWER + "taskAnswers")) {
        row.explain(() -> Json.parse(row.find(column).orElse("[]"), "the " + column))
            .forEach(form -> flatten("", form, answers));
      } else if (starts(column, ANSWER)) {
        put(column.substring(ANSWER.length()), row.find(column).orElse(""), answers);
      }
    }
    String own = label == null ? "label" : label;
    if (row.columns().stream().anyMatch(c -> Texts.key(c).equals(Texts.key(own)))) {
      answers.put(question(own), row.text(own));
    }
    return answers;
  }

  private static void flatten(String name, JsonNode value, Map<String, String> answers) {
    if (value.isObject()) {
      value
          .properties()
          .forEach(
              f -> flatten((name.isEmpty() ? "" : name + ".") + f.getKey(), f.getValue(), answers));
    } else {
      put(name, value.asText(""), answers);
    }
  }

  /**
   * A classifier writes stance.label = favor, and radio buttons stance.favor or favor.on = true.
   */
  private static void put(String name, String value, Map<String, String> answers) {
    int dot = name.indexOf('.');
    boolean on = value.equalsIgnoreCase("true");
    if (dot < 0 || !(on || value.isEmpty() || value.equalsIgnoreCase("false"))) {
      answers.put(question(name), value);
      return;
    }
    String group = name.substring(0, dot);
    String option = name.substring(dot + 1);
    boolean ungrouped = option.equalsIgnoreCase("on") || option.equalsIgnoreCase(group);
    answers.merge(
        ungrouped ? "choice" : question(group),
        on ? (ungrouped ? group : option) : "",
        (earlier, later) ->
            earlier.isEmpty() || later.isEmpty() ? earlier + later : earlier + "|" + later);
  }

  private static String question(String column) {
    return column
        .toLowerCase(Locale.ROOT)
        .replaceFirst("^answer\\.", "")
        .replaceFirst("\\.label$", "");
  }

  /** Returns the questions to read, each with the number of its item within the HIT, or "". */
  private static Map<String, String> choose(
      Row row, Map<String, String> answers, @Nullable String label) {
    if (label != null && answers.containsKey(question(label))) {
      return Map.of(question(label), "");
    }
    Map<String, List<String>> families =
        answers.keySet().stream()
            .collect(
                Collectors.groupingBy(MturkVotes::stem, LinkedHashMap::new, Collectors.toList()));
    List<Predicate<String>> guesses =
        label != null
            ? List.of(stem -> stem.equals(question(label)))
            : List.of(
                stem -> true,
                stem -> stem.equals("label"),
                stem -> !REMARK.matcher(stem).matches(),
                stem ->
                    families.getOrDefault(stem, List.of()).stream()
                        .anyMatch(q -> ScaleWords.of(answers.getOrDefault(q, "")).isPresent()));
    for (Predicate<String> guess : guesses) {
      List<String> stems = families.keySet().stream().filter(guess).toList();
      if (stems.size() == 1) {
        List<String> family = families.getOrDefault(stems.get(0), List.of());
        Map<String, String> chosen = new LinkedHashMap<>();
        for (String name : family) {
          Matcher numbered = NUMBERED.matcher(name);
          chosen.put(name, family.size() > 1 && numbered.matches() ? numbered.group(2) : "");
        }
        return chosen;
      }
    }
    throw row.error(
        (label == null ? "it is not clear which answer is the vote" : "there is no answer " + label)
            + "; name one (option labelColumn) of these ("
            + names(List.copyOf(families.keySet()))
            + ")");
  }

  private static String stem(String question) {
    Matcher numbered = NUMBERED.matcher(question);
    return numbered.matches() ? numbered.group(1) : question;
  }

  private static String names(List<String> questions) {
    return Cells.some(questions.stream().map(name -> "Answer." + name).toList());
  }
}
