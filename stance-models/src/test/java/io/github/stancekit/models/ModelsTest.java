package io.github.stancekit.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.evidence.PassageModel;
import io.github.stancekit.modelfile.ModelFileException;
import io.github.stancekit.testing.SharedData;
import io.github.stancekit.testing.TinyTransformer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelsTest {
  private static final String RESOURCE = "format-1/transformer.stance";
  private static final Path FILE =
      SharedData.root().resolve("stance-models/src/test/resources").resolve(RESOURCE);
  private static final List<Query> QUERIES = List.of(Query.of("good", Topic.of("bike lanes")));

  @TempDir Path folder;

  private static List<Prediction> answers(StanceModel model) {
    try (model) {
      return model.predict(QUERIES);
    }
  }

  @Test
  void theBuilderPassesOnTheOptionsOfEvidence() {
    Models.Builder builder = Models.builder(FILE.toString());
    assertThat(answers(builder.evidence(PassageModel.Builder::wordsOnly).load()))
        .isEqualTo(answers(PassageModel.builder(StanceModel.load(FILE)).wordsOnly().build()))
        .isNotEqualTo(answers(StanceModel.load(FILE)));
    assertThatThrownBy(() -> builder.evidence(options -> options.sentenceModel("none.bin")).load())
        .hasMessageContaining("none.bin");
  }

  @Test
  void loadsFromAStreamTheClassPathAndAZip() throws IOException {
    List<Prediction> expected = answers(StanceModel.load(FILE));
    assertThat(answers(Models.load("classpath:/" + RESOURCE))).isEqualTo(expected);
    try (InputStream in = Files.newInputStream(FILE);
        FileSystem jar =
            FileSystems.newFileSystem(folder.resolve("app.jar"), Map.of("create", "true"))) {
      assertThat(answers(StanceModel.load(in))).isEqualTo(expected);
      assertThat(answers(StanceModel.load(Files.copy(FILE, jar.getPath("m.stance")))))
          .isEqualTo(expected);
    }
    assertThatThrownBy(() -> Models.load("classpath:none.stance"))
        .hasMessageContaining("no none.stance on the class path");
    assertThatThrownBy(() -> StanceModel.load(new ByteArrayInputStream(new byte[9])))
        .isInstanceOf(ModelFileException.class)
        .hasMessageStartingWith("the model stream");
  }

  @Test
  void aCallPastItsDeadlineFailsAndTheModelGoesOn() throws TimeoutException {
    try (StanceModel model = StanceModel.load(FILE)) {
      assertThatThrownBy(() -> model.predict(QUERIES, Duration.ZERO))
          .isInstanceOf(TimeoutException.class);
      assertThat(model.predict(QUERIES, Duration.ofDays(1_000_000)))
          .isEqualTo(model.predict(QUERIES));
    }
  }

  @ParameterizedTest
  @CsvSource({"is_decoder,true", "pooler_hidden_act,\"tanh\""})
  void aSettingThatIsNotImplementedIsRefusedByName(String field, String value) throws IOException {
    Path config =
        TinyTransformer.write(folder, "deberta-v2", TinyTransformer.ENTAILMENT)
            .resolve("config.json");
    Files.writeString(
        config, Files.readString(config).replaceFirst("\\{", "{\"" + field + "\":" + value + ","));
    assertThatThrownBy(() -> Models.load(folder.toString()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(field);
  }

  @Test
  void shardedWeightsAreRefusedByName() throws IOException {
    Path weights =
        TinyTransformer.write(folder, "bert", TinyTransformer.ENTAILMENT)
            .resolve("model.safetensors");
    Files.move(weights, folder.resolve("model.safetensors.index.json"));
    assertThatThrownBy(() -> Models.load(folder.toString())).hasMessageContaining("shards");
  }

  @Test
  void camembertIsReadAsRoberta() {
    Query endless = Query.of("good ".repeat(100), Topic.of("buses"));
    List<Prediction> answers =
        List.of("roberta", "camembert").stream()
            .map(
                type ->
                    TinyTransformer.write(folder.resolve(type), type, TinyTransformer.ENTAILMENT))
            .map(
                path -> {
                  try (StanceModel model = Models.load(path.toString())) {
                    return model.predict(endless);
                  }
                })
            .toList();
    assertThat(answers.get(1)).isEqualTo(answers.get(0));
  }
}
