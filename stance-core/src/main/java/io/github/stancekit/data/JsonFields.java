package io.github.stancekit.data;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.limits.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers JSON values into rows. */
final class JsonFields {
  /** Python writes NaN for a missing value, and people leave comments and commas. */
  static final JsonFactory LENIENT =
      Json.FACTORY
          .rebuild()
          .enable(
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_YAML_COMMENTS)
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .build();

  private final List<String> names = new ArrayList<>();
  private final List<String> cells = new ArrayList<>();
  private final BitSet notStrings = new BitSet();
  private Header header;
  private long index;
  private boolean keysAreIds;

  /** Takes the keys that the rows lie under, with which a column's name may then start. */
  JsonFields(String source, List<String> wrapper) {
    header = new Header(source, List.of(), false, false, wrapper);
  }

  static CellPath.Value value(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    boolean missing =
        token == JsonToken.VALUE_NULL
            || (token == JsonToken.VALUE_NUMBER_FLOAT && parser.getText().equals("NaN"));
    return new CellPath.Value(
        missing ? "" : Json.valueText(parser), missing || token == JsonToken.VALUE_STRING);
  }

  static String complaint(JsonProcessingException e) {
    return "it is not a valid JSON row: " + Json.reason(e);
  }

  /** Returns the number that the next row will have. */
  long nextIndex() {
    return index + 1;
  }

  /** Makes an error that names the source and the next row, followed by {@code rest}. */
  BadInputException error(String rest, @Nullable IOException cause) {
    return new BadInputException(header.source + ", row " + nextIndex() + rest, cause);
  }

  /** Adds the value at the parser's position. */
  void add(String name, JsonParser parser) throws IOException {
    if (names.size() == Limits.COLUMNS) {
      throw new JsonParseException(parser, "more than the limit of " + Limits.COLUMNS + " fields");
    }
    CellPath.Value value = value(parser);
    notStrings.set(names.size(), !value.isString());
    names.add(name);
    cells.add(value.text());
  }

  /** Adds the fields of the object at the parser's position. */
  void addAll(JsonParser parser) throws IOException {
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      throw new JsonParseException(parser, "a row must be an object");
    }
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      add(name, parser);
    }
  }

  /** Adds a list's items, from the current one on. Those past the given names are numbered. */
  void addItems(List<String> columns, JsonParser parser) throws IOException {
    for (int i = 0; parser.currentToken() != JsonToken.END_ARRAY; i++, parser.nextToken()) {
      add(i < columns.size() ? columns.get(i) : Integer.toString(i + 1), parser);
    }
  }

  /**
   * Takes the key that a row was stored under as its id, unless it has one or keys count from 0.
   */
  void addId(@Nullable String key) {
    keysAreIds |= index == 0 && !"0".equals(key);
    if (keysAreIds && key != null && names.stream().noneMatch("id"::equalsIgnoreCase)) {
      names.add("id");
      cells.add(key);
    }
  }

  /** Makes a row of what was added. */
  Row take(long line) {
    if (!names.equals(header.names)) {
      header = new Header(header.source, names, false, false, header.wrapper);
    }
    Row row =
        new Row(header, List.copyOf(cells), (BitSet) notStrings.clone(), ++index, line, null, null);
    clear();
    return row;
  }

  /** Makes a row of a line that is not JSON, dropping what was added. */
  Row takeBroken(String text, long line, JsonProcessingException cause) {
    clear();
    return new Row(
        new Header(header.source, List.of()), List.of(text), ++index, line, complaint(cause));
  }

  private void clear() {
    names.clear();
    cells.clear();
    notStrings.clear();
  }
}
