package io.github.stancekit.bench.recipe;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.internal.adapter.ShippedAdapter;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.testing.SharedData;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class MixesTest {
  @ParameterizedTest
  @EnumSource
  void everyRoundOfARebuildCanDrawItsRows(ShippedAdapter model) {
    SharedData.path("vast/train.jsonl.gz");
    Schedule schedule = new Schedule(model);
    for (Round round : schedule.rounds()) {
      Mix mix = schedule.mix(round);
      assertThat(mix.counts().values()).as("%s", round).allMatch(rows -> rows > 0);
      assertThat(Round.targets(mix)).hasNumberOfRows(mix.sources().size());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"english", "open"})
  void relabelledRowsHoldNoTextAndNoScoredSet(String name) {
    List<JsonNode> lines =
        WrittenRows.lines("relabelled/" + name + ".jsonl").stream()
            .map(line -> Json.parse(line, name))
            .toList();
    assertThat(lines).isNotEmpty().noneMatch(line -> line.has("text"));
    assertThat(lines.stream().map(line -> line.get("set").asText()).distinct())
        .doesNotContainAnyElementsOf(UnseenSets.ENGLISH)
        .doesNotContainAnyElementsOf(UnseenSets.OTHER_LANGUAGES)
        .doesNotContain(UnseenSets.REPLIES, "un_speeches", "seesaw");
  }

  @Test
  void anOpenMixTakesNoRelabelledTextOfAnotherSet() {
    SharedData.path("vast/train.jsonl.gz");
    Mix mix = new Mix(1, 1);
    new WideMix(mix, true).relabelled("english", Integer.MAX_VALUE);
    assertThat(mix.rows())
        .isNotEmpty()
        .hasSameSizeAs(Relabelled.read("english", WideMix.OPEN::contains))
        .hasSizeLessThan(Relabelled.read("english", set -> true).size());
  }
}
