package io.github.stancekit.evidence;

import io.github.stancekit.Encoder;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.StanceModel;
import io.github.stancekit.evidence.internal.article.OpenNlpSentences;
import io.github.stancekit.evidence.internal.reading.Pooling;
import io.github.stancekit.internal.reader.Ranker;
import io.github.stancekit.internal.shipped.LazyEncoder;
import io.github.stancekit.internal.shipped.ShippedModel;
import io.github.stancekit.internal.trained.ModelCard;
import io.github.stancekit.modelfile.ModelLoader;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;
import io.github.stancekit.serving.Serving;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link PassageModel} is made of, and how that is stored.
 *
 * @param encoder null for the default one
 * @param fitted whether the pooling also moves the verdict, and does not only rank the evidence
 * @param passages 0 to leave their number to the reader
 * @param sentences null for the built-in rules
 */
record PassageSettings(
    StanceModel model,
    LabelScheme scheme,
    @Nullable Encoder encoder,
    boolean wordsOnly,
    Pooling pooling,
    boolean fitted,
    int passages,
    boolean narrows,
    @Nullable OpenNlpSentences sentences) {
  private static final String KIND = "with-evidence";
  private static final String SENTENCES = "sentences.bin";

  PassageSettings with(Pooling own) {
    return new PassageSettings(
        model, scheme, encoder, wordsOnly, own, true, passages, narrows, sentences);
  }

  Ranker ranker(Serving serving, Owned owned) {
    if (wordsOnly) {
      return Ranker.BY_WORDS;
    }
    if (encoder != null) {
      return Ranker.byMeaning(encoder);
    }
    return model instanceof ShippedModel shipped
        ? shipped.ranker()
        : Ranker.byMeaning(owned.add(new LazyEncoder(serving)));
  }

  void write(ModelWriter out) {
    out.kind(KIND, ModelCard.ARTIFACT)
        .setting("words_only", wordsOnly)
        .setting("fitted", fitted)
        .setting("passages", passages)
        .setting("narrows", narrows);
    pooling.write(out);
    if (sentences != null) {
      out.bytes(SENTENCES, sentences.bytes());
    }
    if (encoder != null) {
      encoder.writeTo(out.part("encoder"));
    }
    out.part("base").model(model);
  }

  /** Opens a saved passage model. Only {@link java.util.ServiceLoader} calls it. */
  public static final class Loader implements ModelLoader {
    @Override
    public String kind() {
      return KIND;
    }

    @Override
    public StanceModel load(ModelReader in) {
      return Owned.closingOnFailure(
          owned -> {
            PassageSettings settings =
                new PassageSettings(
                    owned.add(in.part("base").model()),
                    in.scheme(),
                    in.has("encoder") ? owned.add(in.part("encoder").encoder()) : null,
                    Boolean.parseBoolean(in.setting("words_only")),
                    Pooling.read(in),
                    Boolean.parseBoolean(in.setting("fitted")),
                    Integer.parseInt(in.setting("passages")),
                    Boolean.parseBoolean(in.setting("narrows")),
                    in.has(SENTENCES)
                        ? new OpenNlpSentences(in.bytes(SENTENCES), SENTENCES)
                        : null);
            Serving serving = in.context(Serving.class).orElse(Serving.defaults());
            return new PassageModel(settings, settings.ranker(serving, owned), owned);
          });
    }
  }
}
