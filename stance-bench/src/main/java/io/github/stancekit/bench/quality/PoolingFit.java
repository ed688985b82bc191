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
import io.github.stancekit.StanceObject;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.evidence.PassageModel;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.modelfile.ModelReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/**
 * Fits the weights with which {@link PassageModel} pools the default model's answers, and writes
 * them into the source tree. Run it whenever the default model changes. It uses only rows that the
 * model was not trained on, and each source counts the same.
 */
public final class PoolingFit {
  private static final LabelScheme SCHEME = LabelScheme.SUPPORT_REFUTE;
  private static final String WEIGHTS =
      "stance-models/src/main/resources/io/github/stancekit/evidence/internal/reading/pooling.json";

  /** The most rows of each label; news is mostly comment, which the weights should lean to. */
  private static final Map<String, Integer> NEWS_ROWS =
      Map.of("agree", 80, "disagree", 40, "discuss", 150, "unrelated", 500);

  private static final int ABSTRACT_ROWS = 200;
  private static final int COMMENT_ROWS = 100;
  private static final double WEIGHT_OF_A_SOURCE = 300;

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
    Map<String, List<Example>> sources = sources();
    List<Example> all = new ArrayList<>();
    sources.forEach(
        (name, rows) -> {
          long related = rows.stream().filter(e -> e.distribution().probability(3) < 1).count();
          rows.forEach(row -> all.add(row.withWeight(WEIGHT_OF_A_SOURCE / (double) related)));
        });
    Path saved = Files.createTempFile("pooling", ".stance");
    try (Encoder encoder = Remembered.encoder();
        PassageModel model =
            PassageModel.builder(Remembered.zeroShot())
                .encoder(encoder)
                .narrow(false)
                .build()
                .fittedTo(Dataset.of(SCHEME, all))) {
      model.save(saved);
      byte[] weights = ModelReader.read(saved, in -> in.bytes("pooling.json"));
      Files.writeString(
          BenchData.root().resolve(WEIGHTS),
          Json.mapper().readTree(weights).toPrettyString() + "\n");
    } finally {
      Files.delete(saved);
    }
    System.out.printf(Locale.ROOT, "wrote %s; %.0f CPU seconds%n", WEIGHTS, BenchData.cpuSeconds());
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
    List<Example> shuffled = new ArrayList<>(rows);
    Collections.shuffle(shuffled, new Random(0));
    return shuffled.subList(0, Math.min(count, shuffled.size()));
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
