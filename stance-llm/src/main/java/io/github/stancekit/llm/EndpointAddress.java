package io.github.stancekit.llm;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.BadInputException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** Where chat completions are posted. It prints without its query, which may hold a secret. */
record EndpointAddress(URI uri) {
  private static final String PATH = "/chat/completions";
  private static final String AZURE_VERSION = "api-version=";

  /** Hiding a shorter value, such as 1, would only spoil the message. */
  private static final int SHORTEST_KEY = 4;

  /** Takes a server's root, its API's base or the full path. */
  static EndpointAddress parse(String url) {
    try {
      URI given = new URI(url.strip());
      String scheme = String.valueOf(given.getScheme()).toLowerCase(Locale.ROOT);
      if (given.getRawUserInfo() != null) {
        throw new BadInputException(
            "the endpoint's URL holds a password; put the key in " + ApiKey.VARIABLE);
      }
      if (!scheme.matches("https?") || given.getHost() == null || given.getPort() > 65_535) {
        throw notAUrl();
      }
      String base = given.getRawPath().replaceFirst("/+$", "");
      return new EndpointAddress(
          new URI(
              scheme
                  + "://"
                  + given.getRawAuthority().toLowerCase(Locale.ROOT)
                  + (base.isEmpty() ? "/v1" + PATH : base.endsWith(PATH) ? base : base + PATH)
                  + (given.getRawQuery() == null ? "" : "?" + given.getRawQuery())));
    } catch (URISyntaxException e) {
      throw notAUrl();
    }
  }

  private static BadInputException notAUrl() {
    return new BadInputException(
        "the endpoint is not an http or https URL; write it as in http://127.0.0.1:8080/v1");
  }

  boolean isLoopback() {
    return uri.getHost().matches("localhost|127(\\.\\d+){3}|\\[::1]");
  }

  boolean isEncrypted() {
    return uri.getScheme().equals("https");
  }

  /** OpenAI's regional hosts are named as in {@code eu.api.openai.com}. */
  boolean isOpenAi() {
    return isEncrypted() && uri.getHost().matches("([a-z]+\\.)?api\\.openai\\.com");
  }

  /** A company's own gateway to Azure has another host, but the same form of address. */
  boolean isAzure() {
    return uri.getHost().matches(".+\\.(azure\\.(com|us|cn)|azure-api\\.net)")
        || uri.getRawPath().contains("/openai/deployments/")
        || parameters().anyMatch(parameter -> parameter.startsWith(AZURE_VERSION));
  }

  /**
   * Lists the query's values, any of which may be a key, both as sent and as a server reads them.
   */
  List<String> queryValues() {
    return parameters()
        .filter(parameter -> !parameter.startsWith(AZURE_VERSION))
        .map(parameter -> parameter.substring(parameter.indexOf('=') + 1))
        .filter(value -> value.length() >= SHORTEST_KEY)
        .flatMap(
            value ->
                Stream.of(
                    value,
                    URLDecoder.decode(value, UTF_8),
                    URLDecoder.decode(value.replace("+", "%2B"), UTF_8)))
        .toList();
  }

  private Stream<String> parameters() {
    return Arrays.stream(Objects.requireNonNullElse(uri.getRawQuery(), "").split("&"));
  }

  @Override
  public String toString() {
    return uri.getScheme() + "://" + uri.getRawAuthority() + uri.getRawPath();
  }
}
