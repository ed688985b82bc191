package io.github.stancekit.bilstm;

import io.github.stancekit.internal.neural.BiLstm;
import io.github.stancekit.internal.neural.Dense;
import io.github.stancekit.internal.neural.Embeddings;
import io.github.stancekit.internal.neural.Parameter;
import io.github.stancekit.internal.neural.Vectors;
import io.github.stancekit.internal.training.Softmax;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Word vectors, a BiLSTM with max pooling, and a softmax layer. */
record BiLstmNetwork(Embeddings embeddings, BiLstm lstm, Dense head) {
  /** The share of words that are hidden in training, which also teaches the unknown word. */
  private static final double WORD_DROPOUT = 0.1;

  /** An example as word ids, with how much each label counts. */
  @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
  record Row(int[] words, double[] weights) {}

  static BiLstmNetwork of(Embeddings embeddings, int hidden, int classes, SplittableRandom random) {
    BiLstm lstm = new BiLstm(embeddings.dimension(), hidden, random);
    return new BiLstmNetwork(embeddings, lstm, new Dense(lstm.outputs(), classes, random));
  }

  static BiLstmNetwork read(ModelReader in, int classes) {
    Embeddings embeddings = Embeddings.read(in, "embeddings");
    BiLstm lstm = BiLstm.read(in, "lstm", embeddings.dimension());
    return new BiLstmNetwork(embeddings, lstm, Dense.read(in, "head", lstm.outputs(), classes));
  }

  void write(ModelWriter out) {
    embeddings.write(out, "embeddings");
    lstm.write(out, "lstm");
    head.write(out, "head");
  }

  List<Parameter> parameters() {
    return Stream.of(embeddings.parameters(), lstm.parameters(), head.parameters())
        .flatMap(List::stream)
        .toList();
  }

  double[] logits(int[] words) {
    return Vectors.toDoubles(head.forward(lstm.forward(embeddings.forward(words)).output()));
  }

  /** Adds the gradient of one example's weighted cross-entropy. */
  void backward(Row row, double dropout, SplittableRandom random) {
    double[] weights = row.weights();
    int[] seen = row.words().clone();
    for (int t = 0; dropout > 0 && t < seen.length; t++) {
      seen[t] =
          seen[t] != Embeddings.SEPARATOR && random.nextDouble() < WORD_DROPOUT
              ? Embeddings.UNKNOWN
              : seen[t];
    }
    // One mask for the whole sequence, as in Gal and Ghahramani (2016).
    float[] inputMask = Vectors.dropoutMask(embeddings.dimension(), dropout / 2, random);
    float[] outputMask = Vectors.dropoutMask(lstm.outputs(), dropout, random);
    BiLstm.Pass pass = lstm.forward(masked(embeddings.forward(seen), inputMask));
    float[] pooled = Vectors.times(pass.output(), outputMask);
    double[] p = Vectors.toDoubles(head.forward(pooled));
    Softmax.inPlace(p);
    double total = Arrays.stream(weights).sum();
    float[] dLogits = new float[p.length];
    for (int k = 0; k < p.length; k++) {
      dLogits[k] = (float) (total * p[k] - weights[k]);
    }
    float[] dPooled = Vectors.times(head.backward(pooled, dLogits), outputMask);
    embeddings.backward(seen, masked(pass.backward(dPooled), inputMask));
  }

  private static float[][] masked(float[][] vectors, float[] mask) {
    return Arrays.stream(vectors)
        .map(vector -> Vectors.times(vector, mask))
        .toArray(float[][]::new);
  }
}
