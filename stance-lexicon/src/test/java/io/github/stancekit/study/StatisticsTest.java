package io.github.stancekit.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Expected values are from SciPy 1.17.1: {@code odds_ratio(kind="sample")}, {@code
 * chi2_contingency}, {@code false_discovery_control} and {@code pearsonr}.
 */
class StatisticsTest {
  @ParameterizedTest
  @CsvSource({
    "30, 200, 10, 180, 1.0986122886681098, 7.997463235294115, 0.0046842930688339455",
    "5, 40, 6, 45, -0.07410797215372185, 0.0, 1.0",
    "4100, 250000, 900, 90000, 0.5011818746227052, 186.62960997678263, 1.730008509776391e-42",
    "12, 13, 1, 20, 5.429345628954441, 21.630743343195267, 3.3051152643300403e-06",
    "21, 300, 33, 310, -0.45917939937708446, 2.0791636404138343, 0.14932197374372616"
  })
  void logOddsAndChiSquaredMatchSciPy(
      long a, long allA, long d, long allD, double logOdds, double chi, double p) {
    Contingency table = new Contingency(a, allA, d, allD);
    assertThat(table.logOdds()).isCloseTo(logOdds, within(1e-12));
    assertThat(table.chiSquared()).isCloseTo(chi, within(1e-10));
    assertThat(table.pValue()).isCloseTo(p, withinPercentage(1e-7));
  }

  @Test
  void aZeroCountStaysFinite() {
    Contingency table = new Contingency(0, 50, 7, 60);
    assertThat(table.logOdds()).isCloseTo(Math.log(0.5 / 50.5 / (7.5 / 53.5)), within(1e-12));
    assertThat(table.pValue()).isCloseTo(0.035401964276826695, within(1e-12));
    Contingency full = new Contingency(3, 3, 4, 4);
    assertThat(full.logOdds()).isFinite();
    assertThat(full.pValue()).isCloseTo(1, within(1e-12));
  }

  @Test
  void theCorrectionMatchesSciPy() {
    assertThat(
            Contingency.benjaminiHochberg(new double[] {0.01, 0.04, 0.03, 0.005, 0.2, 0.04, 0.9}))
        .containsExactly(
            new double[] {0.035, 0.056, 0.056, 0.035, 0.23333333333333336, 0.056, 0.9},
            within(1e-15));
  }
}
