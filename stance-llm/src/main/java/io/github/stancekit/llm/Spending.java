package io.github.stancekit.llm;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.output.TokenUsage;
import io.github.stancekit.ModelUnavailableException;
import io.github.stancekit.Query;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts requests and tokens, and keeps them within their limits. A request in flight holds its
 * expected tokens, so that many at once do not pass the limit together.
 */
final class Spending {
  private static final String LABEL_REPLY = "{\"label\": \"neutral\"}";

  /** A guess at the tokens of a quoted sentence, with its field. */
  private static final int QUOTE_TOKENS = 40;

  private final LlmSettings settings;
  private final CodebookPrompt prompt;
  private volatile int systemTokens;
  private long requests;
  private long reused;
  private long input;
  private long output;
  private long held;

  /** The most that the server has counted for each token counted here. */
  private double inflation = 1;

  private long longestReply;

  Spending(LlmSettings settings, CodebookPrompt prompt) {
    this.settings = settings;
    this.prompt = prompt;
  }

  long expectedInput(Query query) {
    List<ChatMessage> messages = prompt.messages(query);
    if (systemTokens == 0) {
      systemTokens = TokenCounts.of(CodebookPrompt.text(messages.get(0)));
    }
    return systemTokens
        + TokenCounts.FRAMING * (messages.size() + 1L)
        + messages.stream().skip(1).map(CodebookPrompt::text).mapToLong(TokenCounts::of).sum();
  }

  long expectedOutput() {
    return TokenCounts.of(LABEL_REPLY) + 1L + (settings.quotes ? QUOTE_TOKENS : 0);
  }

  /** Counts a request, and returns the tokens that it holds until {@link #release}. */
  synchronized long reserve(Query query) throws InterruptedException {
    long tokens = 0;
    while (settings.tokenLimit != Long.MAX_VALUE) {
      tokens =
          (long) Math.ceil(inflation * expectedInput(query))
              + Math.max(longestReply, expectedOutput());
      if (input + output + held + tokens <= settings.tokenLimit) {
        break;
      }
      if (held == 0) {
        throw reached(settings.tokenLimit + " tokens (option maxTokens)");
      }
      wait();
    }
    if (requests >= settings.requestLimit) {
      throw reached(settings.requestLimit + " requests (option maxRequests)");
    }
    requests++;
    held += tokens;
    return tokens;
  }

  private ModelUnavailableException reached(String limit) {
    return new ModelUnavailableException(
        "stopped at the limit of "
            + limit
            + (settings.cache == null
                ? ""
                : "; the answers so far are kept, so run again to go on"),
        null);
  }

  synchronized void release(long tokens) {
    held -= tokens;
    notifyAll();
  }

  /** Adds a reply's tokens, by an estimate where the server gave no count. */
  synchronized void charge(Query query, @Nullable TokenUsage usage) {
    long read =
        usage == null || usage.inputTokenCount() == null
            ? expectedInput(query)
            : usage.inputTokenCount();
    long written = written(usage).orElseGet(this::expectedOutput);
    input += read;
    output += written;
    longestReply = Math.max(longestReply, written);
    if (settings.tokenLimit != Long.MAX_VALUE) {
      inflation = Math.max(inflation, (double) read / expectedInput(query));
    }
  }

  /** Returns a reply's tokens. Gemini and Grok count their thinking only in the total. */
  static OptionalLong written(@Nullable TokenUsage usage) {
    if (usage == null) {
      return OptionalLong.empty();
    }
    Integer total = usage.totalTokenCount();
    Integer read = usage.inputTokenCount();
    return Stream.of(usage.outputTokenCount(), total == null || read == null ? null : total - read)
        .filter(Objects::nonNull)
        .mapToLong(Integer::longValue)
        .max();
  }

  synchronized void reused() {
    reused++;
  }

  synchronized LlmUsage usage() {
    return new LlmUsage(requests, reused, input, output);
  }
}
