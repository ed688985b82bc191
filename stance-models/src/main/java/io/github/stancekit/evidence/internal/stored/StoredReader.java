package io.github.stancekit.evidence.internal.stored;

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
import io.github.stancekit.evidence.internal.article.Relatedness;
import io.github.stancekit.evidence.internal.article.Wordings;
import io.github.stancekit.evidence.internal.reading.Answers;
import io.github.stancekit.evidence.internal.reading.DigestReader;
import io.github.stancekit.evidence.internal.reading.Narrowing;
import io.github.stancekit.evidence.internal.reading.Pooling;
import io.github.stancekit.evidence.internal.reading.Reading;
import io.github.stancekit.evidence.internal.reading.SentenceScores;
import io.github.stancekit.internal.answers.Schemes;
import io.github.stancekit.internal.limits.Batches;
import io.github.stancekit.internal.passages.Places;
import io.github.stancekit.internal.passages.Sentences;
import io.github.stancekit.internal.trained.ModelCard;
import io.github.stancekit.internal.training.Training;
import io.github.stancekit.modelfile.ModelLoader;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The kind "passages", which reads every article as one digest, or else sentence by sentence. */
public final class StoredReader implements StanceModel {
  private static final String KIND = "passages";
  private static final String SENTENCES = "sentences.bin";
  private static final int MOST_READ = 16;

  /** Below this probability of being related, the model is not asked. */
  private static final double WORTH_READING = 0.1;

  private final LabelScheme scheme;
  private final @Nullable Pooling pooling;
  private final int passages;
  private final boolean narrows;
  private final @Nullable OpenNlpSentences sentences;
  private final StanceModel model;
  private final @Nullable Encoder encoder;
  private final Wordings wordings;

  private StoredReader(ModelReader in) {
    scheme = in.scheme();
    pooling = Boolean.parseBoolean(in.setting("digest")) ? Pooling.read(in) : null;
    passages = Integer.parseInt(in.setting("passages"));
    narrows = Boolean.parseBoolean(in.setting("narrows"));
    sentences = in.has(SENTENCES) ? new OpenNlpSentences(in.bytes(SENTENCES), SENTENCES) : null;
    model = in.part("base").model();
    try {
      encoder = in.has("encoder") ? in.part("encoder").encoder() : null;
    } catch (RuntimeException e) {
      model.close();
      throw e;
    }
    wordings = new Wordings(encoder);
  }

  @Override
  public List<Prediction> predict(List<Query> queries) {
    if (model.givesEvidence()) {
      return model.predict(queries);
    }
    queries.forEach(query -> Training.requireTarget(fixedTarget().orElse(null), query));
    return Batches.map(queries.stream(), RankedArticle.BATCH, this::answer).toList();
  }

  private List<EvidenceSpan> candidates(Query query) {
    return Places.in(query.document(), sentences == null ? Sentences::of : sentences::of);
  }

  private static boolean worthReading(RankedArticle article) {
    return Relatedness.of(article) >= WORTH_READING;
  }

  private List<Prediction> answer(List<Query> queries) {
    List<RankedArticle> articles = RankedArticle.of(queries, this::candidates, wordings);
    List<RankedArticle> related = articles.stream().filter(StoredReader::worthReading).toList();
    Iterator<Prediction> read =
        (pooling == null
                ? bySentences(related)
                : byDigests(new DigestReader(model, pooling, passages), related))
            .iterator();
    return articles.stream().map(a -> worthReading(a) ? read.next() : unread(a)).toList();
  }

  private Prediction unread(RankedArticle article) {
    return Prediction.of(
        discount(Distribution.certain(scheme, scheme.find(Polarity.NONE).orElseThrow()), article));
  }

  private List<Prediction> bySentences(List<RankedArticle> articles) {
    Iterator<Reading> readings = Reading.of(model, articles, this::toRead).iterator();
    List<Narrowing> judged = new ArrayList<>();
    for (RankedArticle article : articles) {
      SentenceScores scores = new SentenceScores(readings.next());
      Distribution stance = discount(scores.stance().to(scheme), article);
      List<EvidenceSpan> evidence =
          Schemes.isUnrelated(stance.top()) ? List.of() : scores.evidence(stance.top().polarity());
      judged.add(
          new Narrowing(
              article.query,
              Prediction.of(stance).withEvidence(evidence),
              evidence.isEmpty() ? null : scores.answerOn(evidence.get(0))));
    }
    return Narrowing.apply(judged, each -> narrows, new Answers(model));
  }

  private List<Prediction> byDigests(DigestReader reader, List<RankedArticle> articles) {
    List<DigestReader.Read> reads = reader.read(articles);
    return Narrowing.apply(
        reader.withEvidence(
            reads.stream().map(DigestReader.Read::digest).toList(),
            reads.stream().map(read -> Prediction.of(reader.stance(read).to(scheme))).toList()),
        each -> narrows,
        reader.answers());
  }

  private int toRead(RankedArticle article) {
    int byLength = (int) Math.sqrt(article.ranked.size());
    return passages > 0 ? passages : Math.max(Reading.TOGETHER, Math.min(MOST_READ, byLength));
  }

  private Distribution discount(Distribution stance, RankedArticle article) {
    double relatedness = Relatedness.of(article);
    double[] probabilities = stance.toArray();
    Arrays.setAll(probabilities, k -> relatedness * probabilities[k]);
    probabilities[scheme.indexOf(scheme.get("unrelated"))] += 1 - relatedness;
    return Distribution.of(scheme, probabilities);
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

  /** Calibrating such a reader saves it again, inside another model. */
  @Override
  public void writeTo(ModelWriter out) {
    out.kind(KIND, ModelCard.ARTIFACT)
        .setting("digest", pooling != null)
        .setting("passages", passages)
        .setting("narrows", narrows);
    if (pooling != null) {
      pooling.write(out);
    }
    if (sentences != null) {
      out.bytes(SENTENCES, sentences.bytes());
    }
    if (encoder != null) {
      encoder.writeTo(out.part("encoder"));
    }
    out.part("base").model(model);
  }

  @Override
  public void close() {
    model.close();
    if (encoder != null) {
      encoder.close();
    }
  }

  /** Opens the saved form. */
  public static final class Loader implements ModelLoader {
    @Override
    public String kind() {
      return KIND;
    }

    @Override
    public StanceModel load(ModelReader in) {
      return new StoredReader(in);
    }
  }
}
