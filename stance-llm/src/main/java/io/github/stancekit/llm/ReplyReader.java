package io.github.stancekit.llm;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.OpenAiChatResponseMetadata;
import dev.langchain4j.model.output.FinishReason;
import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.text.Texts;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a reply. A server that ignores the schema may send the JSON in a code fence, or the bare
 * label. Prose is never searched for a label, as "not in favor" holds one.
 */
record ReplyReader(LabelScheme scheme, boolean quotes, ApiKey key) {
  private static final Pattern FIELD = Pattern.compile("(?i)\"(?:label|stance)\"\\s*:\\s*\"?");
  private static final Pattern PREAMBLE =
      Pattern.compile("(?i)[\\s*`]*(?:(?:label|stance|answer)[\\s*]*:)?[\\s*`\"']*");
  private static final Pattern THOUGHT_END = Pattern.compile("</think>|<\\|message\\|>");

  /** Returns where the label starts, after any reasoning that the model wrote first. */
  static int labelStart(String reply) {
    int from = answerStart(reply);
    Matcher field = FIELD.matcher(reply);
    if (field.find(from)) {
      return field.end();
    }
    Matcher preamble = PREAMBLE.matcher(reply).region(from, reply.length());
    return preamble.lookingAt() ? preamble.end() : from;
  }

  private static int answerStart(String reply) {
    return THOUGHT_END.matcher(reply).results().mapToInt(end -> end.end()).max().orElse(0);
  }

  Coding read(ChatResponse response, Document document) {
    String reply = Objects.requireNonNullElse(response.aiMessage().text(), "");
    if (response.finishReason() == FinishReason.CONTENT_FILTER) {
      return Coding.failed("the server's content filter withheld the answer");
    }
    String answer = reply.substring(answerStart(reply));
    JsonNode fields = object(answer);
    String rest = reply.substring(labelStart(reply));
    boolean cut = response.finishReason() == FinishReason.LENGTH;
    // A label that was closed stands even if the quotation after it ran past the limit.
    String word =
        fields.isObject()
            ? (fields.has("label") ? fields.path("label") : fields.path("stance")).asText("")
            : cut
                ? rest.substring(0, Math.max(0, rest.indexOf('"')))
                : answer.contains("{") ? "" : rest;
    Label label = LabelSpelling.find(scheme, word).orElse(null);
    if (label == null) {
      return Coding.failed(
          cut
              ? "the reply ran out of tokens before its label; allow more (option answerTokens)"
              : "the model's reply "
                  + Texts.quote(key.redact(answer.strip()))
                  + " is not one of the labels "
                  + scheme);
    }
    Optional<double[]> weights =
        response.metadata() instanceof OpenAiChatResponseMetadata more && more.logProbs() != null
            ? LabelProbabilities.of(scheme, label, more.logProbs())
            : Optional.empty();
    return new Coding(
        "",
        Arrays.stream(weights.orElseGet(() -> Distribution.certain(scheme, label).toArray()))
            .boxed()
            .toList(),
        weights.isEmpty(),
        quotes ? Quotation.find(fields.path("quote").asText(""), document) : Quotation.NONE);
  }

  private static JsonNode object(String answer) {
    int start = answer.indexOf('{');
    try {
      return start < 0
          ? Json.mapper().missingNode()
          : Json.mapper().readTree(answer.substring(start));
    } catch (JsonProcessingException e) {
      return Json.mapper().missingNode();
    }
  }
}
