package io.github.stancekit.evidence;

import io.github.stancekit.Dataset;
import io.github.stancekit.Encoder;
import io.github.stancekit.LabelWeights;
import io.github.stancekit.Progress;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Trainer;
import io.github.stancekit.internal.options.Settings;
import io.github.stancekit.transformer.SentenceEncoder;
import java.nio.file.Path;

/**
 * Trains the joint model of stance and evidence (Conforti et al., 2020, appendix B).
 *
 * <p>By default it reads each article's six most relevant sentences, or twelve if the data has gold
 * evidence, through the default sentence encoder. The default stance model also reads a digest of
 * each related article, and the two answers are blended by weights that are fitted on up to 500
 * held-out rows.
 *
 * <p>Each candidate passage gets a target-aware vector h. Its evidence score is α = sigmoid(v·h),
 * the article is e = Σ α·h, and the stance is a softmax on e. The network departs from the paper
 * where that helps on small data or new subjects:
 *
 * <ul>
 *   <li>Over an encoder, h also reads word overlap, position, and cues of denial, hearsay and
 *       direction. The sentence vectors themselves are kept only if they lower the held-out loss.
 *   <li>Held-out rows are whole stories, which share no article or claim with the training rows
 *       where the data allows. Up to 5,000 examples, five networks that each hold out a fifth are
 *       averaged.
 *   <li>The threshold on α is chosen on held-out rows. A class weighs as the inverse square root of
 *       its share, unless label weights are given.
 *   <li>One dense layer serves all positions, the BiLSTM is max-pooled, and the optimizer is Adam.
 * </ul>
 *
 * <p>With fewer than 100 held-out rows, the network's and the reader's answers are multiplied with
 * fixed powers. A reader that is not built on the default model reads the three best sentences, and
 * its answers are inputs of the network. The same holds with the lead or your own candidates and
 * with {@link Supervision#GOLD_EVIDENCE}, where the reader is {@code
 * MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli} for up to 1,200 examples, and none for more.
 */
public final class EvidenceTrainer implements Trainer {
  private final EvidenceSettings options;

  private EvidenceTrainer(EvidenceSettings options) {
    this.options = options;
  }

  /** Starts a trainer with the default sentence encoder and reader. */
  public static Builder builder() {
    return new Builder();
  }

  @Override
  public StanceModel train(Dataset data) {
    return new EvidenceRun(options).run(data);
  }

  /** Options of an {@link EvidenceTrainer}. */
  public static final class Builder {
    private final EvidenceSettings options = new EvidenceSettings();

    private Builder() {}

    /** Reads sentences with this encoder, which the caller closes after the models that use it. */
    public Builder encoder(Encoder encoder) {
      options.encoder = owned -> encoder;
      return this;
    }

    /** Reads sentences with the sentence-transformer in this folder or of this Hub name. */
    public Builder base(String name) {
      options.encoder = owned -> owned.add(SentenceEncoder.load(name));
      return this;
    }

    /** Reads sentences with a BiLSTM trained from scratch, which loads no native code. */
    public Builder biLstm() {
      options.encoder = owned -> null;
      return this;
    }

    /** Reads sentences with a BiLSTM over fixed GloVe or word2vec vectors, as in the paper. */
    public Builder biLstm(Path vectors) {
      options.vectors = vectors;
      return biLstm();
    }

    /**
     * Reads with this model in place of the default one. One that is built on the default reads
     * digests; of any other, the answers on the best sentences become inputs of the network. The
     * caller closes it. A BiLSTM uses no reader.
     */
    public Builder reader(StanceModel reader) {
      options.reader = reader;
      return this;
    }

    /**
     * First trains the default reader further, on the digests of up to this many articles. That
     * needs PyTorch, and takes about a CPU second for each. By default it is not adapted.
     */
    public Builder adaptReader(int articles) {
      options.adaptingArticles =
          Settings.between("the number of articles", articles, 10, 1_000_000);
      return this;
    }

    /**
     * Trains the paper's model alone, with no reader, which makes training and prediction about ten
     * times faster.
     */
    public Builder withoutReader() {
      options.reader = null;
      options.choosesReader = false;
      return this;
    }

    /**
     * Default: the 6 {@linkplain Candidates#mostRelevant most relevant}, or 12 with gold evidence.
     */
    public Builder candidates(Candidates candidates) {
      options.candidates = candidates;
      return this;
    }

    /** Default: {@link Supervision#JOINT}. */
    public Builder supervision(Supervision supervision) {
      options.supervision = supervision;
      return this;
    }

    /** Replaces the default, in which a class weighs as the inverse square root of its share. */
    public Builder labelWeights(LabelWeights weights) {
      options.labelWeights = weights;
      options.weighsLabels = true;
      return this;
    }

    /**
     * Sets the hidden units of the dense layer, or of each direction of the BiLSTM; 64 by default.
     */
    public Builder hiddenUnits(int count) {
      options.width = Settings.between("the number of hidden units", count, 1, 2048);
      return this;
    }

    /** Sets the most passes over the data; 40 by default, with early stopping. */
    public Builder epochs(int count) {
      options.epochs(count);
      return this;
    }

    /** Default: 32. */
    public Builder batchSize(int size) {
      options.batchSize(size);
      return this;
    }

    /** Sets Adam's step size. Default: 0.002. */
    public Builder learningRate(double rate) {
      options.learningRate(rate);
      return this;
    }

    /** Default: 0. */
    public Builder seed(long seed) {
      options.seed = seed;
      return this;
    }

    /** Reports how far training has come. Throwing from it stops the training. */
    public Builder progress(Progress progress) {
      options.progress = progress;
      return this;
    }

    /** Makes the trainer. Later changes to this builder do not affect it. */
    public EvidenceTrainer build() {
      return new EvidenceTrainer(options.copy());
    }
  }
}
