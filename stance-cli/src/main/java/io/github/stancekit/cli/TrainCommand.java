package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Encoder;
import io.github.stancekit.LabelWeights;
import io.github.stancekit.Progress;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Trainer;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.encoder.EncoderTrainer;
import io.github.stancekit.evidence.PassageModel;
import io.github.stancekit.linear.SvmTrainer;
import io.github.stancekit.serving.Serving;
import io.github.stancekit.transformer.SentenceEncoder;
import io.github.stancekit.zeroshot.ZeroShot;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "train",
    description = "Trains a model on labelled rows.",
    footer = {
      "",
      "Examples:",
      "  stance train labelled.csv --topic vaccines --encoder logistic --out mine.stance",
      "  stance train labelled.csv --encoder transformer --base default --out mine.stance"
    },
    sortOptions = false)
final class TrainCommand implements Runnable {
  private static final double DEFAULT_CALIBRATION_SHARE = 0.2;
  private static final double SPLIT_SLACK = 1.1;
  private static final String NGRAM_FLAGS =
      "--ngrams --remove-stopwords --convert-digits --no-stems --no-tf-idf --cost ";
  private static final String NEURAL_FLAGS = "--epochs --learning-rate --batch-size ";

  /** Each encoder, with the flags that it reads and some other encoder does not. */
  enum Kind {
    LOGISTIC(NGRAM_FLAGS + "--penalty"),
    SVM(NGRAM_FLAGS + "--kernel --gamma"),
    BILSTM(NEURAL_FLAGS + "--vectors --learn-vectors --hidden-units --max-words"),
    TRANSFORMER(NEURAL_FLAGS + "--base --device"),
    EVIDENCE(NEURAL_FLAGS + "--base --vectors --hidden-units"),
    SENTENCE("--base --cost --device"),
    POOLING("");

    private final String flags;

    Kind(String flags) {
      this.flags = " " + flags + " ";
    }

    boolean reads(OptionSpec option) {
      return flags.contains(" " + option.longestName() + " ");
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "Labelled rows. " + InputOptions.FILE)
  private Path file;

  @Option(
      names = "--encoder",
      paramLabel = "NAME",
      description = "One of ${COMPLETION-CANDIDATES}. Default: logistic.")
  private Kind kind = Kind.LOGISTIC;

  @Mixin private ModelOutput out;
  @Mixin private QueryOptions queries;
  @Mixin private LabelOptions labels;

  @Option(
      names = "--calibrate",
      paramLabel = "SHARE",
      description =
          "Hold out this share of the rows to calibrate on. Default: 0.2 with --error-rate, else none.")
  private @Nullable Double calibrationShare;

  @Mixin private CalibrationOptions calibration;
  @Mixin private TrainingOptions common;
  @Mixin private DeviceOption device;
  @Mixin private LinearOptions linear;
  @Mixin private BiLstmOptions bilstm;
  @Mixin private TransformerOptions transformer;
  @Mixin private EvidenceTrainOptions evidence;

  @Override
  public void run() {
    warnOfUnusedFlags();
    out.requireWritable();
    Dataset data = reader().read(file);
    try (Encoder encoder = kind == Kind.SENTENCE ? sentenceEncoder() : null;
        StanceModel model = train(calibrated(trainer(encoder)), data)) {
      Console.println("Trained " + kind + " on " + data);
      out.save(model);
    }
  }

  private StanceModel train(Trainer trainer, Dataset data) {
    try {
      return trainer.train(data);
    } catch (BadInputException e) {
      throw new BadInputException("cannot train on " + file + ": " + e.getMessage(), e);
    }
  }

  private DatasetReader reader() {
    DatasetReader.Builder reader = labels.apply(queries.reader()).defaultSplit("train");
    if (kind == Kind.SVM && linear.hasKernel()) {
      // Rows held out do not count. The split rounds, so the trainer has the last word on those.
      double rows =
          calibrates()
              ? SPLIT_SLACK * SvmTrainer.MAX_KERNEL_ROWS / (1 - heldOutShare())
              : SvmTrainer.MAX_KERNEL_ROWS;
      reader.maxRows(
          Math.max(SvmTrainer.MAX_KERNEL_ROWS, (long) rows),
          "a kernel SVM takes at most "
              + SvmTrainer.MAX_KERNEL_ROWS
              + ", so use the linear kernel");
    }
    return reader.build();
  }

  private Encoder sentenceEncoder() {
    Serving serving = Serving.builder().device(device.get()).progress(Console.progress()).build();
    return common.base == null
        ? SentenceEncoder.load(serving)
        : SentenceEncoder.load(common.base, serving);
  }

  private Trainer trainer(@Nullable Encoder encoder) {
    LabelWeights weights = common.labelWeights().orElse(LabelWeights.soft());
    Progress progress = Console.progress();
    return switch (kind) {
      case LOGISTIC -> linear.logistic(weights, progress);
      case SVM -> linear.svm(weights, common.seed, progress);
      case BILSTM -> bilstm.trainer(common, weights, progress);
      case TRANSFORMER -> transformer.trainer(common, device.get());
      case EVIDENCE -> evidence.trainer(common, progress);
      case POOLING -> data -> PassageModel.of(ZeroShot.load()).fittedTo(data);
      case SENTENCE -> {
        EncoderTrainer.Builder builder =
            EncoderTrainer.builder(Objects.requireNonNull(encoder))
                .labelWeights(weights)
                .progress(progress);
        Optional.ofNullable(linear.cost).ifPresent(builder::cost);
        yield builder.build();
      }
    };
  }

  private boolean calibrates() {
    return calibrationShare != null || calibration.errorRate != null;
  }

  private double heldOutShare() {
    return Objects.requireNonNullElse(calibrationShare, DEFAULT_CALIBRATION_SHARE);
  }

  private Trainer calibrated(Trainer trainer) {
    return !calibrates()
        ? trainer
        : calibration.calibrator().after(trainer, heldOutShare(), common.seed);
  }

  private void warnOfUnusedFlags() {
    for (OptionSpec option : spec.commandLine().getParseResult().matchedOptionsSet()) {
      List<Kind> readers =
          Arrays.stream(Kind.values())
              .filter(other -> other.reads(option) || inMixin(other, option))
              .toList();
      if (!readers.isEmpty() && !readers.contains(kind)) {
        Console.warn(option.longestName() + " has no effect with --encoder " + kind);
      }
    }
  }

  private boolean inMixin(Kind other, OptionSpec option) {
    CommandSpec mixin = spec.mixins().get(other.toString());
    return mixin != null && mixin.options().contains(option);
  }
}
