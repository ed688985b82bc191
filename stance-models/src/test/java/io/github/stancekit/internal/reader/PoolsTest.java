package io.github.stancekit.internal.reader;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.Claim;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "That this House regrets the cuts.|true",
        "That the Bill be now read a Second time.|true",
        "This House would ban zoos.|true",
        "Resolved: the toll ends in May.|true",
        "This house was built in 1900.|false",
        "Resolved cases rose by a third.|false",
        "That bridge has reopened.|false"
      })
  void aMotionIsNoClaimOfFact(String text, boolean motion) {
    assertThat(Pools.isMotion(Claim.of(text))).isEqualTo(motion);
    assertThat(Pools.isFact(Claim.of(text))).isNotEqualTo(motion);
  }
}
