package io.github.stancekit.llm;

import static com.fasterxml.jackson.databind.DeserializationFeature.FAIL_ON_TRAILING_TOKENS;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.text.Texts;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the body of an error says, with keys hidden. A body may also repeat the request or the text,
 * whose words must not be taken for the server's.
 *
 * @param words the message, for people
 * @param codes the error's codes and types
 */
record Complaint(String words, String codes) {
  private static final int SHOWN_CHARS = 300;

  /** A gateway wraps its provider's error, which may be another gateway's. */
  private static final int MOST_WRAPPERS = 8;

  static Complaint of(String body, ApiKey key) {
    StringBuilder codes = new StringBuilder();
    String words = words(Json.mapper().getNodeFactory().textNode(body), codes, 0);
    return new Complaint(
        key.redact(words).replaceAll("[\\s\\p{Cntrl}]+", " ").strip(), codes.toString());
  }

  private static String words(JsonNode node, StringBuilder codes, int depth) {
    if (depth > MOST_WRAPPERS) {
      return "";
    }
    if (node.isTextual()) {
      String text = node.asText().strip();
      try {
        return text.startsWith("{") || text.startsWith("[")
            ? words(Json.mapper().reader(FAIL_ON_TRAILING_TOKENS).readTree(text), codes, depth + 1)
            : text.startsWith("<") ? "" : text;
      } catch (JsonProcessingException e) {
        return text;
      }
    }
    Stream.of("code", "type", "status")
        .forEach(name -> codes.append(' ').append(node.path(name).asText("")));
    // Google's errors come in a list, Pydantic's in `detail`, and OpenRouter's in `metadata.raw`.
    String said =
        (node.isArray()
                ? Streams.stream(node)
                : Stream.of("/error", "/errors", "/message", "/detail", "/msg", "/metadata/raw")
                    .map(node::at)
                    .filter(part -> part.isTextual() || part.isContainerNode()))
            .map(part -> words(part, codes, depth + 1))
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("; "));
    JsonNode place = node.path("loc");
    String parameter =
        place.isArray()
            ? Streams.stream(place).map(JsonNode::asText).collect(Collectors.joining("."))
            : node.path("param").asText("");
    return said.isEmpty() && depth == 1 && node.size() > 0
        ? node.toString()
        : said + (parameter.isEmpty() ? "" : " [" + parameter + "]");
  }

  boolean says(Pattern pattern) {
    return pattern.matcher(words).find() || pattern.matcher(codes).find();
  }

  /** Returns the start of the message after a colon, or nothing if there is none. */
  String detail() {
    return words.isEmpty()
        ? ""
        : ": " + Texts.wellFormed(words.substring(0, Math.min(words.length(), SHOWN_CHARS)));
  }
}
