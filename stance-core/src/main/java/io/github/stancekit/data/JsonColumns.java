package io.github.stancekit.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.files.Spool;
import io.github.stancekit.internal.limits.RowBudget;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of a JSON object that keeps the parts of a row apart, as pandas does by default. The text is
 * set aside and read with a parser for each part, so memory does not grow with the rows.
 */
final class JsonColumns implements RowSource {
  private static final int MOST_PARTS = 2000;

  /** Walks the items of one list, or the values of one object. */
  private record Part(RowBudget budget, JsonParser parser) {
    boolean advance() throws IOException {
      budget.startRow();
      return !parser.nextValue().isStructEnd();
    }

    /** Returns the current value's key; null in a list. */
    @Nullable String key() throws IOException {
      return parser.currentName();
    }
  }

  private final String source;
  private final Map<String, Part> parts = new LinkedHashMap<>();
  private final JsonFields fields;
  private final boolean split;
  private final List<String> names = new ArrayList<>();
  private boolean ended;

  private JsonColumns(String source, boolean split) {
    this.source = source;
    this.split = split;
    fields = new JsonFields(source, List.of());
  }

  static RowSource open(Reader text, JsonLayout.Kind kind, TableInput input) throws IOException {
    Spool spool = input.own(new Spool());
    try (Writer out = new OutputStreamWriter(CloseShieldOutputStream.wrap(spool), UTF_8)) {
      text.transferTo(out);
    }
    JsonColumns table = new JsonColumns(input.name(), kind == JsonLayout.Kind.SPLIT);
    try {
      table.findParts(spool);
    } catch (JsonProcessingException | RowBudget.TooLong e) {
      throw table.fault(e);
    }
    return table;
  }

  private void findParts(Spool spool) throws IOException {
    try (JsonParser parser = JsonFields.LENIENT.createParser(spool.from(0))) {
      parser.nextToken();
      while (parser.nextValue() != JsonToken.END_OBJECT) {
        if (parts.size() == MOST_PARTS) {
          throw new JsonParseException(parser, "more than the limit of " + MOST_PARTS + " columns");
        }
        if (parser.currentToken().isStructStart()) {
          long start = parser.currentTokenLocation().getByteOffset();
          RowBudget budget = new RowBudget(new InputStreamReader(spool.from(start), UTF_8), ',');
          Part part = new Part(budget, JsonFields.LENIENT.createParser(budget));
          part.parser.nextToken();
          parts.put(parser.currentName(), part);
        }
        parser.skipChildren();
      }
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "more follows the table");
      }
    }
    Part header = split ? parts.remove("columns") : null;
    while (header != null && header.advance()) {
      names.add(JsonFields.value(header.parser).text());
    }
    if (split) {
      parts.keySet().retainAll(List.of("index", "data"));
    }
  }

  @Override
  public @Nullable Row next() throws IOException {
    try {
      return ended ? null : read();
    } catch (JsonProcessingException | RowBudget.TooLong e) {
      throw fault(e);
    }
  }

  private @Nullable Row read() throws IOException {
    Set<@Nullable String> keys = new HashSet<>();
    String id = null;
    int found = 0;
    for (Map.Entry<String, Part> entry : parts.entrySet()) {
      Part part = entry.getValue();
      if (!part.advance()) {
        continue;
      }
      found++;
      if (!split) {
        id = part.key();
        keys.add(id);
        fields.add(entry.getKey(), part.parser);
      } else if (entry.getKey().equals("index")) {
        id = JsonFields.value(part.parser).text();
      } else if (part.parser.currentToken() == JsonToken.START_ARRAY) {
        part.parser.nextToken();
        fields.addItems(names, part.parser);
      } else {
        throw new JsonParseException(part.parser, "a row must be a list");
      }
    }
    ended = found == 0;
    if (ended) {
      return null;
    }
    if (found < parts.size() || keys.size() > 1) {
      throw fields.error(
          ": its columns differ in length or order; save it with an object for each row", null);
    }
    fields.addId(id);
    return fields.take(fields.nextIndex());
  }

  private BadInputException fault(IOException e) {
    return e instanceof JsonProcessingException json
        ? new BadInputException(
            source + " is not a valid JSON table: " + Json.reason(json) + "; save it again", e)
        : fields.error(": " + e.getMessage(), e);
  }
}
