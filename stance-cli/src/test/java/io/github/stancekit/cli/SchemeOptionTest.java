package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.internal.files.Json;
import io.github.stancekit.testing.HubModels;
import io.github.stancekit.zeroshot.ZeroShot;
import org.junit.jupiter.api.Test;

class SchemeOptionTest {
  private static Cli predict(String scheme) {
    return Cli.run(
        "predict", "--text", "Knead the dough well.", "--topic", "trams", "--scheme", scheme);
  }

  private static Iterable<String> labels(Cli run) {
    assertThat(run.code()).as(run.err()).isZero();
    return Json.parse(run.out(), "the output").path("probabilities")::fieldNames;
  }

  @Test
  void theDefaultModelAnswersInABuiltInSchemeOrInListedLabels() {
    HubModels.load(ZeroShot::load).close();
    assertThat(labels(predict("support-refute")))
        .containsExactly("support", "refute", "comment", "unrelated");
    assertThat(labels(predict("pro,con"))).containsExactly("pro", "con");
  }

  @Test
  void anUnknownSchemeIsRefusedWithTheKnownOnes() {
    Cli run = predict("four");
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).contains("accept-reject, agree-disagree, favor-against, support-refute");
  }
}
