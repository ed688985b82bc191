package io.github.stancekit.llm;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import io.github.stancekit.ModelUnavailableException;
import io.github.stancekit.Query;
import io.github.stancekit.StanceException;
import io.github.stancekit.internal.files.Hashes;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.llm.ChatFailure.Remedy;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Codes one query: from the cache if it is there, and otherwise by asking. */
final class Coder {
  /** Changes whenever the same reply would be read differently. */
  private static final int CACHE_VERSION = 1;

  /** No server cuts a message to fewer tokens than this. */
  private static final int SHORTEST_CONTEXT = 1000;

  /** Tokenizers differ, but one that counts less than this share of ours has dropped text. */
  private static final double LEAST_SHARE_READ = 0.6;

  /** Servers count a few tokens short of the limit that cut a reply off. */
  private static final double NEAR_THE_LIMIT = 0.9;

  private final LlmSettings settings;
  private final Spending spending;
  private final ChatSession session;
  private final ReplyReader reader;
  private final @Nullable CodingCache cache;
  private final String promptHash;

  Coder(LlmSettings settings) {
    this.settings = settings;
    ApiKey key = settings.key();
    ChatModel chat = settings.chatModel(key);
    CodebookPrompt prompt = new CodebookPrompt(settings.codebook, settings.quotes);
    spending = new Spending(settings, prompt);
    session = new ChatSession(chat, prompt, spending, settings, key);
    reader = new ReplyReader(settings.codebook.scheme(), settings.quotes, key);
    promptHash = prompt.sha256();
    String setup =
        Hashes.sha256(Json.write(List.of(CACHE_VERSION, settings.identity(), promptHash)));
    cache =
        settings.cache == null
            ? null
            : new CodingCache(
                settings.cache.resolve(setup.substring(0, 32)), settings.codebook.scheme().size());
  }

  String promptHash() {
    return promptHash;
  }

  /** Returns a query's key. Two texts that are worded alike may still differ in their offsets. */
  static String hash(Query query) {
    return Hashes.sha256(
            CodebookPrompt.user(query) + query.document().title() + query.document().text())
        .substring(0, 32);
  }

  Optional<Coding> cached(String hash) {
    Optional<Coding> found = cache == null ? Optional.empty() : cache.get(hash);
    if (found.isPresent()) {
      spending.reused();
    }
    return found;
  }

  /** Asks, and keeps an answer or a refusal. It throws as {@link ChatSession#ask} does. */
  Coding ask(Query query, String hash) throws InterruptedException {
    requireFit(query);
    if (cache != null) {
      cache.requireWritable();
    }
    Coding coding;
    try {
      ChatResponse response = session.ask(query);
      requireRead(CodebookPrompt.user(query), response.tokenUsage());
      requireWhole(response);
      coding = reader.read(response, query.document());
    } catch (ChatFailure failure) {
      if (failure.remedy != Remedy.ACCEPT_REFUSAL) {
        throw failure;
      }
      coding = Coding.refused(String.valueOf(failure.getMessage()));
    }
    try {
      if (cache != null) {
        cache.put(hash, coding);
      }
    } catch (ModelUnavailableException e) {
      throw stop(e);
    }
    return coding;
  }

  private void requireFit(Query query) {
    long needed =
        settings.contextTokens == 0 ? 0 : spending.expectedInput(query) + spending.expectedOutput();
    if (needed > settings.contextTokens) {
      throw ChatFailure.tooLong(
          ": with the codebook it takes about "
              + needed
              + " of "
              + settings.contextTokens
              + " tokens");
    }
  }

  /** Some servers cut a long message and answer as if they had read it, but their count tells. */
  private static void requireRead(String user, @Nullable TokenUsage usage) {
    int read = usage == null || usage.inputTokenCount() == null ? 0 : usage.inputTokenCount();
    if (read >= SHORTEST_CONTEXT
        && read < LEAST_SHARE_READ * user.length()
        && read < LEAST_SHARE_READ * TokenCounts.of(user)) {
      throw ChatFailure.tooLong(
          ": the server read only " + read + " of about " + TokenCounts.of(user) + " tokens");
    }
  }

  /** Whatever label a reply held when it was cut off may have been a draft. */
  private void requireWhole(ChatResponse response) {
    if (response.finishReason() == FinishReason.CONTENT_FILTER) {
      throw ChatFailure.refusal(": its content filter withheld the answer");
    }
    if (response.finishReason() == FinishReason.LENGTH) {
      long written = Spending.written(response.tokenUsage()).orElse(0);
      throw settings.address != null
              && written > 0
              && written < NEAR_THE_LIMIT * settings.answerTokens
          ? new ChatFailure(
              Remedy.SKIP,
              "the reply was cut off after only "
                  + written
                  + " tokens, so the text may be too long for the model's context")
          : ChatFailure.cutOff();
    }
  }

  StanceException stop(StanceException cause) {
    return session.stop(cause);
  }

  LlmUsage usage() {
    return spending.usage();
  }

  LlmUsage estimate(Stream<Query> queries) {
    Set<String> seen = new HashSet<>();
    long cached = 0;
    long input = 0;
    for (Iterator<Query> rest = queries.iterator(); rest.hasNext(); ) {
      Query query = rest.next();
      String hash = hash(query);
      if (!seen.add(hash)) {
        continue;
      }
      if (cache != null && cache.get(hash).isPresent()) {
        cached++;
      } else {
        input += spending.expectedInput(query);
      }
    }
    long requests = seen.size() - cached;
    return new LlmUsage(requests, cached, input, requests * spending.expectedOutput());
  }
}
