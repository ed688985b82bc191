package io.github.stancekit.internal.passages;

import io.github.stancekit.Encoder;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** Sentence vectors of length one, whose dot product is their cosine. */
public final class UnitVectors {
  private static final int BATCH = 256;

  private UnitVectors() {}

  /** Encodes each distinct text once. */
  public static Map<String, float[]> encode(Encoder encoder, Collection<String> texts) {
    List<String> distinct = List.copyOf(new LinkedHashSet<>(texts));
    Map<String, float[]> vectors = new HashMap<>();
    for (int from = 0; from < distinct.size(); from += BATCH) {
      List<String> batch = distinct.subList(from, Math.min(distinct.size(), from + BATCH));
      List<float[]> encoded = encoder.encode(batch);
      for (int i = 0; i < batch.size(); i++) {
        vectors.put(batch.get(i), unit(encoded.get(i)));
      }
    }
    return vectors;
  }

  public static float[] unit(float[] vector) {
    double norm = Math.sqrt(dot(vector, vector));
    float[] unit = new float[vector.length];
    for (int i = 0; i < unit.length && norm > 0; i++) {
      unit[i] = (float) (vector[i] / norm);
    }
    return unit;
  }

  public static double dot(float[] a, float[] b) {
    float sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
