package io.github.stancekit.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.stancekit.BadInputException;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.models.Models;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Serves one model to many threads on loopback: POST a text to {@code /stance?TOPIC}. With a port
 * as its argument it keeps running; without, it asks itself once and stops.
 */
public final class HttpService {
  private static final int LONGEST_BODY = 100_000;

  private HttpService() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    ExecutorService threads =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    HttpServer server =
        HttpServer.create(
            new InetSocketAddress(
                InetAddress.getLoopbackAddress(), args.length > 0 ? Integer.parseInt(args[0]) : 0),
            0);
    try (StanceModel model = Models.load("default")) {
      server.createContext("/stance", exchange -> answer(exchange, model));
      server.setExecutor(threads);
      server.start();
      URI address =
          URI.create(
              "http://localhost:" + server.getAddress().getPort() + "/stance?nuclear%20power");
      for (String text : List.of("Reactors are our safest way to cut emissions.", "")) {
        HttpResponse<String> response =
            HttpClient.newHttpClient()
                .send(
                    HttpRequest.newBuilder(address)
                        .POST(HttpRequest.BodyPublishers.ofString(text))
                        .build(),
                    HttpResponse.BodyHandlers.ofString());
        System.out.println(response.statusCode() + " " + response.body());
      }
      if (args.length > 0) {
        System.out.println("Listening at " + address);
        new CountDownLatch(1).await();
      }
    } finally {
      server.stop(0);
      threads.shutdown();
    }
  }

  private static void answer(HttpExchange exchange, StanceModel model) throws IOException {
    try (exchange) {
      byte[] body = exchange.getRequestBody().readNBytes(LONGEST_BODY + 1);
      String topic =
          URLDecoder.decode(Objects.toString(exchange.getRequestURI().getRawQuery(), ""), UTF_8);
      int status = body.length > LONGEST_BODY ? 413 : 200;
      String reply;
      try {
        reply =
            status == 200
                ? model.predict(new String(body, UTF_8), Topic.of(topic)).toString()
                : "the text is too long";
      } catch (BadInputException e) {
        status = 400;
        reply = String.valueOf(e.getMessage());
      }
      exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(reply.getBytes(UTF_8));
    }
  }
}
