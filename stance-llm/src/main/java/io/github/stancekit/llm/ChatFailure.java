package io.github.stancekit.llm;

import com.google.common.base.Throwables;
import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.exception.ContentFilteredException;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.exception.ModelNotFoundException;
import dev.langchain4j.exception.RateLimitException;
import dev.langchain4j.exception.RetriableException;
import dev.langchain4j.exception.UnresolvedModelServerException;
import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/** A request that brought no reply, and what can be done. It has no cause that could show a key. */
final class ChatFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private static final Pattern TOO_LONG =
      Pattern.compile(
          "(?i)context[ _](length|size|window)|(prompt|input) is too long|request too large|string_above_max_length");
  private static final Pattern CUT_OFF = Pattern.compile("(?i)output limit was reached");
  private static final Pattern FILTERED =
      Pattern.compile(
          "(?i)content[ _](filter|policy|management policy|exists risk|violates)|invalid_prompt"
              + "|was flagged|requires moderation|prohibited_content|data_inspection_failed");
  private static final Pattern NO_CREDIT =
      Pattern.compile(
          "(?i)insufficient_quota|credit[ _]balance|billing_|spend_limit|usage_limit_exceeded|key limit exceeded");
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
    /** This text got no answer, though it may with other settings or in another run. */
    SKIP,
    /** The server forbids the key or, if it has answered others, this text. */
    CHECK_RIGHTS,
    /** The server objects to the text or to a parameter. */
    REPHRASE,
    /** No request can succeed. */
    STOP
  }

  final Remedy remedy;
  final Duration retryAfter;

  /** All of the server's words, of which the message shows only the start. */
  final String complaint;

  ChatFailure(Remedy remedy, String message) {
    this(remedy, message, Duration.ZERO, message);
  }

  private ChatFailure(Remedy remedy, String message, Duration retryAfter, String complaint) {
    super(message, null, false, false);
    this.remedy = remedy;
    this.retryAfter = retryAfter;
    this.complaint = complaint;
  }

  static ChatFailure tooLong(String detail) {
    return new ChatFailure(Remedy.SKIP, "the text is too long for the model's context" + detail);
  }

  static ChatFailure cutOff() {
    return new ChatFailure(
        Remedy.SKIP,
        "the reply was cut off at the limit on an answer's tokens, which thinking counts toward; allow more (option answerTokens)");
  }

  static ChatFailure refusal(String detail) {
    return new ChatFailure(Remedy.ACCEPT_REFUSAL, "the model refused" + detail);
  }

  static ChatFailure ofStatus(int status, String body, Duration retryAfter, ApiKey key) {
    Complaint complaint = Complaint.of(body, key);
    String said = "HTTP " + status + complaint.detail();
    boolean ours = status / 100 == 4;
    if (status == 401 || (ours && complaint.says(WRONG_KEY))) {
      // The server's words are left out, as they often hold a part of the key.
      return new ChatFailure(
          Remedy.STOP,
          (key.isPresent() ? "the key was refused" : "a valid key is needed")
              + " (HTTP "
              + status
              + "); set "
              + ApiKey.VARIABLE);
    }
    if (status == 402 || (ours && complaint.says(NO_CREDIT))) {
      return new ChatFailure(Remedy.STOP, "the account has no credit left to spend (" + said + ")");
    }
    // llama.cpp's slots share one context, so texts that each fit can overflow it together.
    if (!ours && body.contains("Context size has been exceeded")) {
      return new ChatFailure(
          Remedy.RETRY, said + " Send fewer texts at once (option concurrency)", retryAfter, said);
    }
    if (status == 413 || complaint.says(TOO_LONG)) {
      return tooLong(" (" + said + ")");
    }
    if (complaint.says(CUT_OFF)) {
      return cutOff();
    }
    if ((ours || status == 200) && complaint.says(FILTERED)) {
      return new ChatFailure(Remedy.ACCEPT_REFUSAL, "the server refused the text (" + said + ")");
    }
    if (status == 429) {
      return new ChatFailure(Remedy.SLOW_DOWN, said, retryAfter, said);
    }
    if (ours && complaint.says(WRONG_MODEL)) {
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
    if (status == 407 || (status == 403 && !complaint.words().contains("logprobs"))) {
      return new ChatFailure(
          status == 403 ? Remedy.CHECK_RIGHTS : Remedy.STOP, said + "; check the key's rights");
    }
    return new ChatFailure(
        ours && status != 408 && status != 409 ? Remedy.REPHRASE : Remedy.RETRY,
        said,
        retryAfter,
        complaint.words());
  }

  /** Sorts what any of LangChain4j's models throws. */
  static ChatFailure of(RuntimeException thrown, ApiKey key) {
    List<Throwable> chain = Throwables.getCausalChain(thrown);
    for (Throwable e : chain) {
      if (e instanceof ChatFailure own) {
        return own;
      }
      if (e instanceof HttpException http) {
        return ofStatus(http.statusCode(), String.valueOf(http.getMessage()), Duration.ZERO, key);
      }
    }
    String detail = Complaint.of(String.valueOf(thrown.getMessage()), key).detail();
    String said = thrown.getClass().getSimpleName() + detail;
    if (thrown instanceof ContentFilteredException) {
      return refusal(detail);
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
    return new ChatFailure(TOO_LONG.matcher(said).find() ? Remedy.SKIP : Remedy.REPHRASE, said);
  }
}
