package io.github.stancekit.internal.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.stancekit.internal.files.Hashes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A Hub on loopback with one file, whose bytes come from a second server, as from a CDN. */
final class LoopbackHub implements AutoCloseable {
  static final String COMMIT = "0123456789abcdef0123456789abcdef01234567";
  static final String CONTENT = "weights ".repeat(5000);

  final List<String> log = Collections.synchronizedList(new ArrayList<>());
  final AtomicInteger busy = new AtomicInteger();
  final AtomicInteger cutShort = new AtomicInteger();
  volatile String served = CONTENT;
  volatile String commit = COMMIT;
  volatile boolean ignoresRanges;
  volatile boolean refusesTokens;
  volatile long statedSize = CONTENT.length();
  volatile String retryAfter = "0";
  volatile String rateLimit = "";

  /** Set on a mirror, which hands every request on to this address. */
  volatile String handsOnTo = "";

  private final HttpServer hub = start(this::answerAsHub);
  private final HttpServer storage = start(this::answerAsStorage);

  private static HttpServer start(com.sun.net.httpserver.HttpHandler handler) {
    try {
      HttpServer server =
          HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
      server.createContext("/", handler);
      server.start();
      return server;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String endpoint() {
    return "http://127.0.0.1:" + hub.getAddress().getPort();
  }

  private void answerAsHub(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      log.add("hub " + exchange.getRequestHeaders().getFirst("Authorization"));
      int status = 302;
      if (busy.getAndDecrement() > 0) {
        status = 429;
        exchange.getResponseHeaders().add("Retry-After", retryAfter);
        exchange.getResponseHeaders().add("RateLimit", rateLimit);
      } else if (refusesTokens && exchange.getRequestHeaders().containsKey("Authorization")) {
        status = 401;
      } else if (!handsOnTo.isEmpty()) {
        exchange.getResponseHeaders().add("Location", handsOnTo + path);
      } else if (path.startsWith("/org/old/")) {
        exchange.getResponseHeaders().add("Location", path.replace("/old/", "/name/"));
      } else if (path.equals("/org/name/resolve/main/model.bin")) {
        Map.of(
                "X-Repo-Commit",
                commit,
                "X-Linked-Etag",
                '"' + Hashes.sha256(CONTENT) + '"',
                "X-Linked-Size",
                "" + statedSize,
                "Location",
                "http://127.0.0.1:" + storage.getAddress().getPort() + "/blob")
            .forEach(exchange.getResponseHeaders()::add);
      } else {
        status = path.startsWith("/org/name/") ? 404 : 401;
        exchange
            .getResponseHeaders()
            .add(
                "X-Error-Code",
                path.contains("/gated/")
                    ? "GatedRepo"
                    : status == 401
                        ? "RepoNotFound"
                        : path.contains("/main/") ? "EntryNotFound" : "RevisionNotFound");
      }
      exchange.sendResponseHeaders(status, -1);
    }
  }

  private void answerAsStorage(HttpExchange exchange) throws IOException {
    try (exchange) {
      String range = exchange.getRequestHeaders().getFirst("Range");
      log.add("storage " + exchange.getRequestHeaders().getFirst("Authorization") + " " + range);
      int from = range == null || ignoresRanges ? 0 : Integer.parseInt(range.replaceAll("\\D", ""));
      exchange.sendResponseHeaders(from > 0 ? 206 : 200, 0);
      exchange
          .getResponseBody()
          .write(
              served
                  .substring(from, cutShort.getAndDecrement() > 0 ? from + 1000 : served.length())
                  .getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    hub.stop(0);
    storage.stop(0);
  }
}
