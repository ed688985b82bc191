package io.github.stancekit.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimelineReaderTest {
  @TempDir Path folder;

  private Timeline read(TimelineReader.Builder reader, String csv) throws IOException {
    return reader.build().read(Files.writeString(folder.resolve("t.csv"), csv));
  }

  private String firstDay(TimelineReader.Builder reader, String... dates) throws IOException {
    String rows =
        Arrays.stream(dates).map(date -> '"' + date + "\",support\n").collect(Collectors.joining());
    return read(reader, "date,label\n" + rows).days(Timeline.ALL).get(0).date().toString();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2020-03-25",
        "2020/3/25",
        "2020.03.25",
        "20200325",
        "25/03/2020",
        "3/25/2020",
        "3/25/20",
        "25.03.2020",
        "25-03-2020",
        "25 March 2020",
        "March 25th, 2020",
        "Mar. 25, 2020",
        "25-Mar-20",
        "25MAR2020",
        "Wednesday, 25 March 2020",
        "25. M\u00e4rz 2020",
        "25 de marzo de 2020",
        "2020\u5e743\u670825\u65e5",
        "2020-03-25T23:59:59Z",
        "2020-03-25 23:59:59.123-05:00",
        "3/25/2020 11:05 PM",
        "March 25, 2020 at 9:05\u202fa.m. EST",
        "Wed Mar 25 20:19:24 +0000 2020",
        "Wed, 25 Mar 2020 20:19:24 GMT",
        "20200325T101500Z",
        "2020-03-25T10:15:30+01:00[Europe/Paris]",
        "Wed Mar 25 2020 10:15:30 GMT+0100 (Central European Standard Time)",
        "Wed Mar 25 20:19:24 EDT 2020",
        "Wed Mar 25 20:19:24 2020",
        "2020-03-25 10:15:30 +0000 UTC",
        "2020-03-25 10:15:30,123",
        "2020-03-25 10:15:30+00",
        "2020-03-25 10:15 IST",
        "10:15 AM \u00b7 Mar 25, 2020",
        "March 25, 2020 Wednesday",
        "25/Mar/2020:10:15:30 +0000",
        "mercredi 25 mars 2020 \u00e0 10:15",
        "quarta-feira, 25 de mar\u00e7o de 2020",
        "Mi., 25. Marz 2020 um 10:15 Uhr",
        "25 maart 2020",
        "25 marzo 2020",
        "2020 Mar 25",
        "25. 3. 2020",
        "20200325101530",
        "20200325.0",
        "1585130400.25",
        "43915",
        "43915.75",
        "1585130400",
        "1585130400000"
      })
  void readsTheUsualSpellings(String date) throws IOException {
    assertThat(firstDay(TimelineReader.builder(), date)).isEqualTo("2020-03-25");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2020-02-30",
        "2020",
        "March 2020",
        "soon",
        "20-03-25",
        "13/13/2020",
        "99999999999/1/1",
        "1-2 March 2020",
        "may be 12 or 13",
        "2024-W10-1",
        "page 3 of 4, 2020",
        "2020-03-25 25:61",
        "2020-03-25 to 2020-03-27",
        "not before 25 March 2020"
      })
  void refusesWhatIsNotOneDay(String date) {
    assertThatThrownBy(() -> firstDay(TimelineReader.builder(), date))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("row 1")
        .hasMessageContaining(date);
  }

  @Test
  void anAmbiguousDateAsksForAFormatUnlessAnotherSettlesIt() throws IOException {
    assertThatThrownBy(() -> firstDay(TimelineReader.builder(), "2020-01-01", "03/04/2020"))
        .hasMessageContaining("row 2")
        .hasMessageContaining("ambiguous")
        .hasMessageContaining("option dateFormat dd/MM/yyyy");
    assertThat(firstDay(TimelineReader.builder(), "03/04/2020", "25/04/2020"))
        .isEqualTo("2020-04-03");
    assertThat(firstDay(TimelineReader.builder(), "03/04/2020", "04/25/2020"))
        .isEqualTo("2020-03-04");
    assertThatThrownBy(() -> firstDay(TimelineReader.builder(), "25/04/2020", "04/25/2020"))
        .hasMessageContaining("one format");
  }

  @ParameterizedTest
  @CsvSource({
    "dd/MM/yyyy, 03/04/2020",
    "dd/MM/yyyy, 3/4/2020 10:15",
    "dd/MM/yyyy, 3/4/20",
    "MM/DD/YYYY, 04/03/2020",
    "dd/mm/yyyy, 03/04/2020",
    "%m/%d/%Y %H:%M, 04/03/2020 10:15",
    "yy-MM-dd, 20-04-03",
    "dd/MM/yyyy, 03.04.2020",
    "ddMMyyyy, 03042020",
    "yyMMdd, 200403",
    "%d %B %Y, 3 April 2020",
    "%Y-%d-%mT%H:%M:%S, 2020-03-04T10:15:00",
    "dd/MM/yyyy, 2020-04-03"
  })
  void followsAGivenFormat(String format, String date) throws IOException {
    assertThat(firstDay(TimelineReader.builder().dateFormat(format), date)).isEqualTo("2020-04-03");
  }

  @Test
  void aTwoDigitYearThatSeemsToComeFirstAsksForAFormat() throws IOException {
    String[] dates = {"24/03/04", "24/03/05", "24/03/06"};
    assertThatThrownBy(() -> firstDay(TimelineReader.builder(), dates))
        .hasMessageContainingAll("2024-03-04", "option dateFormat dd/MM/yyyy or yy/MM/dd");
    assertThat(firstDay(TimelineReader.builder().dateFormat("yy/MM/dd"), dates))
        .isEqualTo("2024-03-04");
    assertThat(firstDay(TimelineReader.builder(), "24/03/04", "25/03/04")).isEqualTo("2004-03-24");
  }

  @Test
  void aGivenFormatIsNotOverruled() {
    assertThatThrownBy(
            () -> firstDay(TimelineReader.builder().dateFormat("MM/dd/yyyy"), "25/04/2020"))
        .hasMessageContaining("does not fit");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-03-04T23:30:00-05:00",
        "2024-03-04T23:30:00.5-05:00[America/New_York]",
        "2024-03-04 23:30 America/New_York",
        "2024-03-04 23:30:00-05",
        "Mon, 04 Mar 2024 22:30:00 EST",
        "Mon, 04 Mar 2024 22:30:00 -0500",
        "Mon Mar 04 16:30:00 PST 2024",
        "March 4, 2024 at 7:30 p.m. ET",
        "4 March 2024 23:30 GMT-1",
        "2024/03/04 11:30PM UTC-03:30"
      })
  void movesTimesToAChosenZone(String time) throws IOException {
    assertThat(firstDay(TimelineReader.builder().zone(ZoneId.of("UTC")), time))
        .isEqualTo("2024-03-05");
    assertThat(firstDay(TimelineReader.builder(), time)).isEqualTo("2024-03-04");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2024-03-04 23:30 IST", "2024-03-04 23:30 Mars/Olympus"})
  void aZoneThatIsNotKnownForSureIsRefusedWhereZonesCount(String time) {
    assertThatThrownBy(() -> firstDay(TimelineReader.builder().zone(ZoneId.of("UTC")), time))
        .hasMessageContainingAll("row 1", time);
  }

  @ParameterizedTest
  @CsvSource({
    "YEAR, 2020, 2020-01-01",
    "YEAR, 2020.0, 2020-01-01",
    "YEAR, 25/08/2020, 2020-01-01",
    "QUARTER, 2020, 2020-01-01",
    "QUARTER, 2020-08, 2020-07-01",
    "QUARTER, 2020-12-31, 2020-10-01",
    "MONTH, 2020-08, 2020-08-01"
  })
  void aLongPeriodTakesADateWithNoDay(TimeStep step, String date, String first) throws IOException {
    assertThat(firstDay(TimelineReader.builder().by(step), date)).isEqualTo(first);
  }

  @Test
  void aZeroTimeIsRefusedByItsRowUnlessThePeriodSaysWhatToDo() throws IOException {
    String[] dates = {"2024-03-04", "1970-01-01"};
    assertThatThrownBy(() -> firstDay(TimelineReader.builder(), dates))
        .hasMessageContainingAll("row 2", "1970-01-01", "option from");
    assertThat(firstDay(TimelineReader.builder().from(LocalDate.of(2000, 1, 1)), dates))
        .isEqualTo("2024-03-04");
    assertThat(firstDay(TimelineReader.builder().from(LocalDate.EPOCH), dates))
        .isEqualTo("1970-01-01");
    assertThat(firstDay(TimelineReader.builder(), "1970-01-01", "1970-02-01", "1970-03-01"))
        .isEqualTo("1970-01-01");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "label,votes\nfavor,12\nagainst,3\nfavor,\"1,204\"\nfavor,",
        "label\nfavour\nfavor\nFavor.\nNA\nagainst"
      })
  void countsLabelsAndNeitherUpvotesNorSpellings(String rows) throws IOException {
    String csv = "date," + rows.replace("\n", "\n2024-03-04,");
    assertThat(read(TimelineReader.builder(), csv).days(Timeline.ALL).get(0).counts())
        .isEqualTo(Map.of("favor", 3L, "against", 1L));
  }

  @Test
  void upvotesAloneAreNoLabels() {
    assertThatThrownBy(() -> read(TimelineReader.builder(), "date,votes\n2024-03-04,12\n"))
        .hasMessageContaining("option labelColumn");
  }

  @Test
  void daysWithoutRowsCountAsZero() throws IOException {
    Timeline timeline =
        read(
            TimelineReader.builder(),
            "Date;Target;Stance\n2020-03-04;A_B;Refute\n2020-03-01;a b;SUPPORT\n2020-03-01;A_B;support\n");
    assertThat(timeline.labels()).containsExactly("support", "refute");
    assertThat(timeline.days("A_B")).extracting(Day::total).containsExactly(2L, 0L, 0L, 1L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "date,label,votes\n2020-03-01,support,support;comment;support\n2020-03-01,refute,refute;refute\n2020-03-03,,refute|comment\n",
        "date,votes\n2020-03-01,support;comment;Support\n2020-03-01,\"[\"\"refute\"\",\"\"refute\"\"]\"\n2020-03-03,refute|comment\n",
        """
        date,item,worker,label
        2020-03-01,1,a,support
        2020-03-01,2,a,refute
        2020-03-01,1,b,comment
        2020-03-01,1,c,support
        2020-03-01,2,b,refute
        2020-03-03,3,a,refute
        2020-03-03,3,b,comment
        """
      })
  void countsDisagreementFromVotes(String csv) throws IOException {
    List<Day> days = read(TimelineReader.builder(), csv).days(Timeline.ALL);
    assertThat(days)
        .extracting(Day::disagreement)
        .containsExactly(OptionalDouble.of(0.5), OptionalDouble.empty(), OptionalDouble.of(1));
    assertThat(days.get(0).counts())
        .isEqualTo(Map.of("support", 1L, "refute", 1L, Timeline.TIED, 0L));
    assertThat(days.get(2).date()).isEqualTo(LocalDate.of(2020, 3, 3));
  }

  @Test
  void spellingsOfOneLabelCountTogether() throws IOException {
    String csv =
        "date,label\n2020-03-01,r\u00e9fute\n2020-03-01,Re\u0301fute.\n2020-03-01,\uff52\u00e9fute\n";
    assertThat(read(TimelineReader.builder(), csv).days(Timeline.ALL).get(0).counts())
        .isEqualTo(Map.of("r\u00e9fute", 3L));
  }

  @Test
  void refusesAMistypedYear() {
    assertThatThrownBy(() -> firstDay(TimelineReader.builder(), "2020-03-01", "0202-03-01"))
        .hasMessageContaining("mistyped year");
  }
}
