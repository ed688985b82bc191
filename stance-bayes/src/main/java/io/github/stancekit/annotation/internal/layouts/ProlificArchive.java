package io.github.stancekit.annotation.internal.layouts;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Prolific's export of a batch, which lists the same responses by task and by submission. Answers
 * are found at any depth, each under the nearest task's and participant's ids.
 */
public final class ProlificArchive implements VoteLayout {
  private static final List<String> FILES =
      List.of("responses-by-task.jsonl", "responses-by-submission.jsonl");
  private static final List<String> ITEM = List.of("datapoint_id", "task_id");
  private static final List<String> ANSWER = List.of("answer", "values", "value", "rating");

  /** Where in a record a node lies. The key is that of the field that holds it. */
  private record Place(String item, String worker, String key) {}

  private record Answer(Place place, String question, JsonNode value) {}

  /** Reads one list of responses, if the path is such a zip or the folder that it unpacks to. */
  public static <T> Optional<T> open(Path path, BiFunction<InputStream, String, T> reader) {
    try {
      if (Files.isDirectory(path)) {
        Path file =
            FILES.stream().map(path::resolve).filter(Files::exists).findFirst().orElse(null);
        return file == null
            ? Optional.empty()
            : Optional.of(reader.apply(Files.newInputStream(file), file.toString()));
      }
      if (!Files.isRegularFile(path) || !path.toString().matches("(?is).*\\.zip")) {
        return Optional.empty();
      }
      try (ZipFile zip = new ZipFile(path.toFile())) {
        for (String name : FILES) {
          ZipEntry entry =
              zip.stream()
                  .filter(e -> ("/" + e.getName()).endsWith("/" + name))
                  .findFirst()
                  .orElse(null);
          if (entry != null) {
            return Optional.of(reader.apply(zip.getInputStream(entry), path + ", " + name));
          }
        }
      }
      return Optional.empty();
    } catch (IOException e) {
      throw new BadInputException("cannot read " + path + ": " + e.getMessage(), e);
    }
  }

  static boolean fits(Table table) {
    return Stream.of("task_id", "datapoint_id", "submission_id").anyMatch(table::has)
        && (table.source().matches("(?s).*responses-by-\\w+\\.jsonl") || table.has("responses"));
  }

  @Override
  public void read(Table table, Columns columns, Ballots ballots) {
    ballots.recognise("a Prolific batch export");
    OneQuestion question = new OneQuestion(columns.label());
    boolean any = false;
    for (Row row : table) {
      Place top = within(new Place("", "", ""), row::text);
      List<Answer> answers = new ArrayList<>();
      Map<String, String> fields = new LinkedHashMap<>();
      Cells.fields(row, name -> true)
          .forEach(
              (name, cell) -> {
                if (cell.matches("(?s)\\{\\s*\".*|\\[\\s*\\{.*")) {
                  JsonNode node = row.explain(() -> Json.parse(cell, "the " + name));
                  gather(node, top, answers);
                  if (name.matches("data_?(point)?|task(_data)?")) {
                    fields.putAll(
                        LabelStudioVotes.data(node.has("data") ? node.get("data") : node));
                  }
                } else {
                  fields.put(name, cell);
                }
              });
      if (!top.item.isEmpty()) {
        ballots.describe(top.item, () -> fields);
      }
      for (Answer answer : answers) {
        any = true;
        if (question.accepts(row, answer.question, ballots)) {
          String label = LabelStudioVotes.only(row, answer.value);
          ballots.add(
              row,
              () -> id(row, answer.place.item, "task_id"),
              () -> id(row, answer.place.worker, "participant_id"),
              label);
        }
      }
    }
    if (!any) {
      throw new BadInputException(
          table.source()
              + " has no choices or ratings that can be read; use Prolific's CSV report");
    }
  }

  private static String id(Row row, String id, String field) {
    if (id.isEmpty()) {
      throw row.error("an answer has no " + field + "; use Prolific's CSV report");
    }
    return id;
  }

  private static Place within(Place outer, UnaryOperator<String> field) {
    String item = ITEM.stream().map(field).filter(id -> !id.isEmpty()).findFirst().orElse("");
    String worker = field.apply("participant_id");
    return new Place(
        outer.item.isEmpty() ? item : outer.item,
        worker.isEmpty() ? outer.worker : worker,
        outer.key);
  }

  private static void gather(JsonNode node, Place outer, List<Answer> answers) {
    Place place = within(outer, name -> node.path(name).asText(""));
    String type = node.path("type").asText("");
    if (type.startsWith("multiple_choice") || type.endsWith("rating")) {
      String question =
          node.path("description").asText(node.path("instruction_id").asText(place.key));
      ANSWER.stream()
          .filter(node::has)
          .limit(1)
          .forEach(name -> answers.add(new Answer(place, question, node.get(name))));
    } else if (node.isArray()) {
      node.forEach(element -> gather(element, place, answers));
    } else {
      node.properties()
          .forEach(
              f -> gather(f.getValue(), new Place(place.item, place.worker, f.getKey()), answers));
    }
  }
}
