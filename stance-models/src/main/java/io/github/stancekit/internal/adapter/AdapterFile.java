package io.github.stancekit.internal.adapter;

import io.github.stancekit.BadInputException;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.internal.architecture.Transformer;
import io.github.stancekit.internal.checkpoint.Adapter;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.network.TargetInput;
import io.github.stancekit.internal.trained.ModelCard;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;
import io.github.stancekit.serving.Serving;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * All that is stored of a model that is an adapter: everything but its base's files.
 *
 * @param checks which inputs are answered by rule or warned of
 */
public record AdapterFile(
    ModelCard card,
    Base base,
    Adapter adapter,
    TargetInput input,
    int maxTokens,
    Readout readout,
    InputChecks checks,
    ReplyReading replies) {
  static final String KIND = "adapter";

  /**
   * The checkpoint that an adapter was trained on.
   *
   * @param name a Hub name with its commit, or a folder's absolute path
   * @param sha256 the hash of its weights
   */
  public record Base(String name, String sha256, boolean meanPooling) {
    public static Base of(Checkpoint checkpoint, boolean meanPooling) {
      Path folder = Path.of(checkpoint.name());
      return new Base(
          Files.isDirectory(folder)
              ? folder.toAbsolutePath().normalize().toString()
              : checkpoint.name(),
          checkpoint.weightsHash(),
          meanPooling);
    }

    /** Opens the checkpoint, refusing one whose weights are not those that were trained on. */
    public Checkpoint open(Serving serving) {
      if (Path.of(name).isAbsolute() && !Files.isDirectory(Path.of(name))) {
        throw new BadInputException(
            "the adapter's base, the folder " + name + ", is missing; put it back there");
      }
      Checkpoint checkpoint =
          Checkpoint.open(name, Serving.builder().progress(serving.progress()).build());
      if (!checkpoint.weightsHash().equals(sha256)) {
        throw new BadInputException(
            "the adapter was trained on another base than the one now at "
                + name
                + " (the weights' SHA-256 should be "
                + sha256
                + "); put that base back, or train again");
      }
      return checkpoint;
    }
  }

  /** Opens the base with the adapter merged in. */
  Checkpoint merged(Serving serving) {
    MemoryCheck.require(base.name, serving.precision());
    Checkpoint checkpoint = base.open(serving);
    return checkpoint.with(
        adapter, checkpoint.config().with(Transformer.MEAN_POOLING, base.meanPooling));
  }

  /** Returns the same model answering in other labels, with a bias toward no stance. */
  public AdapterFile answering(LabelScheme scheme, double noStanceBias) {
    return new AdapterFile(
        new ModelCard(scheme, card.fixedTarget(), card.provenance()),
        base,
        adapter,
        input,
        maxTokens,
        readout.withNoStanceBias(card.scheme(), noStanceBias).to(card.scheme(), scheme),
        checks,
        replies);
  }

  void writeTo(ModelWriter out) {
    out.kind(KIND, ModelCard.ARTIFACT)
        .setting("base", base.name)
        .setting("base_sha256", base.sha256)
        .setting("mean_pooling", base.meanPooling)
        .setting("max_tokens", maxTokens)
        .setting("topic_input", input.topic())
        .setting("statement_input", input.statement())
        .setting("reply_input", input.reply())
        .setting("checks", checks.name())
        .setting("replies", replies.name());
    readout.writeTo(out);
    adapter.writeTo(out);
  }

  static AdapterFile read(ModelReader in) {
    int maxTokens = Integer.parseInt(in.setting("max_tokens"));
    if (maxTokens < 8) {
      throw in.corrupt("its length limit is impossible");
    }
    return new AdapterFile(
        ModelCard.read(in),
        new Base(
            in.setting("base"),
            in.setting("base_sha256"),
            Boolean.parseBoolean(in.setting("mean_pooling"))),
        Adapter.read(in),
        new TargetInput(
            in.setting("topic_input"), in.setting("statement_input"), in.setting("reply_input")),
        maxTokens,
        Readout.read(in),
        InputChecks.valueOf(in.setting("checks")),
        in.has("replies") ? ReplyReading.valueOf(in.setting("replies")) : ReplyReading.WITH_PARENT);
  }

  /** Reads a model file, refusing one of another kind. */
  public static AdapterFile read(Path file) {
    return ModelReader.read(
        file,
        in -> {
          if (!in.has("base_sha256")) {
            throw new BadInputException(
                file + " is not an adapter, so training cannot go on from it; name another base");
          }
          return read(in);
        });
  }
}
