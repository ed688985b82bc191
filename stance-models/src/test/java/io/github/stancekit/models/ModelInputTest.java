package io.github.stancekit.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Prediction;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.internal.reader.WholeTextModel;
import io.github.stancekit.testing.TinyTransformer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ModelInputTest {
  private static final Topic LANES = Topic.of("bike lanes");

  @TempDir Path folder;
  private String classifier;

  @BeforeEach
  void write() {
    classifier =
        TinyTransformer.write(folder.resolve("c"), "bert", List.of("favor", "against", "neutral"))
            .toString();
  }

  private static StanceModel load(String model, ModelInput input) {
    return Models.builder(model).modelInput(input).load();
  }

  @Test
  void targetFirstSwapsTheInputsAndStillCutsOnlyTheText() {
    try (StanceModel usual = Models.load(classifier);
        StanceModel swapped = WholeTextModel.onePass(load(classifier, ModelInput.TARGET_TEXT))) {
      assertThat(swapped.predict("we love them", LANES))
          .isEqualTo(usual.predict("bike lanes", Topic.of("we love them")))
          .isNotEqualTo(usual.predict("we love them", LANES));
      // Of 48 tokens, 3 are markers and 2 are the target's.
      Prediction fits = swapped.predict("good ".repeat(43), LANES);
      assertThat(fits.truncated()).isFalse();
      assertThat(swapped.predict("good ".repeat(43) + "bad", LANES))
          .isEqualTo(fits.withTruncated(true));
    }
  }

  @Test
  void textAloneReadsNoTarget() {
    try (StanceModel alone = load(classifier, ModelInput.TEXT)) {
      assertThat(alone.predict("we love them", LANES))
          .isEqualTo(alone.predict("we love them", Topic.of("buses")))
          .isNotEqualTo(alone.predict("we hate them", LANES));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSavedModelKeepsItsInput(ModelInput input) {
    Path file = folder.resolve("m.stance");
    try (StanceModel model = load(classifier, input)) {
      model.save(file);
      try (StanceModel saved = StanceModel.load(file)) {
        assertThat(saved.predict("we love them", LANES))
            .isEqualTo(model.predict("we love them", LANES));
      }
    }
  }

  @Test
  void otherModelsRefuseTheChoice() {
    Path entailment =
        TinyTransformer.write(folder.resolve("e"), "bert", TinyTransformer.ENTAILMENT);
    for (String model : List.of("default", "m.stance", "classpath:m", entailment.toString())) {
      assertThatThrownBy(() -> load(model, ModelInput.TEXT))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("sets its own input");
    }
  }
}
