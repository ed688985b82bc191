package io.github.stancekit.study;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.OpinionFrame;
import io.github.stancekit.Polarity;
import io.github.stancekit.Prediction;
import io.github.stancekit.Progress;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.corpus.Article;
import io.github.stancekit.corpus.ArticleReader;
import io.github.stancekit.corpus.Cleaning;
import io.github.stancekit.corpus.CorpusCleaner;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableWriter;
import io.github.stancekit.framing.OpinionFrameExtractor;
import io.github.stancekit.internal.answers.TrainedTexts;
import io.github.stancekit.internal.answers.Unanswered;
import io.github.stancekit.internal.cells.TableSource;
import io.github.stancekit.internal.estimation.LabelSheet;
import io.github.stancekit.internal.limits.Batches;
import io.github.stancekit.internal.text.Texts;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs both studies of Luo, Card and Jurafsky (2020) on any corpus and target. It extracts the
 * statements that each article ascribes, classifies them, and keeps only counts, a few examples and
 * a few bytes for each opinion, so the corpus streams through.
 *
 * <pre>{@code
 * StudyResult result =
 *     FramingStudy.builder(model, Claim.of("Climate change is a serious concern."))
 *         .side("left", Polarity.FAVOR)
 *         .side("right", Polarity.AGAINST)
 *         .build()
 *         .run(articles);
 * result.writeReport(Path.of("report.html"));
 * }</pre>
 */
public final class FramingStudy {
  private static final int BATCH = 32;
  private static final int QUERY_BATCH = 128;
  private static final int MAX_GROUPS = 5_000;

  private final StanceModel model;
  private final OpinionFrameExtractor extractor;
  private final KnownSources knownSources;
  private final Map<String, String> renamed;
  private final StudySettings settings;
  private final Progress progress;
  private final List<Path> sheets;
  private final TrainedTexts trained;
  private final TopicGate gate;
  private final @Nullable CorpusCleaner cleaner;
  private final Charset sheetEncoding;
  private final List<String> goldColumns;

  private FramingStudy(Builder builder) {
    model = builder.model;
    extractor = builder.extractor;
    knownSources = builder.knownSources != null ? builder.knownSources : KnownSources.of(Map.of());
    renamed = Map.copyOf(builder.renamed);
    progress = builder.progress;
    cleaner = builder.cleaner;
    gate = new TopicGate(model, builder.target, extractor.hasKeywords());
    sheets = List.copyOf(builder.sheets);
    trained = new TrainedTexts(model.provenance());
    sheetEncoding = builder.sheetEncoding;
    goldColumns = builder.goldColumns;
    settings =
        new StudySettings(
            builder.target,
            Map.copyOf(builder.sides),
            builder.minCount,
            builder.minSourceCount,
            builder.discoveryRate,
            builder.knownSources != null,
            Set.copyOf(builder.outlets),
            builder.topOutlets,
            extractor.toString(),
            Map.copyOf(model.provenance()),
            List.copyOf(builder.notes));
  }

  /** Starts a study of stances toward {@code target}. The study does not close the model. */
  public static Builder builder(StanceModel model, StanceObject target) {
    return new Builder(model, target);
  }

  /** Studies the articles. Those without text or without a group are counted and skipped. */
  public StudyResult run(Stream<Article> articles) {
    return new Run(opinion -> {}, Optional.empty()).read(articles);
  }

  /** Also writes a row for each opinion, to a file whose name ends in .csv, .tsv or .jsonl. */
  public StudyResult run(Stream<Article> articles, Path opinionTable) {
    return run(articles, opinionTable, Optional.empty());
  }

  /**
   * Studies a file, a pipe, or standard input for {@code -}, after any {@link Builder#cleaner}. It
   * writes the table of opinions, that of dropped articles, and the result's tables and charts.
   */
  public StudyResult run(ArticleReader reader, Path corpus, Path folder) {
    StudyResult result;
    Path opinions = folder.resolve("opinions.csv");
    if (cleaner == null) {
      try (Stream<Article> articles = reader.read(corpus)) {
        result = run(articles, opinions);
      }
    } else {
      try (TableSource twice = TableSource.of(corpus)) {
        Cleaning cleaning;
        try (Stream<Article> articles = twice.read(reader::read, reader::read)) {
          cleaning = cleaner.scan(articles);
        }
        try (Stream<Article> articles = twice.read(reader::read, reader::read)) {
          result = run(cleaning.apply(articles), opinions, Optional.of(cleaning));
        }
        cleaning.writeDropped(folder.resolve("dropped.csv"));
      }
    }
    result.writeTables(folder);
    result.writeCharts(folder);
    return result;
  }

  private StudyResult run(
      Stream<Article> articles, Path opinionTable, Optional<Cleaning> cleaning) {
    List<StudyResult> result = new ArrayList<>();
    TableWriter.write(
        opinionTable,
        OpinionTable.columns(gate.scheme),
        table ->
            result.add(
                new Run(opinion -> table.row(OpinionTable.row(opinion)), cleaning).read(articles)));
    return result.get(0);
  }

