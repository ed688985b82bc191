package io.github.stancekit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class LabelWeightsTest {
  private static final LabelScheme SCHEME = LabelScheme.FAVOR_AGAINST;
  private static final Dataset DATA =
      Dataset.of(SCHEME, List.of(row(3, 1, 0).withWeight(4), row(0, 1, 0)));

  private static Example row(double... weights) {
    return Example.of("id", Query.of("text", Topic.of("topic")), Distribution.of(SCHEME, weights));
  }

  @Test
  void multipliesExampleLabelAndClassWeights() {
    assertThat(LabelWeights.soft().weigh(DATA))
        .isDeepEqualTo(new double[][] {{3, 1, 0}, {0, 1, 0}});
    assertThat(LabelWeights.hard().weigh(DATA))
        .isDeepEqualTo(new double[][] {{4, 0, 0}, {0, 1, 0}});
    assertThat(LabelWeights.hard().balanced().weigh(DATA))
        .isDeepEqualTo(new double[][] {{2.5, 0, 0}, {0, 2.5, 0}});
    assertThat(LabelWeights.soft().withClassWeight("AGAINST", 5).weigh(DATA))
        .isDeepEqualTo(new double[][] {{3, 5, 0}, {0, 5, 0}});
  }

  @Test
  void refusesAnUnknownLabel() {
    assertThatThrownBy(() -> LabelWeights.soft().withClassWeight("purple", 2).weigh(DATA))
        .hasMessageContaining("purple");
  }
}
