package io.github.stancekit.bilstm;

import com.google.common.collect.Lists;
import io.github.stancekit.Dataset;
import io.github.stancekit.LabelWeights;
import io.github.stancekit.Progress;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Trainer;
import io.github.stancekit.bilstm.BiLstmNetwork.Row;
import io.github.stancekit.internal.neural.Adam;
import io.github.stancekit.internal.neural.Embeddings;
import io.github.stancekit.internal.neural.GloveWords;
import io.github.stancekit.internal.options.Settings;
import io.github.stancekit.internal.reader.WholeTextModel;
import io.github.stancekit.internal.trained.ModelCard;
import io.github.stancekit.internal.trained.TrainerSettings;
import io.github.stancekit.selection.Split;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Trains a BiLSTM that reads the target and then the text (Conforti et al., 2020, appendix B). From
 * 500 rows up, a tenth is held out, and the epoch that does best on it is kept.
 */
public final class BiLstmTrainer implements Trainer {
  private static final int ROWS_TO_VALIDATE = 500;

  private final @Nullable Path vectors;
  private final boolean learnVectors;
  private final int dimension;
  private final int hidden;
  private final int maxWords;
  private final double learningRate;
  private final double dropout;
  private final TrainerSettings settings;

  private BiLstmTrainer(Builder builder) {
    vectors = builder.vectors;
    learnVectors = builder.learnVectors;
    dimension = builder.dimension;
    hidden = builder.hidden;
    maxWords = builder.maxWords;
    settings = builder.settings.copy();
    learningRate = settings.learningRate().orElse(3e-3);
    dropout = settings.dropout().orElse(0.5);
  }

  /** Starts a trainer that learns its own word vectors. */
  public static Builder builder() {
    return new Builder();
  }

  @Override
  public StanceModel train(Dataset data) {
    ModelCard card =
        ModelCard.of(
            data,
            Map.of(
                "trainer",
                "bilstm",
                "vectors",
                vectors == null
                    ? "none"
                    : vectors.getFileName() + (learnVectors ? ", learned" : ", fixed"),
                "batch_size",
                settings.batchSize(),
                "learning_rate",
                learningRate,
                "dropout",
                dropout,
                "label_weights",
                settings.labelWeights,
                "seed",
                settings.seed));
    Dataset counted = data.filter(example -> example.weight() > 0);
    Optional<Split> split =
        counted.size() >= ROWS_TO_VALIDATE
            ? Optional.of(Split.stratified(counted, 0.1, settings.seed))
            : Optional.empty();
    Dataset train = split.map(Split::train).orElse(counted);
    SplittableRandom random = new SplittableRandom(settings.seed);
    BiLstmNetwork network =
        BiLstmNetwork.of(embeddings(train, random), hidden, data.scheme().size(), random);
    BiLstmModel model = new BiLstmModel(card, network, maxWords);
    int kept =
        fit(
            network,
            rows(model, train),
            split.map(s -> rows(model, s.test())).orElse(List.of()),
            random);
    return WholeTextModel.of(new BiLstmModel(card.with("epochs", kept), network, maxWords));
  }

  private Embeddings embeddings(Dataset data, SplittableRandom random) {
    Stream<String> texts =
        Stream.concat(
            data.targets().stream().map(StanceObject::text),
            data.queries().stream()
                .map(
                    query ->
                        String.join(" ", GloveWords.of(query.document().fullText(), maxWords))));
    return vectors == null
        ? Embeddings.random(texts, dimension, random)
        : Embeddings.pretrained(texts, vectors, learnVectors, random);
  }

  private List<Row> rows(BiLstmModel model, Dataset data) {
    double[][] weights = settings.labelWeights.weigh(data);
    return IntStream.range(0, data.size())
        .mapToObj(i -> new Row(model.words(data.examples().get(i).query()), weights[i]))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** Returns the number of the epoch whose weights the network is left with. */
  private int fit(
      BiLstmNetwork network, List<Row> train, List<Row> validation, SplittableRandom random) {
    int batches = (train.size() + settings.batchSize() - 1) / settings.batchSize();
    // A small file needs many passes to get any number of steps at all.
    long most = settings.epochs().orElse(validation.isEmpty() ? Math.max(12, 200 / batches) : 20);
    Random order = new Random(random.nextLong());
    try (Adam adam = new Adam(network.parameters())) {
      Checkpoints checkpoints = new Checkpoints(network, adam, validation);
      long steps = 0;
      do {
        Collections.shuffle(train, order);
        for (List<Row> rows : Lists.partition(train, settings.batchSize())) {
          rows.forEach(row -> network.backward(row, dropout, random));
          adam.step(learningRate, rows.size());
          settings.progress.update("training", ++steps, most * batches);
        }
      } while (checkpoints.endEpoch() && steps < most * batches);
      return checkpoints.restoreBest();
    }
  }

  /** Options of a {@link BiLstmTrainer}. */
  public static final class Builder {
    private @Nullable Path vectors;
    private boolean learnVectors;
    private int dimension = 64;
    private int hidden = 64;
    private int maxWords = 256;
    private final TrainerSettings settings = new TrainerSettings();

    private Builder() {}

    /**
     * Starts from GloVe or word2vec vectors in text form, gzipped if the name ends in {@code .gz}.
     * Default: random vectors, which are learned.
     */
    public Builder vectors(Path file) {
      vectors = file;
      return this;
    }

    /**
     * Lets training change the file's vectors. Words that it lacks are always learned. Default:
     * false.
     */
    public Builder learnVectors(boolean learn) {
      learnVectors = learn;
      return this;
    }

    /** Sets the length of the word vectors when there is no file. Default: 64. */
    public Builder dimension(int dimension) {
      this.dimension = Settings.between("the dimension", dimension, 1, 4096);
      return this;
    }

    /** Sets the units in each direction. Default: 64. */
    public Builder hiddenUnits(int units) {
      hidden = Settings.between("the number of hidden units", units, 1, 4096);
      return this;
    }

    /** Sets how many words of a text are read. Default: 256. */
    public Builder maxWords(int count) {
      maxWords = Settings.between("the number of words", count, 1, BiLstmModel.MAX_WORDS);
      return this;
    }

    /** Sets the most passes over the data. Default: 20, or enough for 200 steps on a small file. */
    public Builder epochs(int epochs) {
      settings.epochs(epochs);
      return this;
    }

    /** Default: 16. */
    public Builder batchSize(int size) {
      settings.batchSize(size);
      return this;
    }

    /** Sets Adam's step size. Default: 0.003. */
    public Builder learningRate(double rate) {
      settings.learningRate(rate);
      return this;
    }

    /** Sets the dropout on the pooled state; the word vectors get half of it. Default: 0.5. */
    public Builder dropout(double rate) {
      settings.dropout(rate);
      return this;
    }

    /** Default: {@link LabelWeights#soft}. */
    public Builder labelWeights(LabelWeights labelWeights) {
      settings.labelWeights = labelWeights;
      return this;
    }

    /** Default: 0. */
    public Builder seed(long seed) {
      settings.seed = seed;
      return this;
    }

    /** Reports how far training has come. Throwing from it stops the training. */
    public Builder progress(Progress progress) {
      settings.progress = progress;
      return this;
    }

    /** Makes the trainer, which can train any number of models. */
    public BiLstmTrainer build() {
      return new BiLstmTrainer(this);
    }
  }
}
