package io.github.stancekit.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class CorrelationTest {
  @Test
  void tiedValuesShareTheirRank() {
    // The ranks are 1, 2.5, 2.5, 4, 5 and 1.5, 1.5, 4, 3, 5.
    Correlation r =
        Correlation.spearman(new double[] {0, 1, 1, 2, 9}, new double[] {0, 0, 5, 3, 7});
    assertThat(r.coefficient()).isCloseTo(7.25 / 9.5, within(1e-12));
    assertThat(r.standardError())
        .isCloseTo((1 - Math.pow(7.25 / 9.5, 2)) / Math.sqrt(3), within(1e-12));
  }

  @Test
  void aConstantSeriesHasNoCorrelation() {
    assertThat(Correlation.spearman(new double[] {1, 1, 1}, new double[] {1, 2, 3}).coefficient())
        .isNaN();
  }

  @Test
  void pearsonMatchesSciPy() {
    double[] x = {0.3, -1.2, 0.8, 2.1, -0.4, 0.0};
    Correlation correlation = Correlation.pearson(x, new double[] {0.5, -0.7, 0.2, 1.6, 0.1, -0.3});
    assertThat(correlation.coefficient()).isCloseTo(0.9240350765549713, within(1e-12));
    assertThat(correlation.pValue()).isCloseTo(0.008436820154045904, within(1e-12));
    assertThat(Correlation.pearson(x, x).pValue()).isCloseTo(0, within(1e-12));
  }

  @Test
  void aConstantWhoseMeanRoundsHasNoCorrelation() {
    Correlation correlation =
        Correlation.pearson(new double[] {0.1, 0.1, 0.1}, new double[] {1, 2, 4});
    assertThat(correlation.coefficient()).isNaN();
    assertThat(correlation.pValue()).isNaN();
  }
}
