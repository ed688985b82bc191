package io.github.stancekit.framing;

import io.github.stancekit.internal.files.ClassPath;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * The weights of a log-linear choice among options, as {@code TrainFrames} in stance-recipes makes
 * them.
 *
 * @param threshold the probability that a guessed frame needs in order to be kept
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
record AttributionModel(float[] weights, double threshold) {
  /** A stored weight is one byte, in steps of this size. */
  private static final float STEP = 1f / 80;

  static AttributionModel bundled() {
    return Bundled.MODEL;
  }

  private static final class Bundled {
    static final AttributionModel MODEL =
        ClassPath.bundled(
            AttributionModel.class.getResourceAsStream("polnear.bin.gz"),
            "stance-lexicon",
            Bundled::read);

    private static AttributionModel read(InputStream in) throws IOException {
      try (var data = new DataInputStream(new GZIPInputStream(in))) {
        double threshold = data.readDouble();
        byte[] steps = data.readAllBytes();
        float[] weights = new float[steps.length];
        for (int i = 0; i < steps.length; i++) {
          weights[i] = steps[i] * STEP;
        }
        return new AttributionModel(weights, threshold);
      }
    }
  }

  void write(OutputStream target) throws IOException {
    byte[] steps = new byte[weights.length];
    for (int i = 0; i < steps.length; i++) {
      steps[i] = (byte) Math.max(-127, Math.min(127, Math.round(weights[i] / STEP)));
    }
    try (var out = new DataOutputStream(new GZIPOutputStream(target))) {
      out.writeDouble(threshold);
      out.write(steps);
    }
  }

  /** The probability of each option, given as the slots of its {@link Traits}. */
  double[] probabilities(List<int[]> options) {
    double[] p = new double[options.size()];
    double sum = 0;
    for (int i = 0; i < p.length; i++) {
      double score = 0;
      for (int slot : options.get(i)) {
        score += weights[slot];
      }
      p[i] = StrictMath.exp(score);
      sum += p[i];
    }
    for (int i = 0; i < p.length; i++) {
      p[i] /= sum;
    }
    return p;
  }
}