  private record Framed(
      Article article,
      List<OpinionFrame> frames,
      List<Optional<String>> entities,
      List<Boolean> onTopic) {}

  private Framed frame(Article article) {
    List<OpinionFrame> frames = statements(article);
    return new Framed(
        article, frames, knownSources.match(frames, article.text()), gate.onTopic(article, frames));
  }

  /** The state of one pass over a corpus. */
  private final class Run {
    private final Map<String, Tally> tallies = new TreeMap<>();
    private final Consumer<Opinion> sink;
    private final Optional<Cleaning> cleaning;
    private final Ledger ledger = new Ledger();
    private final ModelErrors expected = new ModelErrors();
    private final Unanswered unanswered = new Unanswered();
    private final StudySample.@Nullable Joiner labels;
    private long read;
    private long skipped;
    private long offTopic;

    Run(Consumer<Opinion> sink, Optional<Cleaning> cleaning) {
      this.cleaning = cleaning;
      this.sink = sink;
      labels = sheets.isEmpty() ? null : new StudySample.Joiner(readSheets());
    }

    StudyResult read(Stream<Article> articles) {
      Batches.map(articles, BATCH, batch -> List.of(batch)).forEachOrdered(this::study);
      return result();
    }

    private void study(List<Article> batch) {
      List<Framed> framed =
          batch.parallelStream()
              .filter(article -> !Texts.isBlank(article.text()) && !Texts.isBlank(article.group()))
              .map(FramingStudy.this::frame)
              .toList();
      List<Query> queries =
          framed.stream()
              .flatMap(article -> article.frames.stream())
              .map(frame -> Query.of(frame.statement(), settings.target()))
              .toList();
      Iterator<Optional<Prediction>> predictions =
          Batches.map(queries.stream(), QUERY_BATCH, some -> unanswered.predict(model, some))
              .iterator();
      framed.forEach(one -> record(one, predictions));
      skipped += batch.size() - framed.size();
      read += batch.size();
      progress.update("studying articles", read, -1);
    }

    private void record(Framed one, Iterator<Optional<Prediction>> predictions) {
      Tally tally = tally(one.article.group());
      int article = ledger.addArticle();
      tally.addArticle(one.article.outlet(), article);
      for (int i = 0; i < one.frames.size(); i++) {
        Prediction said = predictions.next().orElse(null);
        if (said == null) {
          continue;
        }
        Prediction prediction = gate.answer(said, one.onTopic.get(i));
        offTopic += said.label().polarity() == prediction.label().polarity() ? 0 : 1;
        String entity = one.entities.get(i).orElse(null);
        Polarity side = entity == null ? Polarity.NONE : knownSources.stance(entity);
        Opinion opinion =
            new Opinion(
                one.article, tally.group, i + 1, one.frames.get(i), prediction, entity, side);
        tally.offerExample(opinion);
        ledger.add(Profile.of(opinion));
        expected.add(prediction);
        if (labels != null) {
          labels.add(
              article,
              opinion,
              trained.has(Query.of(opinion.frame().statement(), settings.target())));
        }
        sink.accept(opinion);
      }
    }

    private Tally tally(String written) {
      String group = renamed.getOrDefault(Texts.key(written), Texts.strip(written));
      Tally tally = tallies.computeIfAbsent(Texts.key(group), key -> new Tally(group));
      if (tallies.size() > MAX_GROUPS) {
        throw new BadInputException(
            "there are over " + MAX_GROUPS + " groups; group by a column such as the leaning");
      }
      return tally;
    }

    private StudyResult result() {
      if (tallies.isEmpty()) {
        throw new BadInputException("no article has both a text and a group; check the columns");
      }
      unanswered.report(ledger.opinions());
      StudySample sample = labels == null ? null : new StudySample(labels, ledger, gate.scheme);
      Findings findings =
          new Findings(
              List.copyOf(tallies.values()),
              ledger,
              sample,
              expected,
              skipped,
              unanswered.count(),
              offTopic,
              cleaning);
      return new StudyResult(findings, settings, Set.of());
    }
  }

  private LabelSheet readSheets() {
    LabelSheet labels =
        new LabelSheet("the study", OpinionTable.columns(gate.scheme), null, goldColumns);
    String gold = goldColumns.isEmpty() ? LabelSheet.GOLD : goldColumns.get(0);
    for (Path file : sheets) {
      try (Table table = Table.open(file, sheetEncoding, "id", gold, LabelSheet.INCLUSION)) {
        labels.read(table);
      }
    }
    labels.requireLabels();
    return labels;
  }

  /** The two halves of an interrupted quotation share their statement, and count once. */
  private List<OpinionFrame> statements(Article article) {
    List<OpinionFrame> frames = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    for (OpinionFrame frame : extractor.extract(Document.of(article.text()))) {
      if (frame.kind().isStatement()
          && frame.flags().isEmpty()
          && seen.add(List.of(frame.predicate(), frame.statement()))) {
        frames.add(frame);
      }
    }
    return frames;
  }

