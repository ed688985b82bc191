package io.github.stancekit.internal.shipped;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.Encoder;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.adapter.AdapterModel;
import io.github.stancekit.internal.adapter.ShippedAdapter;
import io.github.stancekit.internal.files.ClassPath;
import io.github.stancekit.internal.passages.PassageReader;
import io.github.stancekit.internal.reader.Plan;
import io.github.stancekit.internal.reader.Pools;
import io.github.stancekit.internal.reader.Ranker;
import io.github.stancekit.internal.reader.TokenLimit;
import io.github.stancekit.internal.reader.WholeTextModel;
import io.github.stancekit.internal.trained.ModelCard;
import io.github.stancekit.modelfile.ModelLoader;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;
import io.github.stancekit.serving.Serving;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A shipped adapter as users get it. It reads any text whole, checks a claim's numbers and copies,
 * and may hand other languages to the multilingual model.
 */
public final class ShippedModel implements StanceModel, PassageReader {
  private static final String KIND = "shipped";
  private static final String OTHER_LANGUAGES = "multilingual.stance";
  private static final String BIAS = "no_stance_bias";

  /** One adapter's pass, in four labels. */
  private record Pass(StanceModel adapter, StanceModel four, TokenLimit limit) {
    static Pass of(StanceModel opened) {
      StanceModel adapter = WholeTextModel.onePass(opened);
      return new Pass(
          adapter,
          adapter instanceof PassageReader reader ? reader.inFourLabels() : adapter,
          adapter instanceof TokenLimit limit ? limit : query -> true);
    }
  }

  /** The multilingual model's file, and that model once a row has needed it. */
  private record OtherLanguages(Supplier<byte[]> file, Lazy<Pass> pass) {
    static OtherLanguages of(Supplier<byte[]> file, Serving serving) {
      return new OtherLanguages(
          file,
          new Lazy<>(
              "the text is not English, and the multilingual model must be fetched by one run with a network (option model multilingual)",
              () ->
                  Pass.of(
                      ModelReader.read(
                          new ByteArrayInputStream(file.get()),
                          OTHER_LANGUAGES,
                          ModelReader::model,
                          serving)),
              pass -> pass.adapter.close()));
    }
  }

  private final Pass own;
  private final @Nullable OtherLanguages others;
  private final ReadingWeights weights;
  private final double noStanceBias;
  private final Encoder encoder;
  private final Ranker ranker;

  private ShippedModel(
      StanceModel adapter,
      @Nullable Supplier<byte[]> multilingual,
      ReadingWeights weights,
      double noStanceBias,
      Serving serving) {
    own = Pass.of(adapter);
    others = multilingual == null ? null : OtherLanguages.of(multilingual, serving);
    this.weights = weights;
    this.noStanceBias = noStanceBias;
    encoder = new LazyEncoder(serving);
    ranker = Ranker.byMeaning(encoder);
  }

  /**
   * Opens a shipped model, which the caller closes.
   *
   * @param byLanguage whether a row that is not English goes to the multilingual model
   */
  public static ShippedModel open(
      ShippedAdapter adapter,
      boolean byLanguage,
      LabelScheme scheme,
      double noStanceBias,
      Serving serving) {
    return new ShippedModel(
        AdapterModel.open(adapter.read().answering(scheme, 0), serving),
        byLanguage ? ShippedModel::multilingualFile : null,
        ReadingWeights.usual(),
        noStanceBias,
        serving);
  }

  private static byte[] multilingualFile() {
    return ClassPath.bundled(
        ShippedAdapter.class.getResourceAsStream(ShippedAdapter.MULTILINGUAL.fileName()),
        "stance-models",
        InputStream::readAllBytes);
  }

  /** Returns the ranker of this model's passages, whose remembered vectors a caller may share. */
  public Ranker ranker() {
    return ranker;
  }

  @Override
  public List<Prediction> predict(List<Query> queries) {
    return read(queries, ranker).stream()
        .map(answer -> answer.withDistribution(answer.distribution().to(scheme())))
        .toList();
  }

