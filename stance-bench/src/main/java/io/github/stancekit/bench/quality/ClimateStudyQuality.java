package io.github.stancekit.bench.quality;

import io.github.stancekit.Claim;
import io.github.stancekit.Polarity;
import io.github.stancekit.StanceModel;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.corpus.Article;
import io.github.stancekit.corpus.ArticleReader;
import io.github.stancekit.data.Table;
import io.github.stancekit.framing.OpinionFrameExtractor;
import io.github.stancekit.framing.TopicKeywords;
import io.github.stancekit.linear.LogisticTrainer;
import io.github.stancekit.study.FramingStudy;
import io.github.stancekit.study.KnownSources;
import io.github.stancekit.study.StudyResult;
import io.github.stancekit.zeroshot.ZeroShot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs both studies of Luo et al. (2020) on 783 climate articles from the left and the right, and
 * corrects the rates by the model-labelled sample in {@code data/climate-opinions.csv}. The
 * argument is a model file, or "logistic" for one trained here on GWSD; without one, the default
 * model runs. Writes to {@code target/climate}.
 *
 * <p>With {@code -Darticles=N}, a seeded sample of N articles is studied without the labels. To
 * draw new labels, run that with all 783.
 */
public final class ClimateStudyQuality {
  private static final Claim TARGET =
      Claim.of("Climate change/global warming is a serious concern.");

  private ClimateStudyQuality() {}

  public static void main(String[] args) throws IOException {
    Path out = BenchData.root().resolve("target/climate");
    Path sheet = BenchData.root().resolve("stance-bench/data/climate-opinions.csv");
    int count = Integer.getInteger("articles", 0);
    boolean labelled = count == 0;
    try (StanceModel model = model(args);
        Stream<Article> articles = labelled ? articles() : sample(count)) {
      FramingStudy.Builder study =
          FramingStudy.builder(model, TARGET)
              .extractor(OpinionFrameExtractor.builder().keywords(TopicKeywords.climate()).build())
              .merge("left_bias", "left")
              .merge("left_center_bias", "left")
              .merge("right_bias", "right")
              .merge("questionable_source", "right")
              .side("left", Polarity.FAVOR)
              .side("right", Polarity.AGAINST)
              .knownSources(KnownSources.read(BenchData.path("gwsd/known_sources.tsv")))
              .minCount(10);
      if (labelled) {
        study.labelled(sheet);
      }
      StudyResult result = study.build().run(articles, out.resolve("opinions.csv"));
      if (labelled) {
        requireSameOpinions(sheet, out.resolve("opinions.csv"));
      }
      result.writeTables(out);
      result.writeReport(out.resolve("report.html"));
      System.out.println(result);
      System.out.println(Files.readString(out.resolve("rates.csv")));
      System.out.println(Files.readString(out.resolve("differences.csv")));
      System.out.println(Files.readString(out.resolve("devices.csv")));
    }
  }

  private static StanceModel model(String[] args) {
    if (args.length == 0) {
      return ZeroShot.load();
    }
    return args[0].equals("logistic")
        ? LogisticTrainer.builder().build().train(StanceSets.gwsd("train"))
        : StanceModel.load(Path.of(args[0]));
  }

  private static Stream<Article> sample(int count) {
    try (Stream<Article> articles = articles()) {
      List<Article> all = articles.toList();
      List<Article> shuffled = new ArrayList<>(all);
      Collections.shuffle(shuffled, new Random(1));
      return shuffled.stream().limit(count).sorted(Comparator.comparingInt(all::indexOf));
    }
  }

  private static Stream<Article> articles() {
    ArticleReader reader = ArticleReader.builder().groupColumn("leaning").build();
    return Stream.of("allsides", "frames")
        .flatMap(set -> reader.read(BenchData.path("climate_news_" + set + "/all.jsonl.gz")))
        .filter(article -> !article.group().equals("center"));
  }

  /**
   * The sheet holds none of the publishers' text, so its offsets show whether its ids still fit.
   */
  private static void requireSameOpinions(Path sheet, Path opinions) {
    if (!places(opinions).containsAll(places(sheet))) {
      throw new IllegalStateException(
          "the extractor now finds other opinions than " + sheet + " labels; draw a new sample");
    }
  }

  private static Set<List<String>> places(Path file) {
    try (Table table = Table.open(file)) {
      return table
          .rows()
          .map(row -> List.of(row.get("id"), row.get("start")))
          .collect(Collectors.toSet());
    }
  }
}
