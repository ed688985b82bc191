package io.github.stancekit.evidence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Document;
import io.github.stancekit.Encoder;
import io.github.stancekit.Example;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.LabelWeights;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.evidence.internal.article.RankedArticle;
import io.github.stancekit.evidence.internal.article.Wordings;
import io.github.stancekit.evidence.internal.joint.Candidate;
import io.github.stancekit.evidence.internal.joint.EncoderTower;
import io.github.stancekit.evidence.internal.joint.Ensemble;
import io.github.stancekit.evidence.internal.joint.Fitting;
import io.github.stancekit.evidence.internal.joint.JointNetwork;
import io.github.stancekit.evidence.internal.joint.Lesson;
import io.github.stancekit.evidence.internal.joint.LstmTower;
import io.github.stancekit.evidence.internal.joint.Stories;
import io.github.stancekit.evidence.internal.joint.Tower;
import io.github.stancekit.evidence.internal.reading.DigestReader;
import io.github.stancekit.internal.adapter.ShippedAdapter;
import io.github.stancekit.internal.english.Terms;
import io.github.stancekit.internal.entailment.EntailmentModel;
import io.github.stancekit.internal.hub.PinnedModels;
import io.github.stancekit.internal.limits.Batches;
import io.github.stancekit.internal.neural.BiLstm;
import io.github.stancekit.internal.neural.Embeddings;
import io.github.stancekit.internal.passages.TermWeights;
import io.github.stancekit.internal.shipped.ShippedModel;
import io.github.stancekit.internal.trained.ModelCard;
import io.github.stancekit.internal.training.Training;
import io.github.stancekit.serving.Serving;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One training: reads the articles, chooses the form of the network, and fits it. */
final class EvidenceRun {
  private static final int EPOCHS = 40;
  private static final double LEARNING_RATE = 0.002;

  private static final Logger LOG = LoggerFactory.getLogger(EvidenceTrainer.class);
  private static final int MOST_FOR_READER = 1200;
  private static final int MOST_FOR_ENSEMBLE = 5000;
  private static final int LEAST_TO_HOLD_OUT = 50;
  private static final int ENSEMBLE = 5;
  private static final int TRIAL_FOLDS = 2;
  private static final int BLEND_FOLDS = 2;
  private static final int WORD_DIMENSION = 50;

  private final EvidenceSettings options;

  EvidenceRun(EvidenceSettings options) {
    this.options = options;
  }

  EvidenceModel run(Dataset data) {
    Training.requireTrainable(data);
    boolean marked = data.examples().stream().anyMatch(example -> !example.evidence().isEmpty());
    if (options.supervision == Supervision.GOLD_EVIDENCE && !marked) {
      throw new BadInputException(
          "no example has gold evidence; add an evidence column, or train on stance alone");
    }
    return Owned.closingOnFailure(
        owned -> {
          Encoder encoder = options.encoder.apply(owned);
          boolean readsTwice = encoder != null && readsDigests(candidates(marked));
          boolean adapts = options.adaptingArticles > 0;
          if (adapts && (!readsTwice || options.reader != null)) {
            throw new BadInputException(
                "only the default reader can be adapted, over a sentence encoder and sentences; leave out the adapting or the other choice");
          }
          StanceModel reader =
              !readsTwice
                  ? reader(data, encoder, owned)
                  : options.reader != null ? options.reader : owned.add(defaultReader());
          Inputs inputs =
              new Inputs(
                  candidates(marked),
                  new Wordings(encoder),
                  corpus(data),
                  readsTwice ? null : reader);
          boolean joint = marked && options.supervision == Supervision.JOINT;
          Wordings seen = new Wordings(encoder, Integer.MAX_VALUE);
          List<Lesson> lessons = lessons(data, inputs, seen, joint);
          int[] folds = folds(data, networks(data, encoder));
          Ensemble ensemble = fit(data, lessons, folds, encoder);
          SecondReading second = null;
          if (readsTwice && reader != null) {
            // A reader that is adapted learns from other stories than the blend does.
            int blendFolds = Math.min(ensemble.networks().size(), adapts ? BLEND_FOLDS : ENSEMBLE);
            IntPredicate forBlend = row -> folds[row] >= 0 && folds[row] < blendFolds;
            second =
                SecondReading.fit(
                    adapts
                        ? owned.add(
                            ReaderAdaptation.train(
                                related(data, lessons, ensemble, forBlend.negate()), seen, options))
                        : reader,
                    seen,
                    heldOut(data, lessons, folds, ensemble, forBlend),
                    data,
                    options);
          }
          Map<String, Object> settings = settings(marked);
          settings.put(
              "trainer", encoder == null ? "evidence, BiLSTM" : "evidence, sentence encoder");
          settings.put("reader", reader != null);
          if (adapts) {
            settings.put("adapt_reader", options.adaptingArticles);
          }
          return new EvidenceModel(
              ModelCard.of(data, settings), inputs, encoder, ensemble, second, owned);
        });
  }

