package io.github.stancekit.annotation.internal.layouts;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.annotation.internal.votes.VoteTimes;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.cells.Lists;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.text.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Label Studio's exports. In JSON a row is a task, with its {@code data} and a list of {@code
 * annotations}. In CSV and JSON-MIN a row is one annotation.
 */
final class LabelStudioVotes implements VoteLayout {
  private static final Pattern JSON = Pattern.compile("\\{\\s*\"|\\[\\s*[{\"\\]]");
  private static final List<String> KINDS = List.of("choices", "rating", "taxonomy", "number");
  private static final List<String> LABEL =
      Lists.concat(Cells.LABEL, List.of("stance", "choice", "sentiment"));
  private static final Set<String> BOOKKEEPING =
      Set.of("annotationid", "annotator", "createdat", "updatedat", "leadtime");

  static boolean fits(Table table) {
    return isNested(table)
        || (table.has("annotation_id") && table.has("annotator") && table.has("lead_time"));
  }

  private static boolean isNested(Table table) {
    return table.has("annotations") && table.has("data");
  }

  @Override
  public void read(Table table, Columns columns, Ballots ballots) {
    ballots.recognise("a Label Studio export");
    if (isNested(table)) {
      String item = Cells.column(table, columns.item(), List.of("id"));
      OneQuestion question = new OneQuestion(columns.label());
      for (Row row : table) {
        row.explain(() -> readTask(row, row.get(item), question, ballots));
      }
    } else {
      readFlat(table, columns, ballots);
    }
  }

  private static Row readTask(Row row, String item, OneQuestion question, Ballots ballots) {
    ballots.describe(item, () -> data(Json.parse(row.get("data"), "the data")));
    JsonNode annotations = Json.parse(row.find("annotations").orElse("[]"), "the annotations");
    if (annotations.isEmpty()) {
      ballots.leaveOut("tasks without annotations");
    }
    List<JsonNode> oldestFirst = new ArrayList<>();
    annotations.forEach(oldestFirst::add);
    oldestFirst.sort(
        Comparator.comparing(
            annotation -> VoteTimes.of(name -> annotation.path(name).asText("")), Arrays::compare));
    for (JsonNode annotation : oldestFirst) {
      if (annotation.path("was_cancelled").asBoolean()) {
        ballots.leaveOut("skipped annotations");
        continue;
      }
      boolean any = false;
      for (JsonNode result : annotation.path("result")) {
        String kind = result.path("type").asText();
        JsonNode value = result.path("value");
        // With a start, the choice is about one span and not the text.
        if (KINDS.contains(kind) && !value.has("start")) {
          any = true;
          if (question.accepts(row, result.path("from_name").asText(), ballots)) {
            ballots.add(
                row, () -> item, () -> worker(row, annotation), only(row, value.path(kind)));
          }
        }
      }
      if (!any) {
        ballots.leaveOut("annotations without a choice");
      }
    }
    return row;
  }

  static Map<String, String> data(JsonNode data) {
    Map<String, String> fields = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> field : data.properties()) {
      if (field.getValue().isValueNode()) {
        fields.put(field.getKey(), field.getValue().asText(""));
        fields.put("data." + field.getKey(), field.getValue().asText(""));
      }
    }
    return fields;
  }

  /** A user is a number, or in a snapshot an object. */
  private static String worker(Row row, JsonNode annotation) {
    JsonNode user = annotation.path("completed_by");
    String name =
        user.isObject() ? user.path("email").asText(user.path("id").asText("")) : user.asText("");
    if (name.isEmpty()) {
      throw row.error("an annotation has no completed_by; export the project again as JSON");
    }
    return name;
  }

  /**
   * Takes a value, or the one choice of a list. A taxonomy's choice is a path, and its end counts.
   */
  static String only(Row row, JsonNode value) {
    if (value.isObject()) {
      return only(
          row,
          KINDS.stream()
              .filter(value::has)
              .findFirst()
              .map(value::path)
              .orElse(value.path("value")));
    }
    if (!value.isArray()) {
      return value.asText("");
    }
    if (value.size() > 1) {
      throw row.error("an annotation has several choices, " + value + "; a vote is for one label");
    }
    JsonNode choice = value.path(0);
    return choice.isArray() ? choice.path(choice.size() - 1).asText("") : only(row, choice);
  }

  private static void readFlat(Table table, Columns columns, Ballots ballots) {
    String item = Cells.column(table, columns.item(), Cells.ITEM);
    String worker = Cells.column(table, columns.worker(), Cells.WORKER);
    String label = ballots.wantsVotes() ? Cells.column(table, columns.label(), LABEL) : "label";
    ballots.recognise("a Label Studio export, with votes in " + label);
    for (Row row : table) {
      ballots.describe(
          row.get(item), () -> Cells.fields(row, name -> !BOOKKEEPING.contains(Texts.key(name))));
      String cell = ballots.wantsVotes() ? choice(row, label) : "";
      ballots.add(row, () -> row.get(item), () -> row.get(worker), cell);
    }
  }

  /** Reads a cell that holds a label, or JSON with at most one, as doccano's lists do. */
  static String choice(Row row, String column) {
    String cell = Texts.strip(row.text(column));
    return JSON.matcher(cell).lookingAt()
        ? row.explain(() -> only(row, Json.parse(cell, "the " + column)))
        : cell;
  }
}
