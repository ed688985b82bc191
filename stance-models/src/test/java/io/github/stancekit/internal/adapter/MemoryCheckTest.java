package io.github.stancekit.internal.adapter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.serving.Precision;
import org.junit.jupiter.api.Test;

class MemoryCheckTest {
  private static void open(ShippedAdapter model, Precision precision, long megabytes) {
    MemoryCheck.require(model.base().repository() + "@abc", precision, () -> megabytes);
  }

  @Test
  void onlyTheLargeModelIsRefusedInASmallContainer() {
    assertThatThrownBy(() -> open(ShippedAdapter.LARGE, Precision.INT8, 512))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("MB of memory", "has 512");
    assertThatThrownBy(() -> open(ShippedAdapter.LARGE, Precision.FP32, 2048))
        .hasMessageContaining("has 2048");
    assertThatNoException().isThrownBy(() -> open(ShippedAdapter.LARGE, Precision.INT8, 2048));
    assertThatNoException().isThrownBy(() -> open(ShippedAdapter.DEFAULT, Precision.INT8, 512));
  }

  @Test
  void theMachinesMemoryIsKnown() {
    assertThat(MemoryCheck.totalMegabytes()).isBetween(100L, 1L << 30);
  }
}