  /**
   * Evidence outside the candidates can never be found, so gold evidence is worth twice as many.
   */
  private Candidates candidates(boolean marked) {
    return options.candidates != null
        ? options.candidates
        : Candidates.mostRelevant(UsualCandidates.USUAL_LIMIT * (marked ? 2 : 1));
  }

  private Map<String, Object> settings(boolean marked) {
    return new HashMap<>(
        Map.of(
            "candidates",
            candidates(marked) instanceof UsualCandidates usual ? usual : "custom",
            "supervision",
            (marked ? options.supervision : Supervision.STANCE_ONLY)
                .name()
                .toLowerCase(Locale.ROOT),
            "label_weights",
            options.weighsLabels ? options.labelWeights : "soft, tempered",
            "hidden_units",
            options.width,
            "epochs",
            options.epochs().orElse(EPOCHS),
            "batch_size",
            options.batchSize(),
            "learning_rate",
            options.learningRate().orElse(LEARNING_RATE),
            "seed",
            options.seed));
  }

  /**
   * Digests are made of sentences, so a model of other passages takes its reader's answers as
   * inputs.
   */
  private boolean readsDigests(Candidates candidates) {
    return candidates instanceof UsualCandidates usual
        && usual.bySentence()
        && options.supervision != Supervision.GOLD_EVIDENCE
        && (options.reader == null ? options.choosesReader : DigestReader.suits(options.reader));
  }

  /** Returns those of the chosen rows that the network would pass on to the reader. */
  private static Dataset related(
      Dataset data, List<Lesson> lessons, Ensemble ensemble, IntPredicate chosen) {
    return Dataset.of(
        data.scheme(),
        IntStream.range(0, data.size())
            .filter(chosen)
            .filter(
                row ->
                    SecondReading.worthReading(
                        ensemble.score(lessons.get(row).candidates, data.scheme())))
            .mapToObj(data.examples()::get)
            .toList());
  }

  private static List<SecondReading.HeldOut> heldOut(
      Dataset data, List<Lesson> lessons, int[] folds, Ensemble ensemble, IntPredicate chosen) {
    return IntStream.range(0, folds.length)
        .filter(chosen)
        .mapToObj(
            row ->
                new SecondReading.HeldOut(
                    data.examples().get(row),
                    lessons.get(row),
                    ensemble
                        .withoutSeeing(folds[row])
                        .score(lessons.get(row).candidates, data.scheme())))
        .toList();
  }

  private @Nullable StanceModel reader(Dataset data, @Nullable Encoder encoder, Owned owned) {
    if (encoder == null) {
      return null;
    }
    if (options.reader != null || !options.choosesReader || data.size() > MOST_FOR_READER) {
      return options.reader;
    }
    LOG.info(
        "with so few examples, an entailment model reads the best sentences too; it is faster without (option noReader)");
    return owned.add(EntailmentModel.open(PinnedModels.READER.repository()));
  }

  private static StanceModel defaultReader() {
    return ShippedModel.open(
        ShippedAdapter.DEFAULT, false, LabelScheme.FAVOR_AGAINST, 0, Serving.defaults());
  }

  /** Counts in how many distinct articles each stem occurs. */
  private static TermWeights corpus(Dataset data) {
    List<Document> documents = data.queries().stream().map(Query::document).distinct().toList();
    Map<String, Integer> frequencies = new HashMap<>();
    documents.forEach(
        d -> Terms.stems(d.fullText()).forEach(stem -> frequencies.merge(stem, 1, Integer::sum)));
    frequencies.values().removeIf(count -> count < 2);
    return new TermWeights(frequencies, documents.size());
  }

