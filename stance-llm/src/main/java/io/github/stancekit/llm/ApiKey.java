package io.github.stancekit.llm;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.BadInputException;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A secret, which may be empty. Whatever a server says passes through {@link #redact}. */
final class ApiKey {
  static final String VARIABLE = "STANCEKIT_LLM_KEY";
  static final ApiKey NONE = new ApiKey("");

  /** Finds the keys that we are not told, such as that of a caller's own chat model. */
  private static final Pattern LIKE_A_KEY =
      Pattern.compile(
          "\\b(sk-|gsk_|hf_|xai-|AIza)[\\w*.-]{8,}|(?<=Bearer )\\S+"
              + "|(?i)(?<=[?&][\\w-]{0,20}(key|token|secret)=)[^&\\s\"']+");

  private final String secret;
  private final List<String> hidden;

  ApiKey(String secret) {
    this(secret.strip(), List.of());
  }

  private ApiKey(String secret, List<String> others) {
    // The JDK's own complaint about such a header would print it.
    if (!secret.matches("[!-~]*")) {
      throw new BadInputException(
          "the API key holds a space or a character that no key has; copy it again");
    }
    this.secret = secret;
    hidden =
        Stream.concat(Stream.of(secret), others.stream())
            .flatMap(value -> Stream.of(value, URLEncoder.encode(value, UTF_8)))
            .filter(value -> !value.isBlank())
            .distinct()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
  }

  /**
   * Many users keep OpenAI's key set at all times, so it goes to OpenAI alone. A port on this
   * machine may be a tunnel or a proxy to anyone.
   */
  static ApiKey from(Map<String, String> environment, EndpointAddress address) {
    String own = environment.getOrDefault(VARIABLE, "");
    return new ApiKey(
        own.isBlank() && address.isOpenAi() ? environment.getOrDefault("OPENAI_API_KEY", "") : own);
  }

  /** Returns this key, which then also hides whatever the address's query holds. */
  ApiKey at(EndpointAddress address) {
    return new ApiKey(secret, address.queryValues());
  }

  boolean isPresent() {
    return !secret.isEmpty();
  }

  /**
   * Azure takes its keys in a header of its own. Its sign-in tokens, which are JWTs, go the usual
   * way alone.
   */
  Map<String, String> headers(EndpointAddress address) {
    if (!isPresent()) {
      return Map.of();
    }
    return address.isAzure() && !secret.startsWith("eyJ")
        ? Map.of("Authorization", "Bearer " + secret, "api-key", secret)
        : Map.of("Authorization", "Bearer " + secret);
  }

  /** Hides the key, which some servers repeat in an error. */
  String redact(String text) {
    String shown = text;
    for (String value : hidden) {
      // A placeholder such as "x" is hidden only where it stands alone.
      shown =
          value.length() < 8
              ? shown.replaceAll("(?<!\\w)" + Pattern.quote(value) + "(?!\\w)", "[key]")
              : shown.replace(value, "[key]");
    }
    return LIKE_A_KEY.matcher(shown).replaceAll("[key]");
  }
}
