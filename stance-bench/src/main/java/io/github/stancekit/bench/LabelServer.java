package io.github.stancekit.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.llm.LlmModel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;

/** A chat endpoint on loopback that answers each user message with a hard label. */
public final class LabelServer implements AutoCloseable {
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  public LabelServer(UnaryOperator<String> labeller) throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 64);
    server.setExecutor(threads);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            JsonNode messages = Json.mapper().readTree(exchange.getRequestBody()).path("messages");
            String label =
                labeller.apply(messages.path(messages.size() - 1).path("content").asText());
            Map<String, String> message =
                Map.of("role", "assistant", "content", Json.write(Map.of("label", label)));
            byte[] reply =
                Json.write(
                        Map.of(
                            "choices",
                            List.of(Map.of("message", message, "finish_reason", "stop"))))
                    .getBytes(UTF_8);
            exchange.sendResponseHeaders(200, reply.length);
            exchange.getResponseBody().write(reply);
          }
        });
    server.start();
  }

  public LlmModel.Builder client() {
    return LlmModel.builder("http://127.0.0.1:" + server.getAddress().getPort())
        .modelName("mock")
        .apiKey("");
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
