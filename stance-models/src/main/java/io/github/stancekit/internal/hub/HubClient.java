package io.github.stancekit.internal.hub;

import io.github.stancekit.StanceException;
import io.github.stancekit.internal.files.Hashes;
import io.github.stancekit.internal.runtime.Workers;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The Hub's HTTP protocol: metadata from the redirect, retries, and downloads that resume. */
final class HubClient {
  private static final int ATTEMPTS = 4;
  private static final int REDIRECTS = 10;

  /** The Hub counts requests in windows of five minutes. */
  private static final long LONGEST_WAIT_MILLIS = 300_000;

  private static final Pattern SPENT_QUOTA =
      Pattern.compile(";\\s*r\\s*=\\s*0\\s*;\\s*t\\s*=\\s*(\\d{1,6})");

  /** What the Hub says of a file. The size is -1 if it does not say. */
  record Metadata(String commit, String etag, long size) {}

  /** The server's answer that it will not give a file. Trying again would not help. */
  static final class Refused extends IOException {
    private static final long serialVersionUID = 1L;

    final int status;
    final String code;

    Refused(int status, @Nullable String code) {
      super("HTTP " + status + (code == null ? "" : " " + code));
      this.status = status;
      this.code = Objects.requireNonNullElse(code, "");
    }
  }

  private static final class Busy extends IOException {
    private static final long serialVersionUID = 1L;

    final long waitMillis;

    Busy(int status, long waitMillis) {
      super("HTTP " + status);
      this.waitMillis = waitMillis;
    }
  }

  private final HubSettings settings;
  private volatile boolean tokenWasRefused;

  HubClient(HubSettings settings) {
    this.settings = settings;
  }

  boolean tokenWasRefused() {
    return tokenWasRefused;
  }

  URI address(String repository, String revision, String file) {
    return URI.create(
        settings.endpoint()
            + "/"
            + repository
            + "/resolve/"
            + revision.replace("/", "%2F")
            + "/"
            + file);
  }

  Metadata metadata(URI file) throws IOException {
    return retry(
        () -> {
          HttpURLConnection response = request(file, "HEAD", 0);
          boolean redirect = response.getResponseCode() >= 300;
          String etag =
              Optional.ofNullable(response.getHeaderField("X-Linked-Etag"))
                  .orElse(response.getHeaderField("ETag"));
          String commit = response.getHeaderField("X-Repo-Commit");
          // Both become parts of paths.
          if (etag == null || commit == null || !commit.matches("[0-9a-f]{40}")) {
            throw new StanceException(
                settings.endpoint()
                    + " does not answer as the Hub does; check HF_ENDPOINT and any proxy");
          }
          etag = etag.replaceFirst("^W/", "").replace("\"", "");
          return new Metadata(
              commit,
              etag.matches("[0-9a-f]{40}|[0-9a-f]{64}") ? etag : "etag-" + Hashes.sha256(etag),
              response.getHeaderFieldLong(
                  "X-Linked-Size", redirect ? -1 : response.getContentLengthLong()));
        });
  }

  /** Completes {@code partial}, which may already hold the start of the file. */
  void download(URI file, Path partial, long size, LongConsumer progress) throws IOException {
    retry(
        () -> {
          long have = Files.exists(partial) ? Files.size(partial) : 0;
          if (have == size && have > 0) {
            return partial;
          }
          HttpURLConnection response = request(file, "GET", have < size ? have : 0);
          boolean resumed = response.getResponseCode() == HttpURLConnection.HTTP_PARTIAL;
          long done = resumed ? have : 0;
          try (InputStream in = response.getInputStream();
              OutputStream out = writing(partial, resumed)) {
            byte[] buffer = new byte[1 << 18];
            // Past the stated size the file is wrong whatever follows, as its hash will show.
            for (int count = in.read(buffer);
                count >= 0 && (size < 0 || done <= size);
                count = in.read(buffer)) {
              out.write(buffer, 0, count);
              done += count;
              progress.accept(done);
              Workers.checkInterrupt();
            }
          }
          if (done < size) {
            throw new EOFException("the download stopped at " + done + " of " + size + " bytes");
          }
          return partial;
        });
  }

