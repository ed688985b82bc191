package io.github.stancekit.llm;

import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.openai.OpenAiChatRequestParameters;
import io.github.stancekit.Query;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/** Builds requests with every feature that the server has not objected to. */
final class ChatRequests {
  /** The most alternatives that some hosts allow. */
  private static final int FEW_ALTERNATIVES = 5;

  /** A part of a request that some models refuse, with the words that their errors use. */
  enum Feature {
    MANY_ALTERNATIVES("top_?logprobs", ""),
    PROBABILITIES("logprobs", ""),
    SCHEMA(
        "response_?format|json_?schema",
        "The server takes no JSON schema, so replies are checked against the labels but not held to them"),
    TEMPERATURE("temperature", "The model takes no temperature of 0, so its answers may vary"),
    EFFORT(
        "reasoning[._ ]?effort|thinking",
        "The model does not take this effort of thinking, so it thinks as it usually does"),
    USUAL_LIMIT_NAME("max_(completion_)?tokens", "");

    private final Pattern words;
    private final String loss;

    Feature(String words, String loss) {
      this.words = Pattern.compile(words, Pattern.CASE_INSENSITIVE);
      this.loss = loss;
    }
  }

  private final CodebookPrompt prompt;
  private final boolean ownEndpoint;
  private final int answerTokens;
  private final String effort;

  /** OpenAI's newer models refuse the limit's old name, and Ollama silently ignores the new one. */
  private final boolean newLimitNameIsUsual;

  private final Set<Feature> features = EnumSet.allOf(Feature.class);

  /** A caller's own chat model keeps its temperature and its limit on a reply. */
  ChatRequests(CodebookPrompt prompt, ChatModel chat, LlmSettings settings) {
    this.prompt = prompt;
    ownEndpoint = settings.address != null;
    answerTokens = settings.answerTokens;
    effort = settings.effort;
    newLimitNameIsUsual =
        settings.address != null && (settings.address.isOpenAi() || settings.address.isAzure());
    if (!ownEndpoint) {
      features.removeAll(EnumSet.of(Feature.TEMPERATURE, Feature.USUAL_LIMIT_NAME));
    }
    if (effort.isEmpty()) {
      features.remove(Feature.EFFORT);
    }
    if (!(chat.defaultRequestParameters() instanceof OpenAiChatRequestParameters)) {
      boolean schema =
          chat.supportedCapabilities().contains(Capability.RESPONSE_FORMAT_JSON_SCHEMA);
      features.removeIf(feature -> feature != Feature.SCHEMA || !schema);
    }
  }

  synchronized Set<Feature> features() {
    return EnumSet.copyOf(features);
  }

  ChatRequest build(Query query, Set<Feature> used) {
    OpenAiChatRequestParameters.Builder wanted = OpenAiChatRequestParameters.builder();
    if (used.contains(Feature.SCHEMA)) {
      wanted.responseFormat(prompt.format());
    }
    if (used.contains(Feature.TEMPERATURE)) {
      wanted.temperature(0.0);
    }
    if (used.contains(Feature.EFFORT)) {
      wanted.reasoningEffort(effort);
    }
    if (ownEndpoint && used.contains(Feature.USUAL_LIMIT_NAME) == newLimitNameIsUsual) {
      wanted.maxCompletionTokens(answerTokens);
    } else if (ownEndpoint) {
      wanted.maxOutputTokens(answerTokens);
    }
    if (used.contains(Feature.PROBABILITIES)) {
      wanted.logprobs(true);
      wanted.topLogprobs(
          used.contains(Feature.MANY_ALTERNATIVES)
              ? LabelProbabilities.ALTERNATIVES
              : FEW_ALTERNATIVES);
    }
    return ChatRequest.builder()
        .messages(prompt.messages(query))
        .parameters(
            ownEndpoint || used.contains(Feature.PROBABILITIES) || used.contains(Feature.EFFORT)
                ? wanted.build()
                : ChatRequestParameters.builder().overrideWith(wanted.build()).build())
        .build();
  }

  /**
   * Gives up the feature that a complaint names, and tells whether it names one that was used.
   *
   * @param repeated a text that the complaint may quote, and whose words therefore prove nothing
   */
  synchronized boolean giveUp(Set<Feature> used, String complaint, String repeated) {
    Optional<Feature> named =
        used.stream()
            .filter(feature -> feature.words.matcher(complaint).find())
            .filter(feature -> !feature.words.matcher(repeated).find())
            .findFirst();
    named
        .filter(feature -> features.remove(feature) && !feature.loss.isEmpty())
        .ifPresent(feature -> LoggerFactory.getLogger(LlmModel.class).warn(feature.loss));
    return named.isPresent();
  }
}
