package io.github.stancekit.internal.torch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.djl.ndarray.NDArray;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.checkpoint.SafeTensors;
import io.github.stancekit.internal.checkpoint.Tokens;
import io.github.stancekit.serving.Device;
import io.github.stancekit.serving.Serving;
import io.github.stancekit.testing.TinyTransformer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GradientTest {
  private static final List<Tokens> ROWS =
      List.of(
          new Tokens(new long[] {1, 17, 9, 2, 21, 2}, new long[] {0, 0, 0, 0, 1, 1}, false),
          new Tokens(new long[] {1, 19, 2}, new long[3], false));

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"bert", "deberta-v2"})
  void gradientsUnderForcedCollectionMatchFiniteDifferences(String type) throws IOException {
    Checkpoint base =
        Checkpoint.open(
            TinyTransformer.write(folder, type, TinyTransformer.ENTAILMENT).toString(),
            Serving.defaults());
    try (SafeTensors source = base.openWeights();
        Weights weights = new Weights(Device.CPU, source)) {
      Objective.Pass pass =
          new SoftLabelObjective(base.config(), ROWS, new double[][] {{0.7, 0.2, 0.1}, {0, 2, 0}})
              .pass(List.of(0, 1), 2, new Random(0));
      source.names().forEach(name -> weights.get(name).setRequiresGradient(true));
      try (TorchOps ops = new TorchOps(weights, pass.inputs(), 0, true)) {
        NDArray loss = pass.loss().apply(ops);
        collectAndOverwrite();
        ops.backward(loss);
      }
      for (String name : source.names()) {
        float[] gradient = weights.get(name).getGradient().toFloatArray();
        int steepest =
            IntStream.range(0, gradient.length)
                .boxed()
                .max(Comparator.comparingDouble(i -> Math.abs(gradient[i])))
                .orElseThrow();
        double slope =
            (loss(weights, pass, name, steepest, 0.005f)
                    - loss(weights, pass, name, steepest, -0.005f))
                / 0.01;
        weights.put(name, source.floats(name), source.shape(name));
        assertThat((double) gradient[steepest])
            .as(name)
            .isCloseTo(slope, within(2e-4 + 0.01 * Math.abs(slope)));
      }
    }
  }

  /** Frees every unreachable direct buffer, and fills the freed memory with something else. */
  private static void collectAndOverwrite() {
    for (int round = 0; round < 3; round++) {
      System.gc();
      for (int i = 0; i < 20_000; i++) {
        ByteBuffer.allocateDirect(8).putLong(-1);
      }
    }
  }

  private static double loss(
      Weights weights, Objective.Pass pass, String name, int index, float change) {
    float[] values = weights.source().floats(name);
    values[index] += change;
    weights.put(name, values, weights.source().shape(name));
    try (TorchOps ops = new TorchOps(weights, pass.inputs(), 0, false)) {
      return pass.loss().apply(ops).getFloat();
    }
  }

  @Test
  void adamWFollowsItsFormulaAndClipsBothSigns() throws IOException {
    try (SafeTensors source =
            new SafeTensors(
                TinyTransformer.write(folder, "bert", List.of("a")).resolve("model.safetensors"));
        Weights weights = new Weights(Device.CPU, source)) {
      weights.put("w", new float[] {1, -2}, 1, 2);
      double[] expected = {1, -2};
      double[] mean = new double[2];
      double[] variance = new double[2];
      double[][] gradients = {{30, -40}, {-0.3, -0.1}, {0.2, -5}};
      try (AdamW optimizer = new AdamW(weights, List.of("w"), 0.1, 1)) {
        for (int step = 1; step <= 3; step++) {
          double[] gradient = gradients[step - 1];
          try (TorchOps ops = new TorchOps(weights, ROWS, 0, true)) {
            ops.backward(ops.constant(gradient, 1, 2).mul(weights.get("w")).sum());
          }
          double norm = Math.hypot(gradient[0], gradient[1]);
          assertThat(optimizer.step(step, 0.05)).isCloseTo(norm, within(1e-4));
          for (int i = 0; i < 2; i++) {
            double clipped = gradient[i] / Math.max(1, norm);
            mean[i] = 0.9 * mean[i] + 0.1 * clipped;
            variance[i] = 0.999 * variance[i] + 0.001 * clipped * clipped;
            expected[i] -=
                0.05
                    * (0.1 * expected[i]
                        + mean[i]
                            / (1 - Math.pow(0.9, step))
                            / Math.sqrt(variance[i] / (1 - Math.pow(0.999, step))));
          }
        }
      }
      assertThat(weights.get("w").toFloatArray())
          .containsExactly(new float[] {(float) expected[0], (float) expected[1]}, within(1e-4f));
    }
  }
}
