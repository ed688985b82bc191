package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelInputFlagTest {
  private static final Path SAVED =
      Path.of("../stance-models/src/test/resources/format-1/transformer.stance");

  @TempDir Path classifier;

  private String answer(String input, String text, String topic) {
    Cli run =
        Cli.run(
            "predict",
            "--model",
            classifier,
            "--model-input",
            input,
            "--text",
            text,
            "--topic",
            topic);
    assertThat(run.code()).as(run.err()).isZero();
    return run.out();
  }

  @Test
  void choosesWhatAClassifierReads() throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(SAVED)) {
      for (String file : List.of("config.json", "tokenizer.json", "model.safetensors")) {
        Files.copy(zip.getPath(file), classifier.resolve(file));
      }
    }
    assertThat(answer("target-text", "good", "buses"))
        .isEqualTo(answer("text-target", "buses", "good"))
        .isNotEqualTo(answer("text-target", "good", "buses"));
    assertThat(answer("text", "good", "buses")).isEqualTo(answer("text", "good", "weather"));
  }

  @Test
  void isRefusedForTheDefaultModel() {
    Cli run = Cli.run("predict", "--model-input", "text", "--text", "good", "--topic", "buses");
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).contains("(--model-input) only for a stance classifier");
  }
}
