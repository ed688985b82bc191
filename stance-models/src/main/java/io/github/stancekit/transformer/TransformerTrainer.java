package io.github.stancekit.transformer;

import io.github.stancekit.Dataset;
import io.github.stancekit.LabelWeights;
import io.github.stancekit.Progress;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Trainer;
import io.github.stancekit.internal.options.Settings;
import io.github.stancekit.serving.Device;
import java.nio.file.Path;
import java.util.List;

/**
 * Fine-tunes a pretrained transformer (Luo et al., 2020, section 4). Training needs DJL's PyTorch
 * engine on the class path; the model that it makes does not.
 */
public final class TransformerTrainer implements Trainer {
  private final TransformerSettings options;

  private TransformerTrainer(TransformerSettings options) {
    this.options = options;
  }

  /** Starts a trainer that fine-tunes all of all-MiniLM-L6-v2. */
  public static Builder builder() {
    return new Builder();
  }

  @Override
  public StanceModel train(Dataset data) {
    return new TransformerRun(options).run(data);
  }

  /** Options of a {@link TransformerTrainer}. */
  public static final class Builder {
    private final TransformerSettings options = new TransformerSettings();

    private Builder() {}

    /**
     * Names a folder or a Hub model to start from. Default: all-MiniLM-L6-v2. With {@code default},
     * another shipped model or the file of a trained adapter, training goes on from that adapter,
     * which takes few labels and gives a small file. Under 1,000 rows, the result is blended with
     * that adapter by two-fold cross-validation, which the model's provenance reports as {@code
     * cross_validation}.
     */
    public Builder base(String model) {
      options.base = model;
      return this;
    }

    /**
     * Trains only a low-rank adapter (Hu et al., 2022) of this rank, and the head. The model's file
     * then takes a few megabytes, and names its base, which must be there when it loads.
     */
    public Builder adapter(int rank) {
      options.adapterRank = Settings.between("the adapter's rank", rank, 1, 256);
      return this;
    }

    /**
     * Multiplies in 16 bits while training. That is much faster on a processor with bfloat16
     * instructions, and much slower on one without. Default: false.
     */
    public Builder bfloat16(boolean use) {
      options.bfloat16 = use;
      return this;
    }

    /**
     * Sets the most passes over the data. Default: 4, or up to 20 for a small data set; 2 to 6 when
     * going on from an adapter.
     */
    public Builder epochs(int count) {
      options.epochs(count);
      return this;
    }

    /**
     * Sets the peak learning rate. Default: 1e-4 for a model as narrow as MiniLM, else 3e-5; 5e-4
     * for a new adapter, and 3e-4 when going on from one.
     */
    public Builder learningRate(double rate) {
      options.learningRate(rate);
      return this;
    }

    /** Default: 16. */
    public Builder batchSize(int size) {
      options.batchSize(size);
      return this;
    }

    /**
     * Sets the share of the steps over which the rate rises, before it falls to 0. Default: 0.1.
     */
    public Builder warmup(double share) {
      options.warmup = Settings.share("the warm-up", share);
      return this;
    }

    /** Default: 0.01. */
    public Builder weightDecay(double decay) {
      options.weightDecay = Settings.share("the weight decay", decay);
      return this;
    }

    /** Sets the largest global norm of a gradient. Default: 1. */
    public Builder clipNorm(double norm) {
      options.clipNorm = Settings.positive("the clipping norm", norm);
      return this;
    }

    /** Default: 0.1. */
    public Builder dropout(double share) {
      options.dropout(share);
      return this;
    }

    /** Leaves the embeddings and this many of the lowest layers as they are, which is faster. */
    public Builder frozenLayers(int count) {
      options.frozenLayers = count;
      return this;
    }

    /** Sets the tokens read of a text and its target. Default: 256. */
    public Builder maxTokens(int count) {
      options.maxTokens = Settings.between("the number of tokens", count, 16, 8192);
      return this;
    }

    /**
     * Holds a share of the rows out, keeps the epoch that does best on them, and stops after {@code
     * patience} epochs without a gain. A share of 0, or one of under 30 rows, trains on all rows to
     * the end. Default: 0.
     */
    public Builder earlyStopping(double share, int patience) {
      options.validationShare = Settings.share("the validation share", share);
      options.patience = Settings.between("the patience", patience, 1, 10_000);
      return this;
    }

    /** Default: 0. */
    public Builder seed(long seed) {
      options.seed = seed;
      return this;
    }

    /** Chooses soft or hard labels, and class weights. Default: soft. */
    public Builder labelWeights(LabelWeights weights) {
      options.labelWeights = weights;
      return this;
    }

    /**
     * Gives the target as a second input. Default: if targets vary, or the base is an entailment
     * model.
     */
    public Builder targetAsInput(boolean read) {
      options.targetAsInput = read;
      return this;
    }

    /**
     * Classifies the mean of the tokens, not the first. Default: unless the base is an entailment
     * model.
     */
    public Builder meanPooling(boolean mean) {
      options.meanPooling = mean;
      return this;
    }

    /** First trains as a masked language model on these texts. */
    public Builder unlabelledTexts(List<String> texts, int epochs) {
      options.unlabelled = List.copyOf(texts);
      options.maskedEpochs = Settings.between("the number of epochs", epochs, 1, 10_000);
      return this;
    }

    /** Sets where the model trains and then runs. Default: {@link Device#AUTO}. */
    public Builder device(Device device) {
      options.device = device;
      return this;
    }

    /** Sets the processor threads that train and then run the model. Default: one for each core. */
    public Builder threads(int count) {
      options.threads = Settings.between("the number of threads", count, 1, 1024);
      return this;
    }

    /**
     * Saves the state in this folder after each epoch and every five minutes. A later run with the
     * same data and settings goes on from there, and one that finishes deletes its state.
     */
    public Builder checkpoints(Path folder) {
      options.checkpoints = folder;
      return this;
    }

    /** Reports how far training has come. Throwing from it stops the training. */
    public Builder progress(Progress progress) {
      options.progress = progress;
      return this;
    }

    /** Makes the trainer. Later changes to this builder do not affect it. */
    public TransformerTrainer build() {
      return new TransformerTrainer(options.copy());
    }
  }
}
