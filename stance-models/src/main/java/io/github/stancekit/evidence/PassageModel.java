package io.github.stancekit.evidence;

import com.google.common.collect.Lists;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Encoder;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.evidence.internal.article.OpenNlpSentences;
import io.github.stancekit.evidence.internal.article.RankedArticle;
import io.github.stancekit.evidence.internal.reading.Digest;
import io.github.stancekit.evidence.internal.reading.DigestReader;
import io.github.stancekit.evidence.internal.reading.Narrowing;
import io.github.stancekit.evidence.internal.reading.Pooling;
import io.github.stancekit.evidence.internal.reading.Reading;
import io.github.stancekit.evidence.internal.reading.SentenceScores;
import io.github.stancekit.internal.limits.Batches;
import io.github.stancekit.internal.options.Settings;
import io.github.stancekit.internal.reader.ClaimDigest;
import io.github.stancekit.internal.reader.Excerpts;
import io.github.stancekit.internal.reader.Pools;
import io.github.stancekit.internal.reader.Ranker;
import io.github.stancekit.internal.shipped.Languages;
import io.github.stancekit.internal.shipped.Numbers;
import io.github.stancekit.internal.shipped.ShippedModel;
import io.github.stancekit.modelfile.ModelWriter;
import io.github.stancekit.serving.Serving;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Adds to any model's answers the passages behind them, with no training. The side stays the one
 * that the model gives alone. A model that {@linkplain #givesEvidence gives evidence} answers for
 * itself.
 *
 * <p>The labels are support, refute, comment and unrelated, unless {@link Builder#scheme} names
 * others. A model with more than one label for a polarity keeps its own labels, and gains
 * "unrelated" if it lacks it. A text that takes no side is unrelated if no sentence is near the
 * target.
 *
 * <p>On a claim of fact, the model reads the best sentence alone. If that only reports the claim,
 * each other candidate is read as a reply to it, since "That is false." means nothing alone. A
 * regression then ranks them. On any other target, the nearest sentences are read one by one. The
 * best span is narrowed to a clause if that gives the same stance, at most 0.03 less surely.
 */
public final class PassageModel implements StanceModel {
  private static final int LEAST_TO_FIT = 50;
  private static final int USUALLY_READ = 4;

  /** Where neither words nor vectors rank a text's sentences, only the model can. */
  private static final int MOST_READ_UNRANKED = 200;

  private final PassageSettings settings;
  private final StanceModel model;
  private final DigestReader reader;
  private final Ranker ranker;
  private final Owned owned;

  PassageModel(PassageSettings settings, Ranker ranker, Owned owned) {
    this.settings = settings;
    this.ranker = ranker;
    this.owned = owned;
    model = settings.model();
    reader = new DigestReader(model, settings.pooling(), settings.passages());
  }

  /** Wraps a model with the default options. Closing the result closes the model. */
  public static PassageModel of(StanceModel model) {
    return builder(model).build();
  }

  /** Starts to wrap a model. Closing the result closes the model. */
  public static Builder builder(StanceModel model) {
    return new Builder(model);
  }

  /** Wraps a model that stays its caller's to close. */
  static PassageModel borrowing(StanceModel model) {
    return builder(model).build(new Owned());
  }

  Ranker ranker() {
    return model instanceof PassageModel inner ? inner.ranker() : ranker;
  }

  @Override
  public LabelScheme scheme() {
    return settings.scheme();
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
    return model.givesEvidence()
        ? model.predict(queries)
        : Batches.map(queries.stream(), RankedArticle.BATCH, batch -> withEvidence(judge(batch)))
            .toList();
  }

  /** A verdict, with the passages from which its evidence is chosen. */
  private record Judged(Digest digest, Prediction verdict) {
    RankedArticle article() {
      return digest.article();
    }

    boolean isUnranked() {
      return article().target.vector.length == 0 && !ClaimDigest.hasAnchor(article());
    }

    boolean isReadBySentences() {
      return verdict.label().polarity() != Polarity.NONE
          && (isUnranked() || !Pools.isFact(article().query.target()));
    }
  }

  private List<Judged> judge(List<Query> queries) {
    boolean inFour =
        model instanceof ShippedModel && model.scheme().find(Polarity.NONE).isPresent();
    Iterator<Prediction> answers =
        (inFour ? ((ShippedModel) model).read(queries, ranker) : model.predict(queries)).iterator();
    List<Judged> judged = new ArrayList<>();
    Iterator<Boolean> inEnglish = Languages.areEnglish(queries).iterator();
    for (Query query : queries) {
      boolean english = inEnglish.next();
      RankedArticle article = rank(query, english);
      Prediction answer = answers.next();
      Distribution given = answer.distribution();
      if (inFour || !given.scheme().equals(scheme())) {
        double related = english || !inFour ? Aboutness.of(article) : 0.5;
        answer =
            Prediction.of(Aboutness.divide(given, related, scheme()))
                .withTruncated(answer.truncated());
      }
      judged.add(new Judged(new Digest(article, ClaimDigest.of(article)), answer));
    }
    return judged;
  }

  /** The default encoder knows only English. */
  private RankedArticle rank(Query query, boolean english) {
    Ranker suited = english || settings.encoder() != null ? ranker : Ranker.BY_WORDS;
    Query asked = Excerpts.withShortContext(query, suited);
    OpenNlpSentences sentences = settings.sentences();
    return sentences == null ? suited.rank(asked) : suited.rank(asked, sentences::of);
  }

  private Judged refitted(Judged row) {
    Distribution stance = reader.stance(DigestReader.read(row.digest, row.verdict.distribution()));
    return new Judged(row.digest, row.verdict.withDistribution(stance.to(scheme())));
  }

  private List<Prediction> withEvidence(List<Judged> given) {
    List<Judged> rows = settings.fitted() ? given.stream().map(this::refitted).toList() : given;
    List<Judged> others = rows.stream().filter(row -> !row.isReadBySentences()).toList();
    Iterator<Narrowing> fromDigests =
        reader
            .withEvidence(
                others.stream().map(Judged::digest).toList(),
                others.stream().map(Judged::verdict).toList())
            .iterator();
    List<Narrowing> found =
        rows.stream()
            .map(row -> row.isReadBySentences() ? fromSentences(row) : fromDigests.next())
            .toList();
    return Narrowing.apply(found, this::narrows, reader.answers());
  }

  private Narrowing fromSentences(Judged row) {
    int count =
        settings.passages() > 0
            ? settings.passages()
            : row.isUnranked() ? MOST_READ_UNRANKED : USUALLY_READ;
    SentenceScores scores =
        new SentenceScores(
            Reading.of(reader.onePass(), List.of(row.article()), article -> count).get(0));
    List<EvidenceSpan> evidence = scores.evidence(row.verdict.label().polarity());
    return new Narrowing(
        row.article().query, row.verdict.withEvidence(evidence), scores.answerOn(evidence.get(0)));
  }

  /** A clause could stop short of the one number that decides. */
  private boolean narrows(Narrowing answer) {
    return settings.narrows() && !Numbers.anyIn(answer.asked().target().text());
  }

  /**
   * Returns a copy whose verdicts go through a few dozen weights fitted to these articles. It suits
   * a model to your own line between a comment and a side. With gold evidence in 40 rows or more,
   * the ranking of passages is fitted too. Closing either model closes both.
   *
   * @param articles a hundred or more, of all four labels, that the model was not trained on
   */
  public PassageModel fittedTo(Dataset articles) {
    if (model.givesEvidence()) {
      throw new BadInputException("this model gives its own evidence; calibrate or retrain it");
    }
    if (articles.size() < LEAST_TO_FIT) {
      throw new BadInputException(
          "fitting needs %s articles, but there are %s; give more"
              .formatted(LEAST_TO_FIT, articles.size()));
    }
    Dataset rows = Dataset.of(Pooling.SCHEME, articles.examples());
    List<DigestReader.Read> reads =
        Lists.partition(rows.queries(), RankedArticle.BATCH).stream()
            .flatMap(batch -> judge(batch).stream())
            .map(row -> DigestReader.read(row.digest, row.verdict.distribution()))
            .toList();
    return new PassageModel(settings.with(reader.fittedTo(rows.examples(), reads)), ranker, owned);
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
    private @Nullable LabelScheme scheme;
    private @Nullable Encoder encoder;
    private boolean wordsOnly;
    private int passages;
    private boolean narrows = true;
    private @Nullable OpenNlpSentences sentences;

    private Builder(StanceModel model) {
      this.model = model;
    }

    /** Answers in these labels, matched by polarity. */
    public Builder scheme(LabelScheme scheme) {
      this.scheme = scheme;
      return this;
    }

    /** Ranks sentences with this encoder in place of the default one. The caller closes it. */
    public Builder encoder(Encoder encoder) {
      this.encoder = encoder;
      wordsOnly = false;
      return this;
    }

    /** Ranks sentences by shared words alone, which needs no download and no native code. */
    public Builder wordsOnly() {
      encoder = null;
      wordsOnly = true;
      return this;
    }

    /** Sets how many sentences the model reads to rank the evidence. By default 4 to 9. */
    public Builder passages(int count) {
      this.passages = Settings.between("the number of passages", count, 1, 1000);
      return this;
    }

    /**
     * Cuts the evidence into sentences with one of OpenNLP's models, in place of the built-in
     * rules. Saving keeps a copy of it.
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

    /** Makes the model, which the caller closes. The default encoder is opened at its first use. */
    public PassageModel build() {
      Owned owned = new Owned();
      owned.add(model);
      return build(owned);
    }

    private PassageModel build(Owned owned) {
      PassageSettings settings =
          new PassageSettings(
              model,
              model.givesEvidence()
                  ? model.scheme()
                  : Objects.requireNonNullElse(scheme, Aboutness.schemeOver(model.scheme())),
              encoder,
              wordsOnly || model.givesEvidence(),
              Pooling.usual(),
              false,
              passages,
              narrows,
              sentences);
      return new PassageModel(settings, settings.ranker(Serving.defaults(), owned), owned);
    }
  }
}
