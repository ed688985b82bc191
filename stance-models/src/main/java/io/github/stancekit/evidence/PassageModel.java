package io.github.stancekit.evidence;

import com.google.common.collect.Lists;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Encoder;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Example;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.Span;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.evidence.internal.article.Clauses;
import io.github.stancekit.evidence.internal.article.OpenNlpSentences;
import io.github.stancekit.evidence.internal.article.RankedArticle;
import io.github.stancekit.evidence.internal.article.Relatedness;
import io.github.stancekit.evidence.internal.article.Wordings;
import io.github.stancekit.evidence.internal.reading.Answers;
import io.github.stancekit.evidence.internal.reading.DigestReader;
import io.github.stancekit.evidence.internal.reading.Pooling;
import io.github.stancekit.evidence.internal.reading.Reading;
import io.github.stancekit.evidence.internal.reading.Verdict;
import io.github.stancekit.internal.answers.Schemes;
import io.github.stancekit.internal.limits.Batches;
import io.github.stancekit.internal.options.Settings;
import io.github.stancekit.internal.passages.Places;
import io.github.stancekit.internal.training.Training;
import io.github.stancekit.modelfile.ModelWriter;
import io.github.stancekit.transformer.SentenceEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets any model answer for an article of any length, with evidence and no training. An article
 * that is nowhere near the target is unrelated, and costs the model nothing.
 *
 * <p>The default model reads a digest of the article in one pass, so that it sees a claim together
 * with its rebuttal. Any other model is asked about the most relevant sentences one by one, and its
 * answers are pooled. A model that {@linkplain #givesEvidence gives evidence} answers for itself.
 *
 * <p>The labels are support, refute, comment and unrelated. A model with more than one label for a
 * polarity keeps its own labels, and gains "unrelated" if it lacks it.
 */
public final class PassageModel implements StanceModel {

  private static final int MOST_READ = 16;
  private static final int LEAST_TO_FIT = 50;

  /** Below this probability of being related, the model is not asked. */
  private static final double WORTH_READING = 0.1;

  private final PassageSettings settings;
  private final StanceModel model;
  private final LabelScheme scheme;
  private final Wordings wordings;
  private final Owned owned;

  PassageModel(PassageSettings settings, Owned owned) {
    this.settings = settings;
    this.owned = owned;
    model = settings.model();
    scheme = model.givesEvidence() ? model.scheme() : schemeOver(model.scheme());
    wordings = new Wordings(settings.encoder());
  }

  /** Wraps a model with the default options. Closing the result closes the model. */
  public static PassageModel of(StanceModel model) {
    return builder(model).build();
  }

  /** Starts to wrap a model. Closing the result closes the model. */
  public static Builder builder(StanceModel model) {
    return new Builder(model);
  }

  private static LabelScheme schemeOver(LabelScheme own) {
    if (own.labels().stream().anyMatch(Schemes::isUnrelated)) {
      return own;
    }
    if (own.labels().stream().map(Label::polarity).distinct().count() == own.size()) {
      return LabelScheme.SUPPORT_REFUTE;
    }
    return LabelScheme.of(
        Stream.concat(own.labels().stream(), Stream.of(LabelScheme.SUPPORT_REFUTE.get("unrelated")))
            .toList());
  }

  @Override
  public LabelScheme scheme() {
    return scheme;
  }

  @Override
  public Optional<StanceObject> fixedTarget() {
    return model.fixedTarget();
  }

  @Override
  public boolean givesEvidence() {
    return true;
  }

  @Override
  public Map<String, String> provenance() {
    return model.provenance();
  }

  @Override
  public List<Prediction> predict(List<Query> queries) {
    if (model.givesEvidence()) {
      return model.predict(queries);
    }
    queries.forEach(query -> Training.requireTarget(fixedTarget().orElse(null), query));
    return Batches.map(queries.stream(), RankedArticle.BATCH, this::answer).toList();
  }

  /** A verdict, with the model's answer on its best span if that was read alone. */
  private record Judged(Prediction prediction, @Nullable Distribution onBest) {}

  private static boolean worthReading(RankedArticle article) {
    return Relatedness.of(article) >= WORTH_READING;
  }

  private List<Prediction> answer(List<Query> queries) {
    List<RankedArticle> articles = RankedArticle.of(queries, settings::candidates, wordings);
    List<RankedArticle> related = articles.stream().filter(PassageModel::worthReading).toList();
    DigestReader reader = settings.reader();
    Iterator<Judged> verdicts =
        (reader == null ? bySentences(related) : byDigests(reader, related)).iterator();
    List<Prediction> predictions = new ArrayList<>();
    List<Narrowing> narrowings = new ArrayList<>();
    for (RankedArticle article : articles) {
      if (!worthReading(article)) {
        Distribution unsure =
            Distribution.certain(scheme, scheme.find(Polarity.NONE).orElseThrow());
        predictions.add(Prediction.of(discount(unsure, Relatedness.of(article))));
        continue;
      }
      Judged judged = verdicts.next();
      Polarity side = judged.prediction.label().polarity();
      Distribution onBest = judged.onBest;
      if (settings.narrows()
          && side != Polarity.NONE
          && onBest != null
          && onBest.top().polarity() == side) {
        narrowings.add(
            new Narrowing(
                predictions.size(),
                article.query,
                onBest,
                Clauses.options(article.query, judged.prediction.evidence().get(0))));
      }
      predictions.add(judged.prediction);
    }
    narrow(predictions, narrowings, reader == null ? new Answers(model) : reader.answers());
    return predictions;
  }

  private List<Judged> bySentences(List<RankedArticle> articles) {
    Iterator<Reading> readings = Reading.of(model, articles, this::toRead).iterator();
    List<Judged> judged = new ArrayList<>();
    for (RankedArticle article : articles) {
      Verdict verdict = new Verdict(readings.next());
      Distribution stance = discount(verdict.stance().to(scheme), Relatedness.of(article));
      List<EvidenceSpan> evidence =
          Schemes.isUnrelated(stance.top()) ? List.of() : verdict.evidence(stance.top().polarity());
      judged.add(
          new Judged(
              Prediction.of(stance).withEvidence(evidence),
              evidence.isEmpty() ? null : verdict.answerOn(evidence.get(0))));
    }
    return judged;
  }

  private List<Judged> byDigests(DigestReader reader, List<RankedArticle> articles) {
    List<DigestReader.Read> reads = reader.read(articles);
    List<Distribution> stances =
        reads.stream().map(read -> reader.stance(read).to(scheme)).toList();
    List<List<DigestReader.Clue>> clues =
        reader.clues(
            reads.stream().map(DigestReader.Read::digest).toList(),
            stances.stream().map(stance -> stance.top().polarity()).toList());
    List<Judged> judged = new ArrayList<>();
    for (int i = 0; i < reads.size(); i++) {
      List<EvidenceSpan> evidence =
          reader.evidence(reads.get(i).digest(), stances.get(i).top(), clues.get(i));
      Distribution onBest =
          clues.get(i).stream()
              .filter(
                  c -> !evidence.isEmpty() && Places.overlap(c.passage().place(), evidence.get(0)))
              .findFirst()
              .map(DigestReader.Clue::alone)
              .orElse(null);
      judged.add(new Judged(Prediction.of(stances.get(i)).withEvidence(evidence), onBest));
    }
    return judged;
  }

  /**
   * Returns a copy that reads digests, with its few dozen pooling weights fitted to these articles.
   * It suits a model to your own line between a comment and a side. With gold evidence in 40 rows
   * or more, the ranking of passages is fitted too. Closing either model closes both.
   *
   * @param articles a hundred or more, of all four labels, that the model was not trained on
   */
  public PassageModel fittedTo(Dataset articles) {
    if (model.givesEvidence()) {
      throw new BadInputException("this model gives its own evidence; calibrate or retrain it");
    }
    DigestReader reader = new DigestReader(model, Pooling.usual(), settings.passages());
    List<Example> rows = new ArrayList<>();
    List<DigestReader.Read> reads = new ArrayList<>();
    List<Example> all = Dataset.of(Pooling.SCHEME, articles.examples()).examples();
    for (List<Example> batch : Lists.partition(all, RankedArticle.BATCH)) {
      List<RankedArticle> own =
          RankedArticle.of(
              batch.stream().map(Example::query).toList(), settings::candidates, wordings);
      IntStream.range(0, own.size())
          .filter(i -> worthReading(own.get(i)))
          .forEach(i -> rows.add(batch.get(i)));
      reads.addAll(reader.read(own.stream().filter(PassageModel::worthReading).toList()));
    }
    if (rows.size() < LEAST_TO_FIT) {
      throw new BadInputException(
          "fitting needs "
              + LEAST_TO_FIT
              + " articles that come near their targets, but there are "
              + rows.size()
              + "; give more");
    }
    Pooling fitted =
        reader
            .withEvidenceOf(
                rows, reads.stream().map(DigestReader.Read::digest).toList(), i -> clue -> clue)
            .pooling()
            .withStanceOf(rows, reads);
    return new PassageModel(settings.with(fitted), owned);
  }

  /** A longer article has more sentences near the target, so the count grows as its root. */
  private int toRead(RankedArticle article) {
    int byLength = (int) Math.sqrt(article.ranked.size());
    return settings.passages() > 0
        ? settings.passages()
        : Math.max(Reading.TOGETHER, Math.min(MOST_READ, byLength));
  }

  private Distribution discount(Distribution stance, double relatedness) {
    double[] probabilities = stance.toArray();
    Arrays.setAll(probabilities, k -> relatedness * probabilities[k]);
    probabilities[scheme.indexOf(scheme.get("unrelated"))] += 1 - relatedness;
    return Distribution.of(scheme, probabilities);
  }

  /** The clauses that might stand in for the best sentence of one row. */
  private record Narrowing(int row, Query asked, Distribution sentence, List<Span> clauses) {
    Query query(Span clause) {
      return Query.of(Places.excerpt(asked.document(), "", clause.text()), asked.target());
    }

    /** A sentence can run over several wrapped lines. */
    int paragraph(EvidenceSpan whole, Span clause) {
      return Places.inTitle(whole)
          ? EvidenceSpan.TITLE
          : Places.paragraph(asked.document().paragraphs(), clause.start());
    }
  }

  private void narrow(List<Prediction> predictions, List<Narrowing> narrowings, Answers answers) {
    answers.ask(narrowings.stream().flatMap(each -> each.clauses.stream().map(each::query)));
    for (Narrowing narrowing : narrowings) {
      Prediction prediction = predictions.get(narrowing.row);
      List<EvidenceSpan> evidence = new ArrayList<>(prediction.evidence());
      EvidenceSpan whole = evidence.get(0);
      narrowing.clauses.stream()
          .filter(
              clause ->
                  Clauses.holdsUp(
                      answers.get(narrowing.query(clause)),
                      narrowing.sentence,
                      prediction.label().polarity()))
          .findFirst()
          .ifPresent(
              clause ->
                  evidence.set(
                      0,
                      EvidenceSpan.of(clause, narrowing.paragraph(whole, clause), whole.score())));
      predictions.set(narrowing.row, prediction.withEvidence(evidence));
    }
  }

  @Override
  public void writeTo(ModelWriter out) {
    settings.write(out);
  }

  @Override
  public void close() {
    owned.close();
  }

  /** Options of a {@link PassageModel}. */
  public static final class Builder {
    private final StanceModel model;
    private Function<Owned, @Nullable Encoder> encoder = owned -> owned.add(SentenceEncoder.load());
    private int passages;
    private boolean narrows = true;
    private boolean digests;
    private @Nullable OpenNlpSentences sentences;

    private Builder(StanceModel model) {
      this.model = model;
      digests = DigestReader.suits(model);
    }

    /** Ranks sentences with this encoder in place of the default one. The caller closes it. */
    public Builder encoder(Encoder encoder) {
      this.encoder = owned -> encoder;
      return this;
    }

    /** Ranks sentences by shared words alone, which needs no download and no native code. */
    public Builder wordsOnly() {
      this.encoder = owned -> null;
      return this;
    }

    /**
     * Sets how many sentences the model reads one by one. By default 3 to 16, by the article's
     * length; after a digest, 4 to 9, and only to rank the evidence.
     */
    public Builder passages(int count) {
      this.passages = Settings.between("the number of passages", count, 1, 1000);
      return this;
    }

    /**
     * Splits sentences with one of OpenNLP's models, for a language other than English. Saving
     * keeps a copy of it.
     *
     * @param model the path of a {@code .bin} file, or {@code classpath:NAME}
     * @throws BadInputException if there is no such file, or it is no sentence model
     */
    public Builder sentenceModel(String model) {
      this.sentences = OpenNlpSentences.open(model);
      return this;
    }

    /** Chooses whether the best span is narrowed to its deciding clause; by default it is. */
    public Builder narrow(boolean narrows) {
      this.narrows = narrows;
      return this;
    }

    /**
     * Chooses whether the verdict comes from one reading of a digest. By default it does for the
     * default model alone, which was trained for that.
     */
    public Builder digest(boolean digests) {
      this.digests = digests;
      return this;
    }

    /**
     * Makes the model, loading the default sentence encoder if it needs one. The caller closes it.
     */
    public PassageModel build() {
      Owned owned = new Owned();
      return new PassageModel(
          new PassageSettings(
              owned.add(model),
              model.givesEvidence() ? null : encoder.apply(owned),
              digests ? Pooling.usual() : null,
              passages,
              narrows,
              sentences),
          owned);
    }
  }
}
