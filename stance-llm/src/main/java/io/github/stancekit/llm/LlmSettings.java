package io.github.stancekit.llm;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.openai.OpenAiChatRequestParameters;
import io.github.stancekit.Progress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The options of an {@link LlmModel}. It has either an address or a caller's chat model. */
final class LlmSettings implements Cloneable {
  @Nullable EndpointAddress address;
  @Nullable ChatModel chat;
  @Nullable ApiKey key;
  String modelName = "";
  Codebook codebook = Codebook.defaults();
  boolean codebookGiven;
  boolean quotes;
  String effort = "";
  int answerTokens = 1024;
  int contextTokens;
  int concurrency = 8;
  int retries = 6;
  Duration timeout = Duration.ofMinutes(2);
  Duration firstBackoff = Duration.ofMillis(500);
  long requestLimit = Long.MAX_VALUE;
  long tokenLimit = Long.MAX_VALUE;
  @Nullable Path cache;
  Progress progress = Progress.NONE;

  LlmSettings copy() {
    try {
      return (LlmSettings) super.clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  ApiKey key() {
    if (address == null) {
      return Objects.requireNonNullElse(key, ApiKey.NONE);
    }
    return (key != null ? key : ApiKey.from(System.getenv(), address)).at(address);
  }

  ChatModel chatModel(ApiKey secret) {
    return address != null
        ? EndpointTransport.chatModel(address, secret, modelName, timeout)
        : Objects.requireNonNull(chat);
  }

  /** Names the server in a message. */
  String place() {
    return address != null ? key().redact(address.toString()) : modelName;
  }

  /** Lists what decides a reply, apart from the messages. */
  List<@Nullable Object> identity() {
    List<@Nullable Object> identity = new ArrayList<>(serverIdentity());
    if (!effort.isEmpty()) {
      identity.add(effort);
    }
    return identity;
  }

  private List<@Nullable Object> serverIdentity() {
    if (chat == null) {
      return Arrays.asList(modelName, String.valueOf(address), answerTokens);
    }
    ChatRequestParameters given = chat.defaultRequestParameters();
    return Arrays.asList(
        modelName,
        chat.provider(),
        given.modelName(),
        given.temperature(),
        given.topP(),
        given.topK(),
        given.maxOutputTokens(),
        given instanceof OpenAiChatRequestParameters more
            ? Arrays.asList(more.maxCompletionTokens(), more.reasoningEffort(), more.seed())
            : null);
  }
}
