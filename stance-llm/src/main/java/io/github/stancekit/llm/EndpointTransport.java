package io.github.stancekit.llm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import io.github.stancekit.StanceException;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.llm.ChatFailure.Remedy;
import java.io.ByteArrayOutputStream;
import java.net.ConnectException;
import java.net.ProtocolException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLHandshakeException;
import org.slf4j.LoggerFactory;

/**
 * Carries LangChain4j's requests to one address. Its own client drops the headers of an error, and
 * with them {@code Retry-After}. This one also adds the key, which LangChain4j never sees, follows
 * no redirect, and times the whole reply and not only its start.
 */
final class EndpointTransport implements dev.langchain4j.http.client.HttpClient {
  private static final Duration CONNECTING = Duration.ofSeconds(10);
  private static final int MOST_REPLY_BYTES = 64 << 20;
  private static final String NUMBER = "\\d{1,15}(\\.\\d+)?";

  private final EndpointAddress address;
  private final ApiKey key;
  private final Duration timeout;

  // Some local servers answer an offer to upgrade to HTTP/2 with an error.
  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .followRedirects(HttpClient.Redirect.NEVER)
          .connectTimeout(CONNECTING)
          .build();

  private EndpointTransport(EndpointAddress address, ApiKey key, Duration timeout) {
    this.address = address;
    this.key = key;
    this.timeout = timeout;
  }

  static ChatModel chatModel(EndpointAddress address, ApiKey key, String model, Duration timeout) {
    if (key.isPresent() && !address.isEncrypted() && !address.isLoopback()) {
      LoggerFactory.getLogger(LlmModel.class)
          .warn("The key goes to {} unencrypted", address.uri().getHost());
    }
    return OpenAiChatModel.builder()
        .httpClientBuilder(new EndpointTransport(address, key, timeout).new Supply())
        .baseUrl(address.toString())
        .modelName(model)
        .strictJsonSchema(true)
        .maxRetries(0)
        .build();
  }

  @Override
  public SuccessfulHttpResponse execute(dev.langchain4j.http.client.HttpRequest chat) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address.uri())
            .header("Content-Type", "application/json")
            .header("User-Agent", "stancekit")
            .POST(HttpRequest.BodyPublishers.ofString(chat.body()));
    key.headers(address).forEach(request::header);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    HttpResponse<Void> response = send(request.build(), bytes);
    String body = bytes.toString(UTF_8);
    Duration retryAfter = retryAfter(response.headers());
    if (response.statusCode() / 100 != 2) {
      throw ChatFailure.ofStatus(response.statusCode(), body, retryAfter, key);
    }
    return SuccessfulHttpResponse.builder()
        .statusCode(response.statusCode())
        .body(Completions.standard(json(body, response.headers()), retryAfter, key))
        .build();
  }

  private HttpResponse<Void> send(HttpRequest request, ByteArrayOutputStream bytes) {
    CompletableFuture<HttpResponse<Void>> pending =
        http.sendAsync(
            request,
            HttpResponse.BodyHandlers.ofByteArrayConsumer(
                part -> {
                  part.ifPresent(bytes::writeBytes);
                  if (bytes.size() > MOST_REPLY_BYTES) {
                    throw new IllegalStateException("it is past the limit of 64 MB");
                  }
                }));
    try {
      return pending.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      throw new ChatFailure(
          Remedy.RESEND, "no reply came in " + timeout.toMillis() / 1e3 + " s (option timeout)");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new StanceException("interrupted while waiting for the language model", e);
    } catch (ExecutionException e) {
      Throwable cause = e.getCause();
      String reason = key.redact(String.valueOf(cause));
      if (cause instanceof ConnectException || cause instanceof HttpConnectTimeoutException) {
        throw new ChatFailure(Remedy.RECONNECT, "no server accepts a connection");
      }
      // The JDK says "plaintext" of an https URL whose server speaks only http.
      if (cause instanceof SSLHandshakeException
          || cause instanceof ProtocolException
          || reason.contains("plaintext")) {
        throw new ChatFailure(Remedy.RECONNECT, "the connection failed (" + reason + ")");
      }
      throw new ChatFailure(Remedy.RESEND, "the reply broke off (" + reason + ")");
    } finally {
      pending.cancel(true);
    }
  }

  /** A wrong URL may serve a web page. */
  private static JsonNode json(String body, HttpHeaders headers) {
    try {
      return Json.mapper().readTree(body);
    } catch (JsonProcessingException e) {
      boolean page =
          headers.firstValue("Content-Type").orElse("").contains("html")
              && body.stripLeading().startsWith("<");
      throw page
          ? new ChatFailure(Remedy.RECONNECT, "the reply is a web page, not a chat completion")
          : new ChatFailure(Remedy.RESEND, "the reply is not whole JSON");
    }
  }

  /** Reads OpenAI's header in milliseconds, or else the standard one in seconds or as a date. */
  private static Duration retryAfter(HttpHeaders headers) {
    String millis = headers.firstValue("retry-after-ms").orElse("").strip();
    String standard = headers.firstValue("Retry-After").orElse("").strip();
    if (millis.matches(NUMBER)) {
      return Duration.ofMillis((long) Math.ceil(Double.parseDouble(millis)));
    }
    if (standard.matches(NUMBER)) {
      return Duration.ofMillis((long) Math.ceil(1000 * Double.parseDouble(standard)));
    }
    try {
      return Duration.between(
          Instant.now(),
          ZonedDateTime.parse(standard, DateTimeFormatter.RFC_1123_DATE_TIME).toInstant());
    } catch (DateTimeParseException e) {
      return Duration.ZERO;
    }
  }

  @Override
  public void execute(
      dev.langchain4j.http.client.HttpRequest request,
      ServerSentEventParser parser,
      ServerSentEventListener listener) {
    throw new UnsupportedOperationException("replies are not streamed");
  }

  /** Hands LangChain4j the transport, whose time limits are already set. */
  private final class Supply implements HttpClientBuilder {
    @Override
    public Duration connectTimeout() {
      return CONNECTING;
    }

    @Override
    public HttpClientBuilder connectTimeout(Duration ignored) {
      return this;
    }

    @Override
    public Duration readTimeout() {
      return timeout;
    }

    @Override
    public HttpClientBuilder readTimeout(Duration ignored) {
      return this;
    }

    @Override
    public dev.langchain4j.http.client.HttpClient build() {
      return EndpointTransport.this;
    }
  }
}
