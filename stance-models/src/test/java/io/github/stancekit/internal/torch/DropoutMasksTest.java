package io.github.stancekit.internal.torch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.Shape;
import io.github.stancekit.serving.Device;
import org.junit.jupiter.api.Test;

class DropoutMasksTest {
  @Test
  void eachUseDropsItsShareIndependentlyAndKeepsTheMean() {
    try (NDManager pass = Torch.manager(Device.CPU)) {
      pass.getEngine().setRandomSeed(1);
      DropoutMasks dropout = new DropoutMasks(pass, 0.25f);
      // A small array comes first, and there are more uses than one mask serves.
      dropout.apply(pass.ones(new Shape(3)));
      NDArray ones = pass.ones(new Shape(4, 80, 384));
      NDArray before = dropout.apply(ones);
      for (int use = 0; use < 80; use++) {
        NDArray now = dropout.apply(ones);
        assertThat(now.getShape()).isEqualTo(ones.getShape());
        assertThat(now.mean().getFloat()).isCloseTo(1, within(0.01f));
        assertThat(zeros(now)).isCloseTo(0.25, within(0.01));
        assertThat(zeros(now.add(before))).isCloseTo(0.25 * 0.25, within(0.01));
        before = now;
      }
    }
  }

  private static double zeros(NDArray x) {
    return 1 - (double) x.countNonzero().getLong() / (double) x.size();
  }
}
