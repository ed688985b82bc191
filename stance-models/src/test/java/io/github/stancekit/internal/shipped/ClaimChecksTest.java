package io.github.stancekit.internal.shipped;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.Claim;
import io.github.stancekit.Distribution;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Query;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClaimChecksTest {
  private static String checked(String modelSays, String text, String claim) {
    LabelScheme four = LabelScheme.SUPPORT_REFUTE;
    double[] weights = {1, 1, 1, 1};
    weights[four.indexOf(four.get(modelSays))] = 7;
    return ClaimChecks.of(Query.of(text.replace("\\n", "\n"), Claim.of(claim)))
        .apply(Distribution.of(four, weights))
        .top()
        .name();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          The three wells measured 41, 44 and 67 metres deep. | All three wells are between 40 and 50 metres deep.
          Turnout in the three wards was 62%, 45% and 68.5%. | Turnout was above 60% in every ward.
          The bridge cost 3.2 million euros, the audit found. | The bridge cost more than 4 million euros.
          The bridge cost $4.2 billion. | The bridge cost $4.2m.
          The bridge cost 4 million euros. | The bridge cost $4 million.
          Take 500 mg every eight hours. | Take 500 mcg every eight hours.
          Take 500 mg every eight hours. | Take 500 mg every 8 days.
          The trail is 12 km long. | The trail is 12 miles long.
          Rates rose by 2 percentage points. | Rates rose by 2%.
          Store it at 40 \u00b0F. | Store it at 40 \u00b0C.
          The low was -5 \u00b0C. | The low was 5 \u00b0C.
          The mill opened in 1921. | The mill opened in 1912.
          The mill opened in 1921. | The mill opened before 1900.
          The vote is on 3 March 2024. | The vote is on March 13, 2024.
          The vote is in June. | The vote is in July.
          The vote is on Tuesday. | The vote is on Thursday.
          The crash left 5 dead and 20 injured. | The crash left 20 dead and 5 injured.
          The firm has twenty-five shops. | The firm has 52 shops.
          Delivery takes 9 days. | Delivery takes 3-5 days.
          The hall holds 700 people. | The hall holds no more than 500 people.
          Fewer than 100 people came. | More than 300 people came.
          """)
  void aContradictedNumberIsNoSupport(String text, String claim) {
    assertThat(checked("support", text, claim)).isEqualTo("refute");
    assertThat(checked("comment", text, claim)).isEqualTo("comment");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          The three wells measured 41, 44 and 47 metres deep. | All three wells are between 40 and 50 metres deep.
          Turnout was 62%, 65% and 68.5%, up from 50%. | Turnout was above 60% in every ward.
          The bridge cost 4.2 million euros, the audit found. | The bridge cost more than 4 million euros.
          The bridge cost \u20ac4,230,000. | The bridge cost 4.2 million euros.
          Take 0.5 g every 8 hours. | Take 500 mg every eight hours.
          The trail is 10 miles long. | The trail is 16 km long.
          It took 24 months. | It took two years.
          Some 4,870 people came. | About 5,000 people came.
          Police held 20 people among the 500 marchers. | 500 people marched.
          It sold 3 million copies at home and 2 million copies abroad. | It sold 5 million copies.
          The fare rose from $10 to $15. | The fare rose by $5.
          Built in 1905, the mill has 40 looms. It closed in 1970. | The mill closed in 1970.
          The mill opened in 1921. | The mill did not open in 1912.
          The vote is on 3 March 2024. | The vote is on March 3rd, 2024.
          The war lasted from 1939 to 1945. | The war was on in 1942.
          It was shot from January 1994 to August 1995. | Filming began in January 1994.
          She was born in 1971. | She was born in the 1970's.
          Delivery takes 4 days. | Delivery takes 3 to 5 days.
          COVID-19 closed one of the 12 schools. | COVID-19 closed a school.
          Theresa May spoke in June. | May spoke at the start of summer.
          More than 500 people came. | Over 400 people came.
          """)
  void aNumberThatCanBeTrueIsLeftToTheModel(String text, String claim) {
    assertThat(checked("support", text, claim)).isEqualTo("support");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          support | It rained. The ferry was sold in May. Nobody came to the pier to see it off that day.
          support | News\\n**the  ferry was sold in May**\\nMore follows in the evening paper.
          comment | A post says that the ferry was sold in May.
          comment | The ferry was sold in May. That is false.
          comment | The ferry was sold in May. So says a post that is going round the island.
          comment | The ferry was sold in May. In fact, the board has kept it for the coming years.
          comment | The claim:\\nThe ferry was sold in May.
          comment | The ferry was sold in May?
          comment | "It is over. The ferry was sold in May. We lost," wrote one reader.
          comment | The ferry was sold in May. It rained. It snowed. It hailed. The ferry was never sold.
          """)
  void aCopyIsSupportUnlessItIsReportedOrDenied(String expected, String text) {
    assertThat(checked("comment", text, "The ferry was sold in May.")).isEqualTo(expected);
  }

  @Test
  void anyRunOfNumbersAndUnitsIsRead() {
    List<String> parts =
        List.of(
            "1",
            "000",
            ",",
            ".",
            "-",
            " ",
            " ",
            "$",
            "%",
            "m",
            "k",
            "May ",
            "31st ",
            "between ",
            " and ",
            " to ",
            "no more than ",
            "twenty",
            "one",
            " million",
            " km",
            "\u00b0",
            "\n",
            "9".repeat(40),
            "Monday",
            "2020");
    Random random = new Random(1);
    for (int i = 0; i < 3000; i++) {
      String text = String.join("", random.ints(9, 0, parts.size()).mapToObj(parts::get).toList());
      assertThat(Quantity.in(text)).as(text).allMatch(each -> each.low() <= each.high());
    }
  }
}
