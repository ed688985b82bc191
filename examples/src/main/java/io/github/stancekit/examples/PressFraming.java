package io.github.stancekit.examples;

import io.github.stancekit.OpinionFrame;
import io.github.stancekit.Polarity;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.corpus.Article;
import io.github.stancekit.corpus.ArticleReader;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.framing.OpinionFrameExtractor;
import io.github.stancekit.linear.LogisticTrainer;
import io.github.stancekit.study.FramingStudy;
import io.github.stancekit.study.KnownSources;
import io.github.stancekit.study.StudyResult;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Finds who is said to believe what, then compares how two camps of newspapers frame opinions on
 * bike lanes. The papers, people and articles are invented. The argument names the report.
 */
public final class PressFraming {
  private PressFraming() {}

  public static void main(String[] args) {
    String text =
        "Rosa Quillfeather led the ride. “The lanes work,” she said."
            + " A non-peer-reviewed study claims that they slow traffic.";
    for (OpinionFrame frame : new OpinionFrameExtractor().extract(text)) {
      System.out.println(
          frame.sourceName().orElse("someone") + ": " + frame.statement() + " " + frame.devices());
    }

    Path report = Path.of(args.length > 0 ? args[0] : "target/framing.html");
    ArticleReader reader = ArticleReader.builder().groupColumn("leaning").build();
    try (StanceModel model =
            LogisticTrainer.builder()
                .build()
                .train(DatasetReader.builder().build().read(Samples.path("bike-lanes.csv")));
        Stream<Article> articles = reader.read(Samples.path("bike-lane-news.csv"))) {
      StudyResult result =
          FramingStudy.builder(model, Topic.of("bike lanes"))
              .side("pro-cycling", Polarity.FAVOR)
              .side("pro-driving", Polarity.AGAINST)
              .knownSources(KnownSources.read(Samples.path("bike-lane-sources.csv")))
              .minCount(2)
              .minSourceCount(1)
              .checkWithoutLargest(1)
              .build()
              .run(articles);
      result.writeReport(report);
      System.out.println(result);
      System.out.println("Wrote " + report);
    }
  }
}