  /** A full disk must not be taken for a broken connection, and tried again. */
  private static OutputStream writing(Path file, boolean append) throws IOException {
    return new ProxyOutputStream(
        Files.newOutputStream(
            file,
            StandardOpenOption.CREATE,
            append ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING)) {
      @Override
      protected void handleIOException(IOException e) throws IOException {
        throw new FileSystemException(file.toString(), null, e.getMessage());
      }
    };
  }

  private HttpURLConnection request(URI first, String method, long from) throws IOException {
    boolean head = method.equals("HEAD");
    URI address = first;
    for (int hop = 0; hop < REDIRECTS; hop++) {
      if (!(open(address) instanceof HttpURLConnection connection)) {
        throw new Refused(302, "(a redirect away from HTTP)");
      }
      connection.setRequestMethod(method);
      connection.setInstanceFollowRedirects(false);
      connection.setConnectTimeout(Math.min(30_000, settings.metadataMillis()));
      connection.setReadTimeout(head ? settings.metadataMillis() : settings.downloadMillis());
      connection.setRequestProperty("User-Agent", "stancekit");
      connection.setRequestProperty("Accept-Encoding", "identity");
      boolean signed =
          settings.token() != null && !tokenWasRefused && sameOrigin(settings.endpoint(), address);
      if (signed) {
        connection.setRequestProperty("Authorization", "Bearer " + settings.token());
      }
      if (from > 0) {
        connection.setRequestProperty("Range", "bytes=" + from + "-");
      }
      int status = connection.getResponseCode();
      if (status == 408 || status == 429 || status >= 500) {
        throw new Busy(status, waitMillis(connection, status));
      }
      // The Hub refuses an expired token even for a file that needs none.
      if (status == HttpURLConnection.HTTP_UNAUTHORIZED && signed) {
        tokenWasRefused = true;
        HttpURLConnection unsigned = request(first, method, from);
        LoggerFactory.getLogger(HubClient.class)
            .warn("The Hub refused your token, which may have expired; going on without it");
        return unsigned;
      }
      if (status >= 400) {
        throw new Refused(status, connection.getHeaderField("X-Error-Code"));
      }
      String location = connection.getHeaderField("Location");
      if (status < 300 || location == null) {
        return connection;
      }
      address = address.resolve(location);
      if (head && (!isHub(address) || connection.getHeaderField("X-Linked-Etag") != null)) {
        return connection;
      }
    }
    throw new Refused(302, "(too many redirects)");
  }

  private URLConnection open(URI address) throws IOException {
    Optional<Proxy> proxy = settings.proxies().of(address);
    return proxy.isPresent()
        ? address.toURL().openConnection(proxy.get())
        : address.toURL().openConnection();
  }

  /** A spent quota says when it resets, and that comes before {@code Retry-After}. */
  private static long waitMillis(HttpURLConnection response, int status) {
    Matcher spent =
        SPENT_QUOTA.matcher(Objects.requireNonNullElse(response.getHeaderField("RateLimit"), ""));
    return 1000L
        * (status == 429 && spent.find()
            ? Integer.parseInt(spent.group(1))
            : response.getHeaderFieldInt("Retry-After", -1));
  }

  /** A mirror may hand a request on to the Hub itself. */
  private boolean isHub(URI address) {
    return sameOrigin(settings.endpoint(), address)
        || settings.officialHubs().stream().anyMatch(hub -> sameOrigin(hub, address));
  }

  private static boolean sameOrigin(URI one, URI other) {
    return one.getScheme().equals(other.getScheme())
        && one.getRawAuthority().equals(other.getRawAuthority());
  }

  private static <T> T retry(IOSupplier<T> attempt) throws IOException {
    for (int tried = 1; ; tried++) {
      try {
        return attempt.get();
      } catch (Refused
          | java.net.UnknownHostException
          | java.net.ConnectException
          | FileSystemException e) {
        throw e;
      } catch (IOException e) {
        if (tried == ATTEMPTS) {
          throw e;
        }
        try {
          Thread.sleep(
              e instanceof Busy busy && busy.waitMillis >= 0
                  ? Math.min(busy.waitMillis, LONGEST_WAIT_MILLIS)
                  : 125L << tried);
        } catch (InterruptedException interrupted) {
          Thread.currentThread().interrupt();
          Workers.checkInterrupt();
        }
      }
    }
  }
}
