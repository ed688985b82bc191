package io.github.stancekit.data;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows a name such as {@code record.text} or {@code urls[0].title} into a cell of JSON. */
final class CellPath {
  private static final int LISTED = 20;

  /**
   * A cell's text, and whether it was a string and not a number, a boolean, a list or an object.
   */
  record Value(String text, boolean isString) {}

  private CellPath() {}

  static boolean isPath(String name) {
    return name.indexOf('.') > 0 || name.indexOf('[') > 0;
  }

  static List<String> steps(String path) {
    return List.of(path.replaceAll("\\[(\\d+)]", ".$1").split("\\.", -1));
  }

  /** Returns null if the cell is not JSON, or has nothing at that place. */
  static @Nullable Value find(String cell, List<String> steps) {
    if (!cell.startsWith("{") && !cell.startsWith("[")) {
      return null;
    }
    try (JsonParser parser = JsonFields.LENIENT.createParser(cell)) {
      parser.nextToken();
      for (String step : steps) {
        if (!enter(parser, step)) {
          return null;
        }
      }
      return JsonFields.value(parser);
    } catch (IOException e) {
      return null;
    }
  }

  private static boolean enter(JsonParser parser, String step) throws IOException {
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      String key = Header.key(step);
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        if (name.equals(step) || Header.key(name).equals(key)) {
          return true;
        }
        parser.skipChildren();
      }
    } else if (parser.currentToken() == JsonToken.START_ARRAY) {
      for (int i = 0; parser.nextToken() != JsonToken.END_ARRAY; i++) {
        if (step.equals(Integer.toString(i))) {
          return true;
        }
        parser.skipChildren();
      }
    }
    return false;
  }

  /** Lists some paths to the strings in a cell that holds an object, for a message. */
  static List<String> toStrings(String column, String cell) {
    List<String> paths = new ArrayList<>();
    if (!cell.startsWith("{")) {
      return paths;
    }
    try (JsonParser parser = Json.FACTORY.createParser(cell)) {
      while (paths.size() < LISTED && parser.nextToken() != null) {
        if (parser.currentToken() == JsonToken.START_ARRAY) {
          parser.skipChildren();
        } else if (parser.currentToken() == JsonToken.VALUE_STRING) {
          paths.add(
              column + parser.getParsingContext().pathAsPointer().toString().replace('/', '.'));
        }
      }
      return paths;
    } catch (IOException e) {
      return List.of();
    }
  }
}
