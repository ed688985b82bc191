package io.github.stancekit.llm;

import static io.github.stancekit.llm.Asking.LANES;
import static io.github.stancekit.llm.Asking.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.UnansweredException;
import io.github.stancekit.testing.MockEndpoint;
import io.github.stancekit.testing.SharedData;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that commit b524d9f read or wrote, as it asked a mock. Never write them again. */
class ReleasedFilesTest {
  private static final Path RELEASED =
      SharedData.root().resolve("stance-llm/src/test/resources/released");
  private static final Codebook CODEBOOK = Codebook.read(RELEASED.resolve("codebook.yaml"));
  private static final String CODEBOOK_HASH =
      "5d1f76ed1abe9ac810f9992ba9853255369f95d83c320b149bafe633ec1534fe";

  /** These got an empty reply, an error in a reply, a word that is no label and a cut-off reply. */
  private static final List<Query> FAILED =
      Stream.of("An empty one.", "An upstream one.", "A nonsense one.", "A long one.")
          .map(text -> Query.of(text, LANES))
          .toList();

  @TempDir Path folder;

  @Test
  void theCodebookIsReadAsItWas() {
    assertThat(CODEBOOK.sha256()).isEqualTo(CODEBOOK_HASH);
  }

  @Test
  void aCalibratedModelKeepsItsPromptAndItsProbabilities() {
    try (MockEndpoint server = new MockEndpoint(MockEndpoint::byWords);
        StanceModel model = at(server).load(RELEASED.resolve("calibrated.stance"))) {
      assertThat(model.predict("I love them.", LANES).distribution().toArray())
          .containsExactly(new double[] {0.88229, 0.05885, 0.05885}, within(1e-5));
      assertThat(model.provenance())
          .containsEntry("codebook_sha256", CODEBOOK_HASH)
          .containsEntry(
              "prompt_sha256", "7dcf9f061abf726924bb4433fe50297708c8a345f4f1fed2d6d1dc9ee6df73bd");
    }
  }

  @Test
  void theCacheKeepsItsAnswersAndRefusalsButNotItsFailures() throws IOException {
    FileUtils.copyDirectory(RELEASED.resolve("cache").toFile(), folder.toFile());
    // The address is part of the cache's key. With no requests allowed, nothing connects to it.
    try (LlmModel model =
        LlmModel.builder("http://127.0.0.1:18427/v1")
            .modelName("mock")
            .apiKey("")
            .codebook(CODEBOOK)
            .cache(folder)
            .maxRequests(0)
            .build()) {
      assertThat(model.predict("I love them.", LANES).distribution().toArray())
          .containsExactly(new double[] {0.8, 0.1, 0.1}, within(1e-9));
      assertThat(model.predict("I hate them.", LANES).label()).hasToString("against");
      assertThatThrownBy(() -> model.predict("A secret.", LANES))
          .isInstanceOf(UnansweredException.class)
          .hasMessageContaining("I cannot help");
      assertThat(model.estimate(FAILED.stream()).requests()).isEqualTo(FAILED.size());
    }
  }

  @Test
  void aNewAnswerTakesTheFailuresPlace() throws IOException {
    try (MockEndpoint server = new MockEndpoint(call -> call.label("favor"))) {
      LlmModel.Builder builder = at(server).codebook(CODEBOOK).cache(folder);
      try (LlmModel model = builder.build()) {
        model.predict("This makes the folder for the mock's address.", LANES);
      }
      File released = RELEASED.resolve("cache").toFile().listFiles()[0];
      FileUtils.copyDirectory(released, folder.toFile().listFiles()[0]);
      for (int run = 0; run < 2; run++) {
        try (LlmModel model = builder.build()) {
          assertThat(model.predict(FAILED)).allMatch(p -> p.label().name().equals("favor"));
          assertThat(model.predict("I hate them.", LANES).label()).hasToString("against");
        }
      }
      assertThat(server.calls).hasSize(1 + FAILED.size());
    }
  }
}
