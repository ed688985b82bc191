package io.github.stancekit.bench.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.internal.files.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;

/** A running {@code peers/transformer_peer.py}, which answers one JSON line with another. */
final class PythonPeer implements AutoCloseable {
  private final Process process;
  private final BufferedReader answers;
  private final Writer requests;

  PythonPeer(int threads) throws IOException {
    ProcessBuilder python =
        new ProcessBuilder(
            System.getenv().getOrDefault("PYTHON", "python3"),
            BenchData.root().resolve("stance-bench/peers/transformer_peer.py").toString(),
            "" + threads);
    process = python.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    answers = process.inputReader(UTF_8);
    requests = process.outputWriter(UTF_8);
  }

  /**
   * Calls one of the script's functions. The answer has its {@code value}, and {@code wall} and
   * {@code cpu} seconds.
   */
  JsonNode call(String function, Object... arguments) throws IOException {
    requests.write(
        Json.write(Map.of("function", function, "arguments", List.of(arguments))) + "\n");
    requests.flush();
    String answer = answers.readLine();
    if (answer == null) {
      throw new IOException(
          "the Python peer has stopped; set PYTHON to one with stance-bench/peers/requirements.txt");
    }
    return Json.parse(answer, "the peer's answer");
  }

  @Override
  public void close() {
    process.destroy();
  }
}
