package io.github.stancekit.internal.adapter;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.Document;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.models.Models;
import io.github.stancekit.testing.HubModels;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShippedAdapterTest {
  private static final Pattern SOURCE = Pattern.compile("(\\w+)=\\d+(?=[^\\[\\]]*})");

  private static List<String> sources(ShippedAdapter model) {
    return model.read().card().provenance().entrySet().stream()
        .filter(entry -> entry.getKey().startsWith("round_"))
        .flatMap(entry -> SOURCE.matcher(entry.getValue()).results())
        .map(found -> found.group(1))
        .toList();
  }

  @ParameterizedTest
  @EnumSource
  void eachIsSmallNamesItsPinnedBaseAndNeverSawTheScoreboard(ShippedAdapter model)
      throws IOException {
    try (InputStream in = ShippedAdapter.class.getResourceAsStream(model.fileName())) {
      assertThat(in.readAllBytes().length).isLessThan(10_000_000);
    }
    assertThat(model.read().base().name()).startsWith(model.base().repository() + "@");
    assertThat(sources(model))
        .contains("perspectrum")
        .doesNotContain("covid19", "ukp", "gwsd", "ibm", "iac", "handeset", "xstance", "persian");
  }

  @Test
  void theSmallOneLearnedOnlyFromOpenSetsAndTheProjectsOwnRows() {
    String open =
        "argkp check_covid circa counterfactual_nli explagraphs fever_symmetric fm2 mams perspectrum scifact semeval_topics tsa_md twitter_yn ukp_convarg valueeval";
    String own =
        "posts sentences indirect news web replies pairs twins denials irony chatter measures composed turned strays bare_answers relabelled_open relabelled_english";
    assertThat(sources(ShippedAdapter.SMALL)).isSubsetOf((open + " " + own).split(" ", -1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"default", "small"})
  void readsSidesAndReplies(String name) {
    String post = "Nuclear power is dangerous, and every reactor should close.";
    String aside =
        "Does anyone know what time the bakery on the corner opens on a Saturday morning these days?";
    try (StanceModel model = HubModels.load(() -> Models.load(name))) {
      assertThat(label(model, post, "", "nuclear power")).isEqualTo("against");
      assertThat(label(model, "Exactly.", post, "nuclear power")).isEqualTo("against");
      assertThat(label(model, aside, post, "nuclear power")).isEqualTo("neutral");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"default", "small"})
  void readsShortAnswers(String name) {
    String question = "Should the library open on Sundays?";
    try (StanceModel model = HubModels.load(() -> Models.load(name))) {
      assertThat(label(model, "Yes, definitely.", "", question)).isEqualTo("favor");
      assertThat(label(model, "No thanks.", "", question)).isEqualTo("against");
      assertThat(label(model, "👎", "", question)).isEqualTo("against");
      assertThat(label(model, "No.", "", question)).isEqualTo("against");
      assertThat(label(model, "👎👎👎", "", "bike lanes")).isEqualTo("against");
      assertThat(label(model, "+1", "", "bike lanes")).isEqualTo("favor");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"default", "small"})
  void smallTalkAndAReplyWithNoPostTakeNoSide(String name) {
    try (StanceModel model = HubModels.load(() -> Models.load(name))) {
      assertThat(List.of("Thank you!", "Exactly.", "Great post", "RIP", "Shut up"))
          .allSatisfy(
              text ->
                  assertThat(label(model, text, "", "bike lanes")).as(text).isEqualTo("neutral"));
    }
  }

  @Test
  void theDefaultTellsIronyFromPraise() {
    try (StanceModel model = HubModels.load(() -> Models.load("default"))) {
      assertThat(label(model, "Great job, Netwick. Only four outages this week!", "", "Netwick"))
          .isEqualTo("against");
      assertThat(label(model, "Great job, Netwick. Not one outage this year!", "", "Netwick"))
          .isEqualTo("favor");
    }
  }

  @Test
  void theDefaultSparesABystanderAndReadsASpeakersOwnMeasure() {
    String review =
        "Paid by Corvo card at Rentwise and they charged me twice. Never renting there again.";
    try (StanceModel model = HubModels.load(() -> Models.load("default"))) {
      assertThat(label(model, review, "", "Corvo card")).isEqualTo("neutral");
      assertThat(label(model, review, "", "Rentwise")).isEqualTo("against");
      assertThat(label(model, "We will keep enforcing our own sanctions in full.", "", "sanctions"))
          .isEqualTo("favor");
      assertThat(label(model, "Take 500 mg a day.", "", "Take 500 mcg a day."))
          .isEqualTo("against");
    }
  }

  private static String label(StanceModel model, String text, String post, String target) {
    return model
        .predict(Query.of(Document.of(text).withContext(post), StanceObject.guess(target)))
        .label()
        .name();
  }
}
