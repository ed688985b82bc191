package io.github.stancekit.bench.quality;

import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.Encoder;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Example;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.evidence.Candidates;
import io.github.stancekit.evidence.internal.article.RankedArticle;
import io.github.stancekit.evidence.internal.article.Relatedness;
import io.github.stancekit.evidence.internal.article.Wordings;
import io.github.stancekit.evidence.internal.reading.DigestReader;
import io.github.stancekit.evidence.internal.reading.NamedWeights;
import io.github.stancekit.evidence.internal.reading.Pooling;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.reader.Plan;
import io.github.stancekit.internal.reader.Pools;
import io.github.stancekit.internal.reader.Ranker;
import io.github.stancekit.internal.shipped.EnglishReading;
import io.github.stancekit.internal.shipped.Leaning;
import io.github.stancekit.internal.shipped.ReadingWeights;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Fits the weights with which the shipped models pool their answers on passages, and writes them
 * into the source tree. Run it whenever the default model changes. It uses only rows that the model
 * was not trained on. With the argument {@code digests}, it fits those that rank evidence, and that
 * a trained evidence model starts from, instead.
 */
public final class PoolingFit {
  private static final LabelScheme SCHEME = LabelScheme.SUPPORT_REFUTE;
  private static final String RESOURCES = "stance-models/src/main/resources/io/github/stancekit/";

  /** The most rows of each label; news is mostly comment, which the weights should lean to. */
  private static final Map<String, Integer> NEWS_ROWS =
      Map.of("agree", 110, "disagree", 35, "discuss", 250, "unrelated", 200);

  private static final int ABSTRACT_ROWS = 150;
  private static final int COMMENT_ROWS = 100;
  private static final int PAGES_OF_A_LABEL = 80;
  private static final double WEIGHT_OF_A_SOURCE = 300;

  /** Only news shows a claim that is reported and left open. Other sources count once. */
  private static final Map<String, Double> SHARES = Map.of("FNC-1", 2.0, "written", 0.5);

  /** Makes a short article long, so that its verdict stands far from its claim. */
  private static final String BACKGROUND =
      """
      The region has about two million inhabitants, most of whom live along the coast. Its economy \
      rests on shipping, food processing and a growing number of software firms. Local newspapers have \
      lost half of their readers in the last ten years, and most people now get their news by phone. \
      A survey in the spring found that trust in public bodies had changed little over that time.

      Interest in the subject has grown since the start of the year, and several public meetings have \
      been held. One of them, in a school hall, drew so many people that chairs had to be brought from a \
      nearby church. Speakers were given three minutes each, and the evening ran on until almost eleven. \
      A second round of meetings is planned for the autumn, with one of them to be held online.

      Our newsroom is funded by its subscribers and by a small grant from a charitable trust. Readers \
      can send in questions through the form on our website, and we answer as many as we can each week. \
      Earlier coverage is collected in the archive, which goes back to the paper's first edition.""";

  private PoolingFit() {}

  public static void main(String[] args) throws IOException {
    try (Encoder encoder = Remembered.encoder();
        Remembered.Default model = Remembered.zeroShot()) {
      if (List.of(args).contains("digests")) {
        write("evidence/internal/reading/pooling.json", digests(model, encoder).json());
        return;
      }
      Ranker ranker = Ranker.byMeaning(encoder);
      write(
          "internal/shipped/reading.json",
          new ReadingWeights(claims(model, ranker), MotionFit.choose(model, ranker)).json());
    }
  }

  private static void write(String resource, String json) throws IOException {
    Files.writeString(
        BenchData.root().resolve(RESOURCES + resource),
        Json.mapper().readTree(json).toPrettyString() + "\n");
    System.out.printf(
        Locale.ROOT, "wrote %s; %.0f CPU seconds%n", resource, BenchData.cpuSeconds());
  }

  private static NamedWeights claims(Remembered.Default model, Ranker ranker) {
    Map<String, List<Example>> sources = sources();
    sources.put("WiCE", pages());
    Map<String, Map<Example, Map<String, Double>>> read = new LinkedHashMap<>();
    List<Map<String, Double>> features = new ArrayList<>();
    List<double[]> labels = new ArrayList<>();
    sources.forEach((name, rows) -> read.put(name, digested(rows, model, ranker)));
    read.forEach(
        (name, rows) -> {
          // A source with few digests must not have each count for much.
          double weight =
              WEIGHT_OF_A_SOURCE * SHARES.getOrDefault(name, 1.0) / Math.max(100, rows.size());
          rows.forEach(
              (row, own) -> {
                features.add(own);
                labels.add(
                    Arrays.stream(row.distribution().toArray()).map(p -> p * weight).toArray());
              });
        });
    ReadingWeights fitted = new ReadingWeights(NamedWeights.fit(features, labels), Leaning.NONE);
    read.forEach(
        (name, rows) ->
            System.out.printf(
                "%s: the right side on %d of %d digests%n",
                name,
                rows.entrySet().stream()
                    .filter(row -> hasSide(fitted.verdict(row.getValue()), row.getKey()))
                    .count(),
                rows.size()));
    return fitted.claims();
  }

  private static boolean hasSide(Distribution answer, Example row) {
    return Pools.withoutSplitVote(answer).top().polarity() == row.label().polarity();
  }

