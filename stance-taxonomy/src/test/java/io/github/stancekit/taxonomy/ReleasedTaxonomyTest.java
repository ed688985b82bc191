package io.github.stancekit.taxonomy;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The file is what {@code discover} of release 0.1.0 wrote. */
class ReleasedTaxonomyTest {
  @Test
  void opensWithAllItsFramesAndTheirSides() {
    Taxonomy taxonomy = Taxonomy.read(Path.of("src/test/resources/released/uniforms.json"));
    assertThat(taxonomy.topic().text()).isEqualTo("school uniforms");
    assertThat(taxonomy.aspects()).containsOnlyKeys("Clothes", "Uncomfortable", "Racket");
    assertThat(taxonomy.frames().get("clothes-save").text())
        .isEqualTo("Uniforms save parents money on clothes.");
    assertThat(taxonomy.frames().keySet())
        .map(
            id ->
                id
                    + " "
                    + taxonomy.fromFrames(Map.of(id, Debate.certain("accept"))).topic().label())
        .containsExactlyInAnyOrder(
            "clothes-save accept",
            "expression-children reject",
            "racket-run reject",
            "uncomfortable-itchy reject");
  }
}
