package io.github.stancekit.llm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.ModelUnavailableException;
import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Keeps replies on disk by the hash of their message, one line each, spread over 4,096 files by the
 * hash's first digits. A look-up reads one small file, so there is no index to hold or to lock. A
 * line is appended in one write, and one torn by a crash is ignored.
 */
final class CodingCache {
  private static final int BUCKET_DIGITS = 3;

  /** How a refusal's line starts. An older cache also holds failures, which are passed over. */
  private static final Pattern REFUSAL =
      Pattern.compile("the (model|server) refused|the server's content filter");

  private final Path folder;
  private final int labels;
  private volatile boolean checked;

  CodingCache(Path folder, int labels) {
    this.folder = folder;
    this.labels = labels;
  }

  Optional<Coding> get(String hash) {
    Path bucket = bucket(hash);
    if (!Files.isRegularFile(bucket)) {
      return Optional.empty();
    }
    try {
      return new String(Files.readAllBytes(bucket), UTF_8)
          .lines()
          .filter(line -> line.startsWith(hash))
          .flatMap(line -> parse(line.substring(hash.length())).stream())
          .findFirst();
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  private Optional<Coding> parse(String json) {
    try {
      JsonNode entry = Json.mapper().readTree(json);
      List<Double> weights = new ArrayList<>();
      entry.path(1).forEach(weight -> weights.add(weight.asDouble()));
      String problem = entry.path(0).asText("");
      Quotation quotation =
          new Quotation(entry.path(3).asInt(), entry.path(4).asInt(), entry.path(5).asBoolean());
      return (problem.isEmpty() ? weights.size() == labels : REFUSAL.matcher(problem).lookingAt())
          ? Optional.of(new Coding(problem, weights, entry.path(2).asBoolean(), quotation))
          : Optional.empty();
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }

  /** Fails before a request is paid for if its reply could not be kept. */
  void requireWritable() {
    try {
      if (!checked && !Files.isWritable(Files.createDirectories(folder))) {
        throw new IOException("it is read-only");
      }
      checked = true;
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  synchronized void put(String hash, Coding coding) {
    Quotation quotation = coding.quotation();
    String entry =
        Json.write(
            List.of(
                coding.problem(),
                coding.weights(),
                coding.hard(),
                quotation.start(),
                quotation.end(),
                quotation.inTitle()));
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.writeString(
          bucket(hash),
          "\n" + hash + " " + entry,
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  private Path bucket(String hash) {
    return folder.resolve(hash.substring(0, BUCKET_DIGITS));
  }

  private ModelUnavailableException unusable(IOException e) {
    return new ModelUnavailableException(
        "cannot use the cache " + folder + " (" + e + "); name another folder (option cache)", e);
  }
}
