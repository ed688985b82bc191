package io.github.stancekit.bilstm;

import io.github.stancekit.Distribution;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.neural.Embeddings;
import io.github.stancekit.internal.neural.GloveWords;
import io.github.stancekit.internal.reader.TokenLimit;
import io.github.stancekit.internal.reader.WholeTextModel;
import io.github.stancekit.internal.trained.ModelCard;
import io.github.stancekit.internal.trained.TrainedModel;
import io.github.stancekit.modelfile.ModelLoader;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A trained {@link BiLstmNetwork}, with the way that it reads a query. */
final class BiLstmModel extends TrainedModel implements TokenLimit {
  static final String KIND = "bilstm";
  static final int MAX_WORDS = 10_000;

  private final BiLstmNetwork network;
  private final int maxWords;

  BiLstmModel(ModelCard card, BiLstmNetwork network, int maxWords) {
    super(card);
    this.network = network;
    this.maxWords = maxWords;
  }

  /** Returns the target, unless it is fixed, then a separator, then the start of the text. */
  int[] words(Query query) {
    return words(query, GloveWords.of(query.document().fullText(), maxWords));
  }

  private int[] words(Query query, List<String> text) {
    List<String> target =
        fixedTarget().isPresent() ? List.of() : GloveWords.of(query.target().text(), MAX_WORDS);
    return Stream.of(
            network.embeddings().ids(target),
            new int[] {Embeddings.SEPARATOR},
            network.embeddings().ids(text))
        .flatMapToInt(Arrays::stream)
        .toArray();
  }

  @Override
  protected List<Prediction> answer(List<Query> queries) {
    return queries.stream().map(this::answerOne).toList();
  }

  @Override
  public boolean fits(Query query) {
    return GloveWords.of(query.document().fullText(), maxWords + 1).size() <= maxWords;
  }

  private Prediction answerOne(Query query) {
    List<String> text = GloveWords.of(query.document().fullText(), maxWords + 1);
    int[] words = words(query, text.subList(0, Math.min(maxWords, text.size())));
    return Prediction.of(Distribution.softmax(scheme(), network.logits(words)))
        .withTruncated(text.size() > maxWords);
  }

  @Override
  public void writeTo(ModelWriter out) {
    network.write(out.kind(KIND, ModelCard.ARTIFACT).setting("max_words", maxWords));
  }

  /** Opens the saved form. */
  public static final class Loader implements ModelLoader {
    @Override
    public String kind() {
      return KIND;
    }

    @Override
    public StanceModel load(ModelReader in) {
      int maxWords = Integer.parseInt(in.setting("max_words"));
      if (maxWords < 1 || maxWords > MAX_WORDS) {
        throw in.corrupt("its word limit is " + maxWords);
      }
      return WholeTextModel.of(
          new BiLstmModel(
              ModelCard.read(in), BiLstmNetwork.read(in, in.scheme().size()), maxWords));
    }
  }
}
