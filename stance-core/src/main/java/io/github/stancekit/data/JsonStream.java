package io.github.stancekit.data;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.limits.RowBudget;
import io.github.stancekit.internal.text.Texts;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows read from one stream of JSON: in a list, spread over lines, or under a key. */
final class JsonStream implements RowSource {
  private final TableInput input;
  private final JsonLayout layout;
  private final RowBudget budget;
  private final JsonParser parser;
  private final JsonFields fields;
  private final List<String> path;
  private final List<String> header = new ArrayList<>();
  private int depthOfRows = -1;
  private long pages;
  private long pagesWithRows;
  private long line = 1;

  JsonStream(Reader text, JsonLayout layout, TableInput input) throws IOException {
    this.input = input;
    this.layout = layout;
    budget = new RowBudget(text, ',');
    parser = JsonFields.LENIENT.createParser(budget);
    fields = new JsonFields(input.name(), layout.path());
    path = layout.path().stream().map(Header::key).toList();
  }

  @Override
  public @Nullable Row next() throws IOException {
    try {
      boolean found =
          switch (layout.kind()) {
            case WRAPPED -> readWrapped();
            case KEYED -> readKeyed();
            default -> readListed();
          };
      return found ? fields.take(line) : null;
    } catch (RowBudget.TooLong e) {
      throw fields.error(": " + e.getMessage(), e);
    } catch (JsonProcessingException e) {
      throw fields.error(" (line " + line + "): " + JsonFields.complaint(e), e);
    }
  }

  private @Nullable JsonToken advance() throws IOException {
    budget.startRow();
    JsonToken token = parser.nextToken();
    line = parser.currentTokenLocation().getLineNr();
    return token;
  }

  private boolean readListed() throws IOException {
    JsonToken token = advance();
    while (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
      token = advance();
    }
    if (token == null) {
      return false;
    }
    int depth = parser.getParsingContext().getNestingDepth();
    if (token == JsonToken.VALUE_STRING && depth == 1) {
      fields.add("text", parser);
    } else if (token.isScalarValue() && depth == 2) {
      return readValues() || readListed();
    } else {
      fields.addAll(parser);
    }
    return true;
  }

  /** Reads a list of values, as pandas' "values" has for a row. The first may be the header. */
  private boolean readValues() throws IOException {
    if (header.isEmpty() && input.options().hasHeader()) {
      for (; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken()) {
        header.add(JsonFields.value(parser).text());
      }
      return false;
    }
    fields.addItems(header, parser);
    return true;
  }

  private boolean readKeyed() throws IOException {
    for (JsonToken token = advance(); token != null; token = advance()) {
      if (token == JsonToken.FIELD_NAME) {
        String key = parser.currentName();
        advance();
        fields.addAll(parser);
        fields.addId(key);
        return true;
      }
    }
    return false;
  }

  /** A file may hold several pages of an answer, each with its own list. */
  private boolean readWrapped() throws IOException {
    for (JsonToken token = advance(); token != null; token = advance()) {
      JsonStreamContext place = parser.getParsingContext();
      if (depthOfRows >= 0 && place.getNestingDepth() >= depthOfRows) {
        fields.addAll(parser);
        return true;
      }
      depthOfRows = -1;
      if (token == JsonToken.START_OBJECT && keysAbove(place).isEmpty()) {
        pages++;
      } else if (token == JsonToken.START_ARRAY && keysAbove(place).equals(path)) {
        depthOfRows = place.getNestingDepth();
        pagesWithRows++;
      }
    }
    String key = Texts.quote(String.join(".", layout.path()));
    if (pagesWithRows == 0) {
      throw new BadInputException(
          input.name() + " has no list under " + key + "; name the key that holds the rows");
    }
    if (pages > pagesWithRows) {
      input.warn(
          (pages - pagesWithRows) + " of its " + pages + " objects have no rows under " + key);
    }
    return false;
  }

  private static List<String> keysAbove(JsonStreamContext value) {
    List<String> keys = new ArrayList<>();
    for (JsonStreamContext at = value.getParent(); at != null; at = at.getParent()) {
      if (at.inObject()) {
        keys.add(0, Header.key(at.getCurrentName()));
      }
    }
    return keys;
  }
}
