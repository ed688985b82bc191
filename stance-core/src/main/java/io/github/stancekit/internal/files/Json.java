package io.github.stancekit.internal.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.limits.Limits;
import io.github.stancekit.internal.text.Texts;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Jackson, set up once with the library's limits. */
public final class Json {
  /** Makes streaming parsers and generators. */
  public static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Limits.JSON_DEPTH)
                  .maxStringLength(Limits.ROW_CHARS)
                  .build())
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
          .build();

  private Json() {}

  /** The mapper is slow to start, and most runs never need it. */
  private static final class Lazy {
    static final ObjectMapper MAPPER = new ObjectMapper(FACTORY.copy());
  }

  public static ObjectMapper mapper() {
    return Lazy.MAPPER;
  }

  /** Parses a JSON text, naming it as {@code what} if it is not one. */
  public static JsonNode parse(String json, String what) {
    try {
      return mapper().readTree(json);
    } catch (JsonProcessingException e) {
      throw new BadInputException(what + " is not valid JSON: " + reason(e), e);
    }
  }

  /** Returns Jackson's complaint on one line. */
  public static String reason(JsonProcessingException e) {
    return String.valueOf(e.getOriginalMessage())
        .lines()
        .findFirst()
        .orElse("")
        .replaceAll(",? *\\(?(from `|start marker).*", "");
  }

  /** Returns the value at the parser's position: a scalar as written, anything else as JSON. */
  public static String valueText(JsonParser parser) throws IOException {
    if (parser.currentToken().isScalarValue()) {
      return parser.getText();
    }
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      out.copyCurrentStructure(parser);
    }
    return text.toString();
  }

  /** Writes maps, iterables, numbers, booleans and null as such, and the rest as strings. */
  public static String write(@Nullable Object value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      write(value, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
    if (value == null || (value instanceof Number n && !Double.isFinite(n.doubleValue()))) {
      out.writeNull();
    } else if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> field : map.entrySet()) {
        out.writeFieldName(String.valueOf(field.getKey()));
        write(field.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        write(item, out);
      }
      out.writeEndArray();
    } else if (value instanceof Number) {
      out.writeNumber(value.toString());
    } else if (value instanceof Boolean flag) {
      out.writeBoolean(flag);
    } else {
      out.writeString(Texts.wellFormed(value.toString()));
    }
  }
}