  private List<Lesson> lessons(Dataset data, Inputs usual, Wordings wordings, boolean joint) {
    Inputs inputs =
        new Inputs(
            options.supervision == Supervision.GOLD_EVIDENCE
                ? Candidates.gold(data)
                : usual.candidates(),
            wordings,
            usual.corpus(),
            usual.reader());
    double[][] weights = labelWeights(data).weigh(data);
    List<Lesson> lessons = new ArrayList<>();
    Batches.map(data.queries().stream(), RankedArticle.BATCH, inputs::of)
        .forEachOrdered(
            candidates -> {
              int row = lessons.size();
              lessons.add(new Lesson(data.examples().get(row), candidates, weights[row], joint));
              options.progress.update("reading articles", row + 1, data.size());
            });
    return lessons;
  }

  /** Refuting articles are rare, so by default a class weighs as the inverse root of its share. */
  private LabelWeights labelWeights(Dataset data) {
    if (options.weighsLabels) {
      return options.labelWeights;
    }
    Map<Label, Long> counts =
        data.examples().stream()
            .collect(
                Collectors.groupingBy(Example::label, LinkedHashMap::new, Collectors.counting()));
    double roots = counts.values().stream().mapToDouble(count -> Math.sqrt((double) count)).sum();
    LabelWeights weights = LabelWeights.soft();
    for (Map.Entry<Label, Long> count : counts.entrySet()) {
      weights =
          weights.withClassWeight(
              count.getKey().name(), data.size() / (roots * Math.sqrt((double) count.getValue())));
    }
    return weights;
  }

  private static int networks(Dataset data, @Nullable Encoder encoder) {
    return encoder != null && data.size() <= MOST_FOR_ENSEMBLE ? ENSEMBLE : 1;
  }

  /** Returns each row's fold, or -1 for all if there are too few to hold any out. */
  private int[] folds(Dataset data, int count) {
    int[] folds = Stories.folds(data, count == 1 ? 2 * ENSEMBLE : count, options.seed);
    boolean holdsOut =
        data.size() >= LEAST_TO_HOLD_OUT && Arrays.stream(folds).distinct().count() >= ENSEMBLE;
    if (!holdsOut) {
      Arrays.fill(folds, -1);
    }
    return folds;
  }

  private Ensemble fit(Dataset data, List<Lesson> lessons, int[] folds, @Nullable Encoder encoder) {
    int count = networks(data, encoder);
    boolean holdsOut = folds[0] >= 0;
    Fitting fitting =
        new Fitting(
            options.epochs().orElse(EPOCHS),
            options.batchSize(),
            options.learningRate().orElse(LEARNING_RATE),
            options.progress);
    BiFunction<Integer, Function<SplittableRandom, Tower>, Ensemble> fit =
        (networks, tower) ->
            Ensemble.fit(
                lessons,
                folds,
                networks,
                random -> new JointNetwork(tower.apply(random), data.scheme().size(), random),
                fitting,
                options.seed);
    if (encoder == null) {
      return fit.apply(count, random -> lstm(lessons, random));
    }
    List<Candidate> sample =
        lessons.stream().flatMap(lesson -> lesson.candidates.stream()).toList();
    Function<SplittableRandom, Tower> plain =
        random -> EncoderTower.of(sample, 0, options.width, random);
    Function<SplittableRandom, Tower> full =
        random -> EncoderTower.of(sample, encoder.dimension(), options.width, random);
    if (!holdsOut) {
      return fit.apply(count, plain);
    }
    // Sentence vectors help on subjects like those seen, and mislead on others. A trial decides.
    int tried = Math.min(count, TRIAL_FOLDS);
    Ensemble without = fit.apply(tried, plain);
    Ensemble with = fit.apply(tried, full);
    LOG.debug(
        "held-out loss {} without sentence vectors and {} with",
        without.heldOutLoss(),
        with.heldOutLoss());
    boolean helps = with.heldOutLoss() <= without.heldOutLoss();
    return tried < count ? fit.apply(count, helps ? full : plain) : helps ? with : without;
  }

  private Tower lstm(List<Lesson> lessons, SplittableRandom random) {
    Stream<String> texts =
        lessons.stream()
            .flatMap(lesson -> lesson.candidates.stream())
            .flatMap(c -> Stream.of(c.target.text, c.passage.text))
            .distinct();
    Embeddings embeddings =
        options.vectors == null
            ? Embeddings.random(texts, WORD_DIMENSION, random)
            : Embeddings.pretrained(texts, options.vectors, false, random);
    return new LstmTower(embeddings, new BiLstm(embeddings.dimension(), options.width, random));
  }
}
