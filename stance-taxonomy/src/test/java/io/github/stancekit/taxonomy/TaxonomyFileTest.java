package io.github.stancekit.taxonomy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaxonomyFileTest {
  private static final String ASPECTS =
      "topic: 'trams', aspects: {Noise: {stance: 'con', claim: 'Trams are noisy.'}}";

  @TempDir Path folder;

  private Taxonomy read(String json) throws IOException {
    return Taxonomy.read(Files.writeString(folder.resolve("t.json"), json));
  }

  @Test
  void readsAFileAsAPersonTypesIt() throws IOException {
    Taxonomy taxonomy =
        read(
            """
            \ufeff{ // the tram debate
              "Topic": "trams",
              "aspects": [{"name": "Noise", "Stance": "Against", "claim": "Trams are noisy.", "Counter Claim": "Trams are quiet."},],
              "frames": [{"text": "Pads muffle rails.", "aspects": {"noise": "CON"}}],
            }""");
    assertThat(taxonomy.aspects()).isEqualTo(Map.of("Noise", List.of("Noise-Pro", "Noise-Con")));
    assertThat(taxonomy.fromFrames(Map.of("F1", Debate.certain("accept"))).topic().paths())
        .singleElement()
        .hasToString("accept F1 -> accept Noise-Con -> accept topic");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{%s, frames: {a: {text: 'x', aspects: {Nois: 'pro'}}}} | the frame \"a\" names the aspect \"Nois\"",
        "{%s, frames: {a: {text: 'x', aspects: {Noise: 'up'}}}} | in the frame \"a\", the side \"up\"",
        "{%s, frames: {a: {aspects: {Noise: 'pro'}}}} | the frame \"a\" has no \"text\"",
        "{%s, frames: {a: {text: 'x'}}} | the frame \"a\" has no sides",
        "{%s, frames: {a: {}, a: {}}} | Duplicate field 'a'",
        "{topic: 't', aspects: {A: {stanse: 'con', claim: 'c'}}} | unknown field \"stanse\"",
        "{topic: 't'} | no aspects",
        "[1] | no \"topic\"",
        "{%s | line 1"
      })
  void refusesAMistakeByName(String json, String message) {
    assertThatThrownBy(() -> read(json.formatted(ASPECTS)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("t.json")
        .hasMessageContaining(message);
  }

  @Test
  void refusesAnUnknownFrameAndAnIncompleteFolder() {
    assertThatThrownBy(() -> Debate.TAXONOMY.fromFrames(Map.of("F9", Debate.certain("accept"))))
        .hasMessageContaining("\"F9\"");
    assertThatThrownBy(() -> Taxonomy.read(folder))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("aspects.json");
  }
}
