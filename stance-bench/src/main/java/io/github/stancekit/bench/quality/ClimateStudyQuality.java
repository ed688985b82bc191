package io.github.stancekit.bench.quality;

import io.github.stancekit.Claim;
import io.github.stancekit.FramingDevice.Effect;
import io.github.stancekit.FramingDevice.Slot;
import io.github.stancekit.Polarity;
import io.github.stancekit.StanceModel;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.corpus.Article;
import io.github.stancekit.corpus.ArticleReader;
import io.github.stancekit.framing.OpinionFrameExtractor;
import io.github.stancekit.framing.TopicKeywords;
import io.github.stancekit.linear.LogisticTrainer;
import io.github.stancekit.study.FramingStudy;
import io.github.stancekit.study.GroupResult;
import io.github.stancekit.study.KnownSources;
import io.github.stancekit.study.StudyResult;
import io.github.stancekit.study.TermBias;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs both studies of Luo et al. (2020) on 917 climate articles. The argument is a model file
 * trained on GWSD; without one, a logistic model is trained. Writes to {@code target/climate}.
 */
public final class ClimateStudyQuality {
  private static final Claim TARGET =
      Claim.of("Climate change/global warming is a serious concern.");

  private ClimateStudyQuality() {}

  public static void main(String[] args) {
    Path out = BenchData.root().resolve("target/climate");
    ArticleReader reader = ArticleReader.builder().groupColumn("leaning").build();
    try (StanceModel model =
            args.length > 0
                ? StanceModel.load(Path.of(args[0]))
                : LogisticTrainer.builder().build().train(StanceSets.gwsd("train"));
        Stream<Article> articles =
            Stream.of("allsides", "frames")
                .flatMap(
                    set -> reader.read(BenchData.path("climate_news_" + set + "/all.jsonl.gz")))) {
      StudyResult result =
          FramingStudy.builder(model, TARGET)
              .extractor(OpinionFrameExtractor.builder().keywords(TopicKeywords.climate()).build())
              .merge("left_bias", "left")
              .merge("left_center_bias", "left")
              .merge("right_bias", "right")
              .merge("questionable_source", "right")
              .side("left", Polarity.FAVOR)
              .side("right", Polarity.AGAINST)
              .knownSources(KnownSources.read(BenchData.path("gwsd/known_sources.tsv")))
              .minCount(10)
              .build()
              .run(articles, out.resolve("opinions.csv"));
      result.writeTables(out);
      result.writeReport(out.resolve("report.html"));
      System.out.println(result);
      result.groups().forEach(ClimateStudyQuality::printDevices);
    }
  }

  private static void printDevices(GroupResult group) {
    for (Slot slot : Slot.values()) {
      for (Effect effect : Effect.values()) {
        List<TermBias> devices =
            group.devices(slot).stream()
                .filter(bias -> bias.effect().orElseThrow() == effect)
                .toList();
        System.out.println(group.name() + ", " + effect + " " + slot + "s: " + devices);
      }
    }
    System.out.println(group.name() + ", unfaithful predicates: " + group.unfaithfulPredicates());
  }
}
