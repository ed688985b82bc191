package io.github.stancekit.llm;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.exception.ContentFilteredException;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.exception.ModelNotFoundException;
import dev.langchain4j.exception.RateLimitException;
import dev.langchain4j.exception.RetriableException;
import dev.langchain4j.exception.UnresolvedModelServerException;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.text.Texts;
import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A request that brought no reply, and what can be done. It has no cause that could show a key. */
final class ChatFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int SHOWN_CHARS = 300;

  private static final Pattern TOO_LONG =
      Pattern.compile(
          "(?i)context[ _](length|size|window)|(prompt|input) is too long|request too large|string_above_max_length");
  private static final Pattern FILTERED =
      Pattern.compile("(?i)content_filter|content_policy|content management policy|invalid_prompt");
  private static final Pattern NO_CREDIT =
      Pattern.compile(
          "(?i)insufficient_quota|credit[ _]balance|billing_|spend_limit|usage_limit_exceeded");
  private static final Pattern WRONG_KEY =
      Pattern.compile("(?i)(invalid|incorrect|valid)[ _]api[ _]key|api key not valid");
  private static final Pattern WRONG_MODEL =
      Pattern.compile(
          "(?i)model_not_found|(invalid|unknown|not a valid) model|model\\b.{0,200}(not found|not exist)");

  /** What to do about a failure. */
  enum Remedy {
    /** The server failed, and may not next time. */
    RETRY,
    /** The reply was lost, though it may have been charged for. */
    RESEND,
    /** Every request must wait. */
    SLOW_DOWN,
    /** No endpoint was reached: a wrong URL, unless one was reached before. */
    RECONNECT,
    /** The model declined this text, and would again. */
    ACCEPT_REFUSAL,
    /** The text does not fit. */
    SHORTEN,
    /** The server objects to the text or to a parameter. */
    REPHRASE,
    /** No request can succeed. */
    STOP
  }

  final Remedy remedy;
  final Duration retryAfter;

  ChatFailure(Remedy remedy, String message) {
    this(remedy, message, Duration.ZERO);
  }

  private ChatFailure(Remedy remedy, String message, Duration retryAfter) {
    super(message, null, false, false);
    this.remedy = remedy;
    this.retryAfter = retryAfter;
  }

  static ChatFailure tooLong(String detail) {
    return new ChatFailure(Remedy.SHORTEN, "the text is too long for the model's context" + detail);
  }

  static ChatFailure ofStatus(int status, String body, Duration retryAfter, ApiKey key) {
    String said = "HTTP " + status + detail(body, key);
    boolean ours = status / 100 == 4;
    if (status == 401 || (ours && WRONG_KEY.matcher(body).find())) {
      // The server's words are left out, as they often hold a part of the key.
      return new ChatFailure(
          Remedy.STOP,
          (key.header().isPresent() ? "the key was refused" : "a valid key is needed")
              + " (HTTP "
              + status
              + "); set "
              + ApiKey.VARIABLE);
    }
    if (status == 402 || (ours && NO_CREDIT.matcher(body).find())) {
      return new ChatFailure(Remedy.STOP, "the account has no credit left to spend (" + said + ")");
    }
    // llama.cpp's slots share one context, so texts that each fit can overflow it together.
    if (!ours && body.contains("Context size has been exceeded")) {
      return new ChatFailure(
          Remedy.RETRY, said + " Send fewer texts at once (option concurrency)", retryAfter);
    }
    if (status == 413 || TOO_LONG.matcher(body).find()) {
      return tooLong(" (" + said + ")");
    }
    if (ours && FILTERED.matcher(body).find()) {
      return new ChatFailure(Remedy.ACCEPT_REFUSAL, "the server refused the text (" + said + ")");
    }
    if (status == 429) {
      return new ChatFailure(Remedy.SLOW_DOWN, said, retryAfter);
    }
    if (ours && WRONG_MODEL.matcher(body).find()) {
      return new ChatFailure(Remedy.STOP, said + "; check the model's name (option modelName)");
    }
    if (status / 100 == 3) {
      return new ChatFailure(
          Remedy.STOP,
          "it redirects (HTTP " + status + "), which is never followed; give the final URL");
    }
    if (status == 404 || status == 405 || status == 501) {
      return new ChatFailure(Remedy.STOP, said + "; check the URL and the model's name");
    }
    // OpenAI forbids log probabilities on some models with a 403.
    if (status == 407 || (status == 403 && !body.contains("logprobs"))) {
      return new ChatFailure(Remedy.STOP, said + "; check the key's rights");
    }
    return new ChatFailure(
        ours && status != 408 && status != 409 ? Remedy.REPHRASE : Remedy.RETRY, said, retryAfter);
  }

  /** Sorts what any of LangChain4j's models throws. */
  static ChatFailure of(RuntimeException thrown, ApiKey key) {
    List<Throwable> chain =
        Stream.<Throwable>iterate(thrown, e -> e != null, Throwable::getCause).limit(20).toList();
    for (Throwable e : chain) {
      if (e instanceof ChatFailure own) {
        return own;
      }
      if (e instanceof HttpException http) {
        return ofStatus(http.statusCode(), String.valueOf(http.getMessage()), Duration.ZERO, key);
      }
    }
    String said =
        thrown.getClass().getSimpleName() + detail(String.valueOf(thrown.getMessage()), key);
    if (thrown instanceof ContentFilteredException) {
      return new ChatFailure(
          Remedy.ACCEPT_REFUSAL,
          "the model refused" + detail(String.valueOf(thrown.getMessage()), key));
    }
    if (thrown instanceof AuthenticationException) {
      return new ChatFailure(Remedy.STOP, "the key was refused");
    }
    if (thrown instanceof ModelNotFoundException) {
      return new ChatFailure(Remedy.STOP, said);
    }
    if (thrown instanceof UnresolvedModelServerException
        || chain.stream().anyMatch(ConnectException.class::isInstance)) {
      return new ChatFailure(Remedy.RECONNECT, said);
    }
    if (thrown instanceof RetriableException
        || chain.stream().anyMatch(IOException.class::isInstance)) {
      return new ChatFailure(
          thrown instanceof RateLimitException ? Remedy.SLOW_DOWN : Remedy.RESEND, said);
    }
    return new ChatFailure(TOO_LONG.matcher(said).find() ? Remedy.SHORTEN : Remedy.REPHRASE, said);
  }

  /** Returns the message of an error's body, or else its start, on one line. */
  private static String detail(String body, ApiKey key) {
    String text = body;
    try {
      JsonNode json = Json.mapper().readTree(body);
      JsonNode error = json.has("error") ? json.path("error") : json;
      text = error.isTextual() ? error.asText() : error.path("message").asText(json.toString());
      text += error.path("param").isTextual() ? " [" + error.path("param").asText() + "]" : "";
    } catch (JsonProcessingException e) {
      text = body.stripLeading().startsWith("<") ? "" : body;
    }
    text = key.redact(text).replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
    return text.isEmpty()
        ? ""
        : ": " + Texts.wellFormed(text.substring(0, Math.min(text.length(), SHOWN_CHARS)));
  }
}