  /** Options of a {@link FramingStudy}. Groups and outlets match whatever their letter case. */
  public static final class Builder {
    private final StanceModel model;
    private final StanceObject target;
    private final Map<String, Polarity> sides = new HashMap<>();
    private final Map<String, String> renamed = new HashMap<>();
    private final Set<String> outlets = new HashSet<>();
    private OpinionFrameExtractor extractor = new OpinionFrameExtractor();
    private @Nullable KnownSources knownSources;
    private final List<String> notes = new ArrayList<>();
    private final Set<Path> sheets = new LinkedHashSet<>();
    private Charset sheetEncoding = StandardCharsets.UTF_8;
    private List<String> goldColumns = List.of();
    private @Nullable CorpusCleaner cleaner;
    private Progress progress = Progress.NONE;
    private int minCount = 20;
    private int minSourceCount = 5;
    private double discoveryRate = 0.1;
    private int topOutlets = 5;

    private Builder(StanceModel model, StanceObject target) {
      this.model = model;
      this.target = target;
    }

    /**
     * Cleans the corpus of {@link FramingStudy#run(ArticleReader, Path, Path)}, which is read
     * twice.
     */
    public Builder cleaner(CorpusCleaner cleaner) {
      this.cleaner = cleaner;
      return this;
    }

    /**
     * Uses an extractor with topic keywords or another lexicon. Without keywords, an opinion takes
     * a side only if a word of the target is near it, or a general model is sure of it.
     */
    public Builder extractor(OpinionFrameExtractor extractor) {
      this.extractor = extractor;
      return this;
    }

    /** Says which side a group is on. Otherwise it is the side of most of its opinions. */
    public Builder side(String group, Polarity side) {
      if (side == Polarity.NONE) {
        throw new BadInputException(
            "the side of " + Texts.quote(group) + " must be favor or against");
      }
      sides.put(Texts.key(group), side);
      return this;
    }

    /** Counts the articles of one group under another name. */
    public Builder merge(String group, String into) {
      renamed.put(Texts.key(group), into);
      return this;
    }

    /** Turns on the study of faithful attribution. */
    public Builder knownSources(KnownSources knownSources) {
      this.knownSources = knownSources;
      return this;
    }

    /**
     * Corrects the rates by a labelled sample of the opinions of an earlier run on the same corpus.
     * The sheet has their {@code id}, their true stance in {@code gold}, and, unless all had the
     * same chance of being drawn, that chance in {@code inclusion}. Call it for each coder's and
     * each round's sheet.
     */
    public Builder labelled(Path sheet) {
      return labelled(sheet, StandardCharsets.UTF_8);
    }

    /** Like {@link #labelled(Path)}, for a sheet that is not in UTF-8. */
    public Builder labelled(Path sheet, Charset encoding) {
      sheets.add(sheet);
      sheetEncoding = encoding;
      return this;
    }

    /** Names the labelled sheet's column of true stances. The default is {@code gold}. */
    public Builder goldColumn(String name) {
      goldColumns = List.of(name);
      return this;
    }

    /** Adds a sentence to the report's methods, such as how the corpus was cleaned. */
    public Builder note(String sentence) {
      notes.add(sentence);
      return this;
    }

    /** How often a device must occur in a group to be measured. The default is the paper's 20. */
    public Builder minCount(int minCount) {
      this.minCount = atLeast(1, minCount, "minimum count");
      return this;
    }

    /** How often a predicate must occur with known sources to be measured. The default is 5. */
    public Builder minSourceCount(int minSourceCount) {
      this.minSourceCount = atLeast(1, minSourceCount, "minimum source count");
      return this;
    }

    /** The default is the paper's 0.1. */
    public Builder falseDiscoveryRate(double rate) {
      if (!(rate > 0 && rate < 1)) {
        throw new BadInputException(
            "the false discovery rate must lie between 0 and 1, not " + rate);
      }
      discoveryRate = rate;
      return this;
    }

    /** The robustness check leaves out these outlets, in place of the largest. */
    public Builder checkWithout(Collection<String> names) {
      outlets.addAll(names);
      return this;
    }

    /** The robustness check leaves out each group's largest outlets: by default 5, as the paper. */
    public Builder checkWithoutLargest(int count) {
      topOutlets = atLeast(0, count, "number of outlets to leave out");
      return this;
    }

    /** Reports how many articles have been read. The total is unknown, as the corpus streams. */
    public Builder progress(Progress progress) {
      this.progress = progress;
      return this;
    }

    private static int atLeast(int least, int value, String name) {
      if (value < least) {
        throw new BadInputException(
            "the " + name + " must be at least " + least + ", not " + value);
      }
      return value;
    }

    /** Makes the study. Nothing is read until it is run. */
    public FramingStudy build() {
      return new FramingStudy(this);
    }
  }
}
