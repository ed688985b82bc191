package io.github.stancekit.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.stancekit.Document;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.serving.Precision;
import io.github.stancekit.serving.Serving;
import io.github.stancekit.testing.HubModels;
import io.github.stancekit.testing.SharedData;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The file and the answers are from commit b524d9f, whose default read replies otherwise. */
class SavedDefaultTest {
  private static final String UNIFORMS = "school uniforms";
  private static final String POST = "Uniforms are a waste of money.";

  @Test
  void aModelSavedFromAnEarlierDefaultKeepsItsAnswers() {
    Path file =
        SharedData.root().resolve("stance-models/src/test/resources/saved-default/model.stance");
    Serving exact = Serving.builder().precision(Precision.FP32).build();
    try (StanceModel model =
        HubModels.load(() -> ModelReader.read(file, ModelReader::model, exact))) {
      check(model, "They cost a fortune and stop no bully.", "", UNIFORMS, 0.2596, 0.6289, 0.1116);
      check(model, "No.", "", "Should the library open on Sundays?", 0.0929, 0.0781, 0.8291);
      check(model, "👍", "", UNIFORMS, 0, 0, 1);
      check(model, "Which school is that?", POST, UNIFORMS, 0.0192, 0.0142, 0.9666);
      check(model, "Exactly.", POST, UNIFORMS, 0.0464, 0.8923, 0.0613);
      check(model, "Keep them.", "", "What should we do about uniforms?", 0, 0, 1);
    }
  }

  private static void check(
      StanceModel model, String text, String post, String target, double... expected) {
    Query query = Query.of(Document.of(text).withContext(post), StanceObject.guess(target));
    assertThat(model.predict(query).distribution().toArray())
        .as(text)
        .containsExactly(expected, within(1e-3));
  }
}
