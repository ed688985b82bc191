package io.github.stancekit.internal.network;

import io.github.stancekit.Distribution;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.architecture.Output;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.checkpoint.Tokenizer;
import io.github.stancekit.internal.checkpoint.Tokens;
import io.github.stancekit.internal.reader.TokenLimit;
import io.github.stancekit.internal.reader.WholeTextModel;
import io.github.stancekit.internal.trained.ModelCard;
import io.github.stancekit.internal.trained.TrainedModel;
import io.github.stancekit.modelfile.ModelLoader;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;
import io.github.stancekit.serving.Serving;
import java.util.List;

/** A transformer whose outputs are stance labels: one fine-tuned here, or someone's on the Hub. */
public final class Classifier extends TrainedModel implements TokenLimit {
  private static final String KIND = "transformer";
  private static final String TARGET_FIRST = "target_first";

  private final Network network;
  private final TargetInput input;
  private final boolean targetFirst;
  private final int maxTokens;

  /** Takes the checkpoint over. */
  public Classifier(
      Checkpoint checkpoint, ModelCard card, TargetInput input, int maxTokens, Serving serving) {
    this(checkpoint, card, input, false, maxTokens, serving);
  }

  /** With {@code targetFirst}, the target comes before the text. */
  public Classifier(
      Checkpoint checkpoint,
      ModelCard card,
      TargetInput input,
      boolean targetFirst,
      int maxTokens,
      Serving serving) {
    super(card);
    this.targetFirst = targetFirst;
    this.input = input;
    this.maxTokens = maxTokens;
    network = Network.open(checkpoint, Output.LOGITS, serving, maxTokens);
  }

  @Override
  protected List<Prediction> answer(List<Query> queries) {
    return network
        .run(tokenizer -> queries.stream().map(query -> encode(query, tokenizer)).toList())
        .stream()
        .map(
            result ->
                Prediction.of(Distribution.softmax(scheme(), result.logits(scheme().size())))
                    .withTruncated(result.truncated))
        .toList();
  }

  @Override
  public boolean fits(Query query) {
    return network.fits(query, tokenizer -> List.of(encode(query, tokenizer)));
  }

  private Tokens encode(Query query, Tokenizer tokenizer) {
    return targetFirst ? input.encodeTargetFirst(query, tokenizer) : input.encode(query, tokenizer);
  }

  @Override
  public void writeTo(ModelWriter out) {
    if (targetFirst) {
      out.setting(TARGET_FIRST, true);
    }
    network.writeTo(
        out.kind(KIND, ModelCard.ARTIFACT)
            .setting("max_tokens", maxTokens)
            .setting("topic_input", input.topic())
            .setting("statement_input", input.statement())
            .setting("reply_input", input.reply()));
  }

  @Override
  public void close() {
    network.close();
  }

  /** Opens a saved classifier. */
  public static final class Loader implements ModelLoader {
    @Override
    public String kind() {
      return KIND;
    }

    @Override
    public StanceModel load(ModelReader in) {
      Serving serving = in.context(Serving.class).orElse(Serving.defaults());
      int maxTokens = Integer.parseInt(in.setting("max_tokens"));
      if (maxTokens < 8) {
        throw in.corrupt("its length limit is impossible");
      }
      TargetInput input =
          new TargetInput(
              in.setting("topic_input"),
              in.setting("statement_input"),
              in.has("reply_input") ? in.setting("reply_input") : "");
      ModelCard card = ModelCard.read(in);
      return WholeTextModel.of(
          new Classifier(
              Checkpoint.read(in, serving), card, input, in.has(TARGET_FIRST), maxTokens, serving));
    }
  }
}
