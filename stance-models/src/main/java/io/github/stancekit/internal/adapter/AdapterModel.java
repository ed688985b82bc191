package io.github.stancekit.internal.adapter;

import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.architecture.Output;
import io.github.stancekit.internal.network.Network;
import io.github.stancekit.internal.reader.TokenLimit;
import io.github.stancekit.internal.reader.WholeTextModel;
import io.github.stancekit.internal.trained.TrainedModel;
import io.github.stancekit.modelfile.ModelLoader;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;
import io.github.stancekit.serving.Serving;
import java.util.List;

/** A pretrained transformer with an adapter merged in. */
public sealed class AdapterModel extends TrainedModel implements TokenLimit permits GeneralModel {
  final AdapterFile file;
  private final Network network;

  AdapterModel(AdapterFile file, Serving serving) {
    super(file.card());
    this.file = file;
    network = Network.open(file.merged(serving), Output.LOGITS, serving, file.maxTokens());
  }

  public static StanceModel open(AdapterFile file, Serving serving) {
    return WholeTextModel.of(
        file.checks() == InputChecks.NONE
            ? new AdapterModel(file, serving)
            : new GeneralModel(file, serving));
  }

  @Override
  protected List<Prediction> answer(List<Query> queries) {
    return answer(queries, scheme(), file.readout());
  }

  final List<Prediction> answer(List<Query> queries, LabelScheme scheme, Readout readout) {
    return file.replies().answer(queries, asked -> read(asked, scheme, readout));
  }

  /** Reads each query once, as it is. */
  List<Prediction> read(List<Query> queries, LabelScheme scheme, Readout readout) {
    return network
        .run(
            tokenizer ->
                queries.stream().map(query -> file.input().encode(query, tokenizer)).toList())
        .stream()
        .map(
            result ->
                Prediction.of(readout.read(scheme, result.logits(readout.labels().size())))
                    .withTruncated(result.truncated))
        .toList();
  }

  @Override
  public boolean fits(Query query) {
    return network.fits(query, tokenizer -> List.of(file.input().encode(query, tokenizer)));
  }

  @Override
  public void writeTo(ModelWriter out) {
    file.writeTo(out);
  }

  @Override
  public void close() {
    network.close();
  }

  /** Opens a saved adapter. */
  public static final class Loader implements ModelLoader {
    @Override
    public String kind() {
      return AdapterFile.KIND;
    }

    @Override
    public StanceModel load(ModelReader in) {
      return open(AdapterFile.read(in), in.context(Serving.class).orElse(Serving.defaults()));
    }
  }
}
