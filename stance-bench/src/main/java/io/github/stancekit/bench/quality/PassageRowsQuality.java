package io.github.stancekit.bench.quality;

import io.github.stancekit.Dataset;
import io.github.stancekit.Document;
import io.github.stancekit.Example;
import io.github.stancekit.Polarity;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import io.github.stancekit.batch.FilePrediction;
import io.github.stancekit.batch.PassageUnit;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.data.TableWriter;
import io.github.stancekit.internal.passages.Sentences;
import io.github.stancekit.linear.LogisticTrainer;
import io.github.stancekit.models.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * How well {@code --unit sentence} finds the sentences on a target, on dev rows. It counts the rows
 * made of news articles for topics that they are not about, and the comments with a side that get a
 * row. With the argument {@code scale}, it times a logistic model on 1 and on 10 times the
 * articles.
 */
public final class PassageRowsQuality {
  private static final List<String> OFF_TOPIC =
      List.of("school uniforms", "nuclear power", "bike lanes", "vaccines");

  private PassageRowsQuality() {}

  public static void main(String[] args) throws IOException {
    List<Document> articles;
    try (Stream<Query> rows =
        DatasetReader.builder().build().queries(BenchData.path("basil/dev.jsonl.gz"))) {
      articles = rows.map(Query::document).distinct().limit(12).toList();
    }
    if (args.length > 0) {
      scale(articles);
      return;
    }
    try (StanceModel model = Models.load("default")) {
      int sentences = 0;
      int wrong = 0;
      for (int i = 0; i < articles.size(); i++) {
        sentences += Sentences.inAnyLanguage(articles.get(i).text()).size();
        List<String> found = rows(model, articles.get(i), Topic.of(OFF_TOPIC.get(i % 4)));
        found.forEach(text -> System.out.println("off topic: " + text));
        wrong += found.size();
      }
      System.out.printf("%d of %d off-topic sentences became rows%n", wrong, sentences);

      List<Query> sided =
          StanceSets.sample(StanceSets.vastZeroShot("dev"), 150).examples().stream()
              .filter(example -> example.label().polarity() != Polarity.NONE)
              .map(Example::query)
              .toList();
      long found =
          sided.stream()
              .filter(query -> !rows(model, query.document(), query.target()).isEmpty())
              .count();
      System.out.printf("%d of %d comments with a side got a row%n", found, sided.size());
    }
  }

  private static List<String> rows(StanceModel model, Document document, StanceObject target) {
    List<String> texts = new ArrayList<>();
    FilePrediction.builder()
        .unit(PassageUnit.SENTENCE)
        .onAnswer((row, answer) -> texts.add(answer.query().document().text()))
        .build()
        .run(model, document, List.of(target));
    return texts;
  }

  private static void scale(List<Document> articles) throws IOException {
    Path folder = Files.createTempDirectory("passages");
    Dataset data = Dataset.read(BenchData.root().resolve("examples/samples/bike-lanes.csv"));
    try (StanceModel model = LogisticTrainer.builder().build().train(data)) {
      for (int size : new int[] {2_000, 2_000, 20_000}) {
        Path in = folder.resolve("in.csv");
        TableWriter.write(
            in,
            List.of("text"),
            table -> {
              for (int i = 0; i < size; i++) {
                table.row(List.of(articles.get(i % articles.size()).text() + " Bike lanes help."));
              }
            });
        double start = BenchData.cpuSeconds();
        FilePrediction.builder()
            .unit(PassageUnit.SENTENCE)
            .out(folder.resolve("out.csv"))
            .build()
            .run(model, in);
        System.out.printf(
            "%d articles: %.1f CPU s under a heap of %d MB%n",
            size, BenchData.cpuSeconds() - start, Runtime.getRuntime().maxMemory() >> 20);
      }
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }
}