  /** Returns the features of the rows that are read by a digest. The others cost no pass. */
  private static Map<Example, Map<String, Double>> digested(
      List<Example> rows, Remembered.Default model, Ranker ranker) {
    Distribution even = Distribution.of(SCHEME, 1, 1, 1, 1);
    Map<Example, Map<String, Double>> features = new LinkedHashMap<>();
    List<Plan> plans = new ArrayList<>();
    for (Example row : rows.stream().filter(e -> Pools.isFact(e.query().target())).toList()) {
      Function<Map<String, Double>, Distribution> noting =
          own -> {
            features.put(row, own);
            return even;
          };
      Plan plan = new EnglishReading(model, ranker, noting, Leaning.NONE).plan(row.query());
      Distribution unused = plan.pooling().apply(Collections.nCopies(plan.excerpts().size(), even));
      if (features.containsKey(row)) {
        plans.add(plan);
      }
    }
    Plan.run(model.inFourLabels(), plans);
    return features;
  }

  private static Pooling digests(StanceModel model, Encoder encoder) {
    Wordings wordings = new Wordings(encoder);
    List<Example> rows = new ArrayList<>();
    List<RankedArticle> articles = new ArrayList<>();
    for (List<Example> source : sources().values()) {
      long related = source.stream().filter(e -> e.distribution().probability(3) < 1).count();
      for (Example row : source) {
        RankedArticle article =
            RankedArticle.of(List.of(row.query()), Candidates.sentences()::of, wordings).get(0);
        if (Relatedness.of(article) >= 0.1) {
          rows.add(row.withWeight(WEIGHT_OF_A_SOURCE / (double) related));
          articles.add(article);
        }
      }
    }
    DigestReader reader = new DigestReader(model, Pooling.usual(), 0);
    return reader.fittedTo(rows, reader.read(articles));
  }

  /** A page that does not support its claim was still cited for it, and so is a comment. */
  private static List<Example> pages() {
    List<Example> all = LongTextSets.read("wice", "train");
    return Stream.of(Polarity.FAVOR, Polarity.NONE)
        .flatMap(
            side -> all.stream().filter(e -> e.label().polarity() == side).limit(PAGES_OF_A_LABEL))
        .map(e -> e.withDistribution(e.distribution().to(SCHEME)))
        .toList();
  }

  static Map<String, List<Example>> sources() {
    Map<String, List<Example>> sources = new LinkedHashMap<>();
    sources.put("written", written());
    sources.put("FNC-1", news());
    sources.put("SciFact", abstracts());
    sources.put(
        "ARC",
        sample(
            Dataset.of(SCHEME, Dataset.read(BenchData.path("arc/dev.jsonl.gz")).examples())
                .examples(),
            COMMENT_ROWS));
    return sources;
  }

  private static List<Example> sample(List<Example> rows, int count) {
    return LongTextSets.first(LongTextSets.shuffled(rows), count);
  }

  private static List<Example> news() {
    Dataset unseen = FncQuality.read("train", body -> body % 4 == 0);
    List<Example> rows = new ArrayList<>();
    for (Label label : unseen.scheme().labels()) {
      rows.addAll(
          sample(
              unseen.filter(e -> e.label().equals(label)).examples(),
              NEWS_ROWS.getOrDefault(label.name(), 0)));
    }
    return Dataset.of(SCHEME, rows).examples().stream()
        .map(e -> e.label().equals(SCHEME.get("comment")) ? markedWhole(e) : e)
        .toList();
  }

  /** FNC-1 marks no evidence, but an article that discusses a headline has a passage on it. */
  private static Example markedWhole(Example row) {
    Document article = row.query().document();
    return row.withEvidence(List.of(EvidenceSpan.of(article, 0, article.text().length(), 1)));
  }

  /** "Not enough information" may be either a comment or unrelated. */
  private static List<Example> abstracts() {
    Dataset unseen =
        SciFactQuality.read("train")
            .filter(e -> Integer.parseInt(e.id().substring(0, e.id().indexOf('-'))) % 3 == 0);
    return sample(Dataset.of(SCHEME, unseen.examples()).examples(), ABSTRACT_ROWS).stream()
        .map(
            e ->
                e.label().polarity() == Polarity.NONE
                    ? e.withDistribution(Distribution.of(SCHEME, 0, 0, 0.51, 0.49))
                    : e)
        .toList();
  }

  /**
   * Each article as it is, and with background at its last paragraph break or, in turn, its end.
   */
  private static List<Example> written() {
    List<Example> rows = new ArrayList<>();
    for (Example row :
        DatasetReader.builder()
            .targetType(StanceObject.Type.CLAIM)
            .scheme(SCHEME)
            .build()
            .read(BenchData.root().resolve("stance-bench/data/articles-dev.jsonl"))
            .examples()) {
      Document document = row.query().document();
      int at =
          rows.size() % 4 == 0 ? document.text().lastIndexOf("\n\n") : document.text().length();
      Document longer =
          Document.of(
              document.title().orElse(""),
              document.text().substring(0, at)
                  + "\n\n"
                  + BACKGROUND
                  + document.text().substring(at));
      List<EvidenceSpan> moved = new ArrayList<>();
      for (EvidenceSpan span : row.evidence()) {
        int start = longer.text().indexOf(span.text());
        moved.add(EvidenceSpan.of(longer, start, start + span.text().length(), 1));
      }
      rows.add(row);
      rows.add(
          Example.of(row.id() + "-long", Query.of(longer, row.query().target()), row.distribution())
              .withEvidence(moved));
    }
    return rows;
  }
}
