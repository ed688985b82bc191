package io.github.stancekit.syntax.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ParserTrainerTest {
  @Test
  void aTrainedModelLearnsItsTreebankAndSurvivesSaving() throws IOException {
    ParserTrainer.Gold gold =
        new ParserTrainer.Gold(
            List.of("The", "wall", "holds", "water"),
            new ParserModel.Parse(
                List.of("DET", "NOUN", "VERB", "NOUN"),
                List.of("DT", "NN", "VBZ", "NN"),
                List.of(1, 2, -1, 2),
                List.of("det", "nsubj", "root", "obj")));
    ByteArrayOutputStream saved = new ByteArrayOutputStream();
    new ParserTrainer(Collections.nCopies(20, gold)).train(2).write(saved);
    assertThat(ParserModel.read(new ByteArrayInputStream(saved.toByteArray())).parse(gold.forms()))
        .isEqualTo(gold.parse());
  }
}
