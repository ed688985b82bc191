package io.github.stancekit.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A chat-completions server on loopback, whose replies a test scripts. */
public final class MockEndpoint implements AutoCloseable {
  /** Answers one request. */
  public interface Script {
    void answer(Call call) throws Exception;
  }

  public final List<Call> calls = new CopyOnWriteArrayList<>();
  private final Map<String, Integer> attempts = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  public MockEndpoint(Script script) {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            Call call = new Call(exchange);
            calls.add(call);
            script.answer(call);
          } catch (Exception e) {
            throw new IOException(e);
          }
        });
    server.start();
  }

  /** Answers by a text's words: "love" is favor, "hate" is against, and "secret" is refused. */
  public static void byWords(Call call) throws IOException {
    if (call.text.contains("secret")) {
      call.refuse();
    } else {
      call.label(
          call.text.contains("love")
              ? "favor"
              : call.text.contains("hate") ? "against" : "neutral");
    }
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  public List<String> texts() {
    return calls.stream().map(call -> call.text).toList();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  /** Makes a token with its alternatives, given as pairs of a text and a probability. */
  public static Map<String, Object> token(String taken, Object... alternatives) {
    List<Map<String, Object>> top = new ArrayList<>();
    Object own = 0.0;
    for (int i = 0; i < alternatives.length; i += 2) {
      double log = Math.log((double) alternatives[i + 1]);
      top.add(Map.of("token", alternatives[i], "logprob", log));
      own = alternatives[i].equals(taken) ? log : own;
    }
    return Map.of("token", taken, "logprob", own, "top_logprobs", top);
  }

  /** One request, and the ways to answer it. */
  public final class Call {
    public final HttpExchange exchange;
    public final JsonNode body;
    public final String user;
    public final String text;
    public final int attempt;
    public final long arrived = System.nanoTime();
    public int promptTokens = 300;

    Call(HttpExchange exchange) throws IOException {
      this.exchange = exchange;
      body = Json.mapper().readTree(exchange.getRequestBody());
      JsonNode messages = body.path("messages");
      user = messages.path(messages.size() - 1).path("content").asText();
      text = user.replaceFirst("(?s).*?<text>(.*)</text>\n", "$1");
      attempt = attempts.merge(text, 1, Integer::sum);
    }

    /** Gives this label 0.8, and 0.1 to each of the other usual two. */
    public void label(String label) throws IOException {
      List<Object> top = new ArrayList<>();
      for (String name : List.of("favor", "against", "neutral")) {
        top.addAll(List.of(name, name.equals(label) ? 0.8 : 0.1));
      }
      tokens(List.of(token("{\"label\": \""), token(label, top.toArray()), token("\"}")));
    }

    public void tokens(List<Map<String, Object>> tokens) throws IOException {
      String content = String.join("", tokens.stream().map(t -> (String) t.get("token")).toList());
      complete(Map.of("content", content), "stop", Map.of("content", tokens));
    }

    public void say(String content) throws IOException {
      complete(Map.of("content", content), "stop", null);
    }

    public void refuse() throws IOException {
      complete(Map.of("refusal", "I cannot help with that."), "stop", null);
    }

    public void complete(Map<String, ?> fields, String finish, Object logprobs) throws IOException {
      Map<String, Object> message = new HashMap<>(fields);
      message.put("role", "assistant");
      Map<String, Object> choice =
          new HashMap<>(Map.of("index", 0, "message", message, "finish_reason", finish));
      choice.put("logprobs", logprobs);
      Map<String, Integer> usage =
          Map.of(
              "prompt_tokens",
              promptTokens,
              "completion_tokens",
              7,
              "total_tokens",
              promptTokens + 7);
      send(
          200,
          Json.write(
              Map.of(
                  "id",
                  "c",
                  "object",
                  "chat.completion",
                  "model",
                  "mock",
                  "choices",
                  List.of(choice),
                  "usage",
                  usage)));
    }

    public void error(int status, String code, String message, String... headers)
        throws IOException {
      send(status, Json.write(Map.of("error", Map.of("code", code, "message", message))), headers);
    }

    /** Sends a body with headers, given as pairs of a name and a value. */
    public void send(int status, String content, String... headers) throws IOException {
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      for (int i = 0; i < headers.length; i += 2) {
        exchange.getResponseHeaders().set(headers[i], headers[i + 1]);
      }
      byte[] bytes = content.getBytes(UTF_8);
      exchange.sendResponseHeaders(status, bytes.length);
      exchange.getResponseBody().write(bytes);
    }

    /** Promises a long body, sends its start, and hangs up after a pause. */
    public void breakOff(long pauseMillis) throws IOException, InterruptedException {
      exchange.sendResponseHeaders(200, 500);
      exchange.getResponseBody().write("{\"choices\": [{\"mess".getBytes(UTF_8));
      exchange.getResponseBody().flush();
      Thread.sleep(pauseMillis);
      throw new IOException("hung up");
    }
  }
}
