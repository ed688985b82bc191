package io.github.stancekit.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Streams;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.llm.ChatFailure.Remedy;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Rewrites each provider's dialect of a chat completion as OpenAI's, which LangChain4j reads. */
final class Completions {
  private static final Pattern WITHHELD =
      Pattern.compile("(?i)filter|safety|prohibited|blocklist|recitation|refusal|sensitive|spii");
  private static final Pattern CUT_OFF = Pattern.compile("(?i)length|max_?(output_)?tokens");
  private static final Pattern BROKEN = Pattern.compile("(?i)error|abort|insufficient_system");

  private Completions() {}

  /**
   * Keeps the answer, its tokens and the counts of a reply whose status was 200.
   *
   * @throws ChatFailure if it reports an error or a refusal, as a gateway's may
   */
  static String standard(JsonNode reply, Duration retryAfter, ApiKey key) {
    JsonNode choice = reply.path("choices").path(0);
    for (JsonNode error : List.of(reply.path("error"), choice.path("error"))) {
      if (error.size() > 0 || !error.asText("").isEmpty()) {
        int status = error.path("code").asInt();
        throw ChatFailure.ofStatus(
            status >= 400 ? status : 200,
            error.isTextual() ? error.asText() : error.toString(),
            retryAfter,
            key);
      }
    }
    String finish = choice.path("finish_reason").asText("");
    JsonNode message = choice.path("message");
    if (WITHHELD.matcher(finish).find()) {
      throw ChatFailure.refusal(Complaint.of(finish, key).detail());
    }
    if (!message.path("refusal").asText("").isBlank()) {
      throw ChatFailure.refusal(Complaint.of(message.path("refusal").asText(), key).detail());
    }
    if (BROKEN.matcher(finish).find()) {
      throw new ChatFailure(
          Remedy.RESEND, "the reply broke off" + Complaint.of(finish, key).detail());
    }
    boolean cut = CUT_OFF.matcher(finish).find();
    if (!message.isObject() && !cut) {
      throw new ChatFailure(Remedy.RESEND, "the reply is not a chat completion");
    }

    ObjectNode standard = Json.mapper().createObjectNode();
    ObjectNode only = standard.putArray("choices").addObject();
    only.put("finish_reason", cut ? "length" : "stop");
    only.putObject("message").put("role", "assistant").put("content", text(message));
    JsonNode tokens = choice.path("logprobs").path("content");
    if (tokens.isArray()) {
      only.putObject("logprobs").set("content", tokens);
    }
    ObjectNode usage = standard.putObject("usage");
    for (String count : List.of("prompt_tokens", "completion_tokens", "total_tokens")) {
      if (reply.path("usage").path(count).isNumber()) {
        usage.put(count, reply.path("usage").path(count).asInt());
      }
    }
    return standard.toString();
  }

  /** Mistral's content is a list of parts, of which some are thinking. */
  private static String text(JsonNode message) {
    JsonNode content = message.path("content");
    return content.isArray()
        ? Streams.stream(content)
            .filter(part -> part.path("type").asText("text").matches("(output_)?text"))
            .map(part -> part.path("text").asText(""))
            .collect(Collectors.joining())
        : content.asText("");
  }
}
