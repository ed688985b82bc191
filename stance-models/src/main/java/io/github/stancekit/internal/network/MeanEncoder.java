package io.github.stancekit.internal.network;

import io.github.stancekit.Encoder;
import io.github.stancekit.internal.architecture.Output;
import io.github.stancekit.internal.architecture.Transformer;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.checkpoint.Tokenizer;
import io.github.stancekit.internal.checkpoint.Tokens;
import io.github.stancekit.internal.trained.ModelCard;
import io.github.stancekit.modelfile.EncoderLoader;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;
import io.github.stancekit.serving.Serving;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** A frozen sentence-transformer: the mean of its token vectors, scaled to length one. */
public final class MeanEncoder implements Encoder {
  private static final String KIND = "sentence-transformer";

  /** The length that the common sentence-transformers are served at. */
  private static final int MAX_TOKENS = 256;

  private final Network network;

  public MeanEncoder(Checkpoint checkpoint, Serving serving) {
    network = Network.open(checkpoint, Output.MEAN, serving, MAX_TOKENS);
  }

  @Override
  public int dimension() {
    return Transformer.width(network.checkpoint().config());
  }

  /** Encodes each text. One of over 256 tokens is read in pieces, whose vectors are averaged. */
  @Override
  public List<float[]> encode(List<String> texts) {
    List<Integer> owners = new ArrayList<>();
    List<Tokens> pieces = new ArrayList<>();
    List<Network.Result> results =
        network.run(
            tokenizer -> {
              for (int i = 0; i < texts.size(); i++) {
                split(texts.get(i), tokenizer, pieces);
                owners.addAll(Collections.nCopies(pieces.size() - owners.size(), i));
              }
              return pieces;
            });
    float[][] vectors = new float[texts.size()][dimension()];
    for (int piece = 0; piece < results.size(); piece++) {
      float[] sum = vectors[owners.get(piece)];
      for (int i = 0; i < sum.length; i++) {
        sum[i] += pieces.get(piece).length() * results.get(piece).values[i];
      }
    }
    return Arrays.stream(vectors).map(MeanEncoder::normalized).toList();
  }

  private static void split(String text, Tokenizer tokenizer, List<Tokens> pieces) {
    Tokens whole = tokenizer.encode(text);
    if (!whole.truncated || text.length() < 2) {
      pieces.add(whole);
      return;
    }
    int space = text.lastIndexOf(' ', text.length() / 2);
    int middle = space > text.length() / 4 ? space : text.length() / 2;
    split(text.substring(0, middle), tokenizer, pieces);
    split(text.substring(middle), tokenizer, pieces);
  }

  private static float[] normalized(float[] vector) {
    double squares = 1e-24;
    for (float value : vector) {
      squares += value * value;
    }
    float length = (float) Math.sqrt(squares);
    for (int i = 0; i < vector.length; i++) {
      vector[i] /= length;
    }
    return vector;
  }

  /** Stores a Hub model by its name and commit, and a folder's files whole. */
  @Override
  public void writeTo(ModelWriter out) {
    network.writeTo(out.kind(KIND, ModelCard.ARTIFACT));
  }

  @Override
  public void close() {
    network.close();
  }

  /** Opens a saved sentence encoder. Only {@link java.util.ServiceLoader} calls it. */
  public static final class Loader implements EncoderLoader {
    @Override
    public String kind() {
      return KIND;
    }

    @Override
    public Encoder load(ModelReader in) {
      Serving serving = in.context(Serving.class).orElse(Serving.defaults());
      return new MeanEncoder(Checkpoint.read(in, serving), serving);
    }
  }
}