  /** Answers in four labels, with the side that any other labels get. */
  public List<Prediction> read(List<Query> queries, Ranker passages) {
    EnglishReading english =
        new EnglishReading(own.limit, passages, weights::verdict, weights.motions());
    return answer(
        queries,
        (query, inEnglish) ->
            inEnglish ? english.plan(query) : WholeTextModel.plan(query, foreign().limit));
  }

  @Override
  public StanceModel inFourLabels() {
    return new StanceModel() {
      @Override
      public LabelScheme scheme() {
        return LabelScheme.SUPPORT_REFUTE;
      }

      @Override
      public List<Prediction> predict(List<Query> queries) {
        return answer(
            queries,
            (query, inEnglish) ->
                inEnglish ? Plan.onePass(query).then(ClaimChecks.of(query)) : Plan.onePass(query));
      }
    };
  }

  private Pass foreign() {
    return others == null ? own : others.pass.get();
  }

  private List<Prediction> answer(List<Query> queries, BiFunction<Query, Boolean, Plan> planner) {
    List<Boolean> inEnglish = Languages.areEnglish(queries);
    // A row that can't be answered is found before any other costs a pass.
    Pass foreign = inEnglish.contains(false) ? foreign() : own;
    List<Plan> english = new ArrayList<>();
    List<Plan> other = new ArrayList<>();
    for (int i = 0; i < queries.size(); i++) {
      (inEnglish.get(i) ? english : other)
          .add(
              planner
                  .apply(queries.get(i), inEnglish.get(i))
                  .then(answer -> Pools.scaleNoStance(answer, oddsOfNoStance()))
                  .then(Pools::withoutSplitVote));
    }
    Iterator<Prediction> first = Plan.run(own.four, english).iterator();
    Iterator<Prediction> second =
        (other.isEmpty() ? List.<Prediction>of() : Plan.run(foreign.four, other)).iterator();
    return inEnglish.stream().map(is -> (is ? first : second).next()).toList();
  }

  /** A bias past these bounds changes no label, and would overflow. */
  private double oddsOfNoStance() {
    return Math.exp(Math.max(-200, Math.min(200, noStanceBias)));
  }

  @Override
  public LabelScheme scheme() {
    return own.adapter.scheme();
  }

  @Override
  public Map<String, String> provenance() {
    return own.adapter.provenance();
  }

  /** Adds to the adapter's own entries, so that training can go on from the file. */
  @Override
  public void writeTo(ModelWriter out) {
    own.adapter.writeTo(out);
    out.kind(KIND, ModelCard.ARTIFACT)
        .setting(BIAS, noStanceBias)
        .bytes(ReadingWeights.ENTRY, weights.json().getBytes(UTF_8));
    if (others != null) {
      out.bytes(OTHER_LANGUAGES, others.file.get());
    }
  }

  @Override
  public void close() {
    own.adapter.close();
    encoder.close();
    if (others != null) {
      others.pass.close();
    }
  }

  /** Opens a saved shipped model. */
  public static final class Loader implements ModelLoader {
    @Override
    public String kind() {
      return KIND;
    }

    @Override
    public StanceModel load(ModelReader in) {
      ReadingWeights weights =
          ReadingWeights.parse(in.bytes(ReadingWeights.ENTRY))
              .orElseThrow(() -> in.corrupt("its reading weights are unusable"));
      double bias = Double.parseDouble(in.setting(BIAS));
      if (!Double.isFinite(bias)) {
        throw in.corrupt("its no-stance bias is " + bias);
      }
      byte[] multilingual = in.has(OTHER_LANGUAGES) ? in.bytes(OTHER_LANGUAGES) : null;
      return new ShippedModel(
          new AdapterModel.Loader().load(in),
          multilingual == null ? null : () -> multilingual,
          weights,
          bias,
          in.context(Serving.class).orElse(Serving.defaults()));
    }
  }
}
