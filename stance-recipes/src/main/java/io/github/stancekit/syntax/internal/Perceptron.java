package io.github.stancekit.syntax.internal;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * An averaged perceptron (Collins 2002) in training. It hides a random share of the features from
 * each example, so that the model cannot lean on words that it will not see in the news.
 */
final class Perceptron implements ClassScorer {
  private final int bits;
  private final int dropBelow;
  private final short[] weights;
  private final float[] timedUpdates;
  private final SplittableRandom random;
  private int examples = 1;
  private int salt = 1;

  Perceptron(int bits, double dropout, SplittableRandom random) {
    this.bits = bits;
    this.dropBelow = (int) (dropout * 256);
    this.weights = new short[(1 << bits) + PackedWeights.MAX_CLASSES];
    this.timedUpdates = new float[weights.length];
    this.random = random;
  }

  /** Advances the average and draws the features to hide. */
  void nextExample() {
    examples++;
    salt = random.nextInt() | 1;
  }

  private int visible(int hash) {
    return (dropBelow - 1 - ((hash * salt) >>> 24)) >>> 31;
  }

  @Override
  public void score(HashedFeatures features, float[] scores) {
    if (scores.length == 3) {
      scoreThree(features, scores);
      return;
    }
    Arrays.fill(scores, 0);
    for (int i = 0; i < features.size; i++) {
      int hash = features.hashes[i];
      if (visible(hash) == 1) {
        int at = hash >>> (Integer.SIZE - bits);
        for (int c = 0; c < scores.length; c++) {
          scores[c] += weights[at + c];
        }
      }
    }
  }

  /** The parser's case, free of branches so that the cache misses overlap. */
  private void scoreThree(HashedFeatures features, float[] scores) {
    int first = 0;
    int second = 0;
    int third = 0;
    for (int i = 0; i < features.size; i++) {
      int hash = features.hashes[i];
      int at = hash >>> (Integer.SIZE - bits);
      int mask = -visible(hash);
      first += weights[at] & mask;
      second += weights[at + 1] & mask;
      third += weights[at + 2] & mask;
    }
    scores[0] = first;
    scores[1] = second;
    scores[2] = third;
  }

  void update(HashedFeatures features, int label, int delta) {
    for (int i = 0; i < features.size; i++) {
      int hash = features.hashes[i];
      if (visible(hash) == 1) {
        int at = (hash >>> (Integer.SIZE - bits)) + label;
        weights[at] = (short) (weights[at] + delta);
        timedUpdates[at] += (float) delta * examples;
      }
    }
  }

  /** Learns one classification, asking {@code gold} to win by a margin; returns the prediction. */
  int learn(HashedFeatures features, int gold, float[] scores, float margin) {
    nextExample();
    score(features, scores);
    int predicted = ClassScorer.best(scores);
    scores[gold] -= margin;
    int rival = ClassScorer.best(scores);
    if (rival != gold) {
      update(features, gold, 1);
      update(features, rival, -1);
    }
    return predicted;
  }

  /** The weights averaged over all examples so far, rounded to steps of {@code scale}. */
  PackedWeights average(float scale) {
    float[] mean = new float[weights.length];
    for (int i = 0; i < mean.length; i++) {
      mean[i] = weights[i] - timedUpdates[i] / examples;
    }
    return PackedWeights.quantize(bits, mean, scale);
  }
}
