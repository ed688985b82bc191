package io.github.stancekit.study;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.Distribution;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import io.github.stancekit.corpus.Article;
import io.github.stancekit.framing.OpinionFrameExtractor;
import io.github.stancekit.framing.TopicKeywords;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OffTopicTest {
  private static final Topic LANES = Topic.of("bike lanes");
  private static final String OPINION = "Critics say that the plan is a failure.";

  /** Is against everything, and has no label for no stance. */
  private record Naysayer(double sure, Optional<StanceObject> fixedTarget) implements StanceModel {
    @Override
    public LabelScheme scheme() {
      return LabelScheme.of(
          List.of(Label.of("pro", Polarity.FAVOR), Label.of("con", Polarity.AGAINST)));
    }

    @Override
    public List<Prediction> predict(List<Query> queries) {
      return queries.stream()
          .map(q -> Prediction.of(Distribution.of(scheme(), 1 - sure, sure)))
          .toList();
    }
  }

  private final StanceModel trained = new Naysayer(0.99, Optional.of(LANES));

  private static StudyResult study(FramingStudy.Builder study, String title, String text) {
    return study.build().run(Stream.of(Article.builder("a", text).title(title).group("g").build()));
  }

  private static long against(StanceModel model, String title, String text) {
    return study(FramingStudy.builder(model, LANES), title, text)
        .group("g")
        .opinions(Polarity.AGAINST);
  }

  @Test
  void anOpinionTakesASideOnlyNearAWordOfTheTarget() {
    String opening = "The city painted a Lane.\n\n";
    assertThat(against(trained, "", opening + OPINION)).isEqualTo(1);
    assertThat(against(trained, "More bikes", OPINION)).isEqualTo(1);
    assertThat(against(trained, "The stadium", OPINION)).isZero();
    assertThat(against(trained, "", opening + "It rained all week. ".repeat(80) + OPINION))
        .isZero();
  }

  @Test
  void theResultCountsWhatLostItsSide() {
    StudyResult result = study(FramingStudy.builder(trained, LANES), "", OPINION);
    assertThat(result.group("g").opinions(Polarity.NONE)).isEqualTo(1);
    assertThat(result.toString()).contains("no word of the target is near them: 1");
  }

  @Test
  void keywordsOrASureGeneralModelMayKnowTheTargetByAnotherName() {
    assertThat(against(new Naysayer(0.99, Optional.empty()), "", OPINION)).isEqualTo(1);
    assertThat(against(new Naysayer(0.6, Optional.empty()), "", OPINION)).isZero();
    OpinionFrameExtractor plans =
        OpinionFrameExtractor.builder().keywords(TopicKeywords.of(List.of("plan"))).build();
    StudyResult result = study(FramingStudy.builder(trained, LANES).extractor(plans), "", OPINION);
    assertThat(result.group("g").opinions(Polarity.AGAINST)).isEqualTo(1);
  }
}
