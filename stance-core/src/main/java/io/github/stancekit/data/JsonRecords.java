package io.github.stancekit.data;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.github.stancekit.internal.limits.RowBudget;
import io.github.stancekit.internal.text.Texts;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows as JSON objects, one to a line and read line by line, so that a broken line spoils only its
 * own row. {@link #open} hands every other layout to its own reader.
 */
final class JsonRecords implements RowSource {
  private static final Pattern START =
      Pattern.compile("\\s*(\\[\\s*)?\\{|\\s*\\[\\s*(]\\s*$|\"|\\[\\s*([-\\d\"{]|null|$))");

  private final RowBudget budget;
  private final BufferedReader lines;
  private final JsonFields fields;
  private long line;

  private JsonRecords(Reader text, String source) {
    budget = new RowBudget(text, ',');
    lines = new BufferedReader(budget);
    fields = new JsonFields(source, List.of());
  }

  static RowSource open(TableInput input) throws IOException {
    String start = data(input.sample()).findFirst().orElse("").strip();
    Lookahead text = input.own(new Lookahead(input.lines()));
    JsonOutline.First first = JsonOutline.first(text);
    text.rewind();
    JsonLayout layout = JsonLayout.of(first, input);
    return switch (layout.kind()) {
      case COLUMNS, SPLIT -> JsonColumns.open(text, layout.kind(), input);
      case WRAPPED, KEYED -> new JsonStream(text, layout, input);
      case ROWS ->
          start.startsWith("{") && start.length() > 1 && !first.spread()
              ? new JsonRecords(text, input.name())
              : new JsonStream(text, layout, input);
    };
  }

  static boolean isJson(String sample) {
    return START.matcher(data(sample).limit(2).collect(Collectors.joining())).lookingAt();
  }

  private static Stream<String> data(String sample) {
    return sample.lines().filter(line -> !holdsNoData(line));
  }

  /** A blank line, a comment, or the fence around a block pasted from a page. */
  private static boolean holdsNoData(String line) {
    String text = Texts.strip(line);
    return text.isEmpty()
        || text.startsWith("//")
        || text.startsWith("#")
        || text.startsWith("```");
  }

  @Override
  public @Nullable Row next() throws IOException {
    String text;
    do {
      budget.startRow();
      try {
        text = lines.readLine();
      } catch (RowBudget.TooLong e) {
        throw fields.error(": " + e.getMessage(), e);
      }
      line++;
      if (text == null) {
        return null;
      }
    } while (holdsNoData(text));
    String object = Texts.strip(text);
    try (JsonParser parser =
        JsonFields.LENIENT.createParser(
            object.endsWith(",") ? object.substring(0, object.length() - 1) : object)) {
      parser.nextToken();
      fields.addAll(parser);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "more follows the object; put each on its own line");
      }
      return fields.take(line);
    } catch (JsonProcessingException e) {
      return fields.takeBroken(text, line, e);
    }
  }
}
