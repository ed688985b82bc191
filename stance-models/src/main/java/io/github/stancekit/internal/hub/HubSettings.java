package io.github.stancekit.internal.hub;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.files.CacheFolders;
import io.github.stancekit.internal.text.Texts;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The Hub's environment variables, read as {@code huggingface_hub} reads them. */
public record HubSettings(
    URI endpoint,
    Path cache,
    @Nullable String token,
    boolean offline,
    int metadataMillis,
    int downloadMillis,
    Proxies proxies,
    List<URI> officialHubs) {
  private static final URI HUB = URI.create("https://huggingface.co");

  public static HubSettings of(Map<String, String> environment) {
    Function<String, Optional<String>> get =
        name ->
            Optional.ofNullable(environment.get(name))
                .map(String::strip)
                .filter(value -> !value.isEmpty());
    Path home =
        get.apply("HF_HOME")
            .map(CacheFolders::path)
            .orElse(CacheFolders.ofUser(environment).resolve("huggingface"));
    return new HubSettings(
        URI.create(get.apply("HF_ENDPOINT").orElse(HUB.toString()).replaceFirst("/+$", "")),
        get.apply("HF_HUB_CACHE")
            .or(() -> get.apply("HUGGINGFACE_HUB_CACHE"))
            .map(CacheFolders::path)
            .orElse(home.resolve("hub")),
        get.apply("HF_TOKEN")
            .or(() -> get.apply("HUGGING_FACE_HUB_TOKEN"))
            .or(
                () ->
                    savedToken(
                        get.apply("HF_TOKEN_PATH")
                            .map(CacheFolders::path)
                            .orElse(home.resolve("token"))))
            .filter(token -> !isOn(get.apply("HF_HUB_DISABLE_IMPLICIT_TOKEN")))
            .orElse(null),
        isOn(get.apply("HF_HUB_OFFLINE").or(() -> get.apply("TRANSFORMERS_OFFLINE"))),
        millis(get.apply("HF_HUB_ETAG_TIMEOUT")),
        millis(get.apply("HF_HUB_DOWNLOAD_TIMEOUT")),
        new Proxies(environment),
        List.of(HUB, URI.create("https://hf.co")));
  }

  private static boolean isOn(Optional<String> value) {
    return value.orElse("").matches("(?i)1|on|yes|true");
  }

  private static Optional<String> savedToken(Path file) {
    try {
      return Optional.of(Files.readString(file).strip()).filter(token -> !token.isEmpty());
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static int millis(Optional<String> seconds) {
    try {
      // The cast saturates, which is what a huge timeout means.
      return Math.max(1, (int) (seconds.map(Double::parseDouble).orElse(10.0) * 1000));
    } catch (NumberFormatException e) {
      throw new BadInputException(
          "a Hub timeout is "
              + Texts.quote(seconds.orElse(""))
              + "; give HF_HUB_*_TIMEOUT in seconds",
          e);
    }
  }

  /** Leaves out the token, which must not reach a log. */
  @Override
  public String toString() {
    return endpoint + " cached in " + cache;
  }
}
