package io.github.stancekit.internal.reader;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.Claim;
import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WholeTextModelTest {
  private static final Topic LANES = Topic.of("bike lanes");

  private final List<String> asked = new ArrayList<>();

  /** Reads only so many characters, and answers from a few words in them. */
  private final class Cutting implements StanceModel, TokenLimit {
    private final int chars;

    Cutting(int chars) {
      this.chars = chars;
    }

    private String input(Query query) {
      return query.document().fullText() + query.document().context().orElse("");
    }

    @Override
    public boolean fits(Query query) {
      return input(query).length() <= chars;
    }

    @Override
    public LabelScheme scheme() {
      return LabelScheme.FAVOR_AGAINST;
    }

    @Override
    public List<Prediction> predict(List<Query> queries) {
      return queries.stream().map(this::answer).toList();
    }

    private Prediction answer(Query query) {
      String read = input(query).substring(0, Math.min(chars, input(query).length()));
      asked.add(read);
      boolean against = read.matches("(?s).*(awful|false).*");
      boolean favor = !against && read.matches("(?s).*(splendid|merger).*");
      return Prediction.of(Distribution.of(scheme(), favor ? 90 : 2, against ? 90 : 1, 8))
          .withTruncated(!fits(query));
    }
  }

  private final StanceModel model = WholeTextModel.of(new Cutting(1000));

  private static String filler(int from, int count) {
    return IntStream.range(from, from + count)
        .mapToObj(i -> "Shop number " + i + " opened to a small crowd.\n")
        .collect(Collectors.joining());
  }

  @Test
  void aTextThatFitsGetsItsOnePass() {
    String text = filler(0, 20) + "Bike lanes are splendid.";
    assertThat(model.predict(text, LANES).label().name()).isEqualTo("favor");
    assertThat(asked).containsExactly(text);
  }

  @ParameterizedTest
  @CsvSource({"0, 2000", "1000, 1000", "2000, 0"})
  void aPassageCountsAlikeWhereverItStands(int before, int after) {
    Prediction answer =
        model.predict(filler(0, before) + "Bike lanes are awful.\n" + filler(before, after), LANES);
    assertThat(asked).containsExactly("Bike lanes are awful.");
    assertThat(answer.label().name()).isEqualTo("against");
    assertThat(answer.truncated()).isFalse();
  }

  @Test
  void aTextThatNeverNamesTheTargetIsReadFromEndToEnd() {
    assertThat(model.predict(filler(0, 500) + "Cycle tracks are awful.", LANES).label().name())
        .isEqualTo("against");
    assertThat(String.join("\n", asked)).startsWith(filler(0, 500));
  }

  @Test
  void aTopicGoesByTheWeightOfWhatIsSaid() {
    String text =
        "The first bike lanes were awful.\n"
            + filler(0, 50)
            + "New bike lanes are splendid.\nWide bike lanes are splendid too.";
    assertThat(model.predict(text, LANES).label().name()).isEqualTo("favor");
  }

  @Test
  void aLaterDenialOverrulesAReportButNotTheTextsOwnWord() {
    Claim claim = Claim.of("Alder plans a merger.");
    String rest = filler(0, 50) + "That is false.\n" + filler(50, 50);
    assertThat(model.predict("A post says Alder plans a merger.\n" + rest, claim).label().name())
        .isEqualTo("against");
    assertThat(model.predict("Alder plans a merger soon.\n" + rest, claim).label().name())
        .isEqualTo("favor");
  }

  @Test
  void aLongPostThatIsRepliedToIsReadWhereItBearsOnTheTarget() {
    Document reply =
        Document.of("Exactly right.").withContext(filler(0, 100) + "Bike lanes are awful.");
    assertThat(model.predict(Query.of(reply, LANES)).label().name()).isEqualTo("against");
    assertThat(asked).containsExactly("Exactly right.Bike lanes are awful.");
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 40, 300})
  void nothingIsCutUnderAnyLimit(int chars) {
    List<String> parts =
        List.of(
            "bike lanes ",
            "x",
            ". ",
            "\n",
            " ",
            "\ud83d\ude00",
            "\u3002",
            "\n\u200b\n",
            "y".repeat(900));
    Random random = new Random(chars);
    StanceModel small = WholeTextModel.of(new Cutting(chars));
    for (int i = 0; i < 60; i++) {
      String text =
          "z" + String.join("", random.ints(i, 0, parts.size()).mapToObj(parts::get).toList());
      Document document =
          Document.of(i % 3 == 0 ? "A title" : "", text).withContext(i % 5 == 0 ? text : "");
      assertThat(
              small.predict(Query.of(document, i % 2 == 0 ? LANES : Claim.of("Bike lanes work."))))
          .matches(answer -> !answer.truncated());
    }
  }

  @Test
  void aSideNeverLeadsOnlyBecauseNoStanceIsSplit() {
    Distribution split = Distribution.of(LabelScheme.SUPPORT_REFUTE, 0.4, 0.05, 0.3, 0.25);
    assertThat(Pools.withoutSplitVote(split).top().name()).isEqualTo("comment");
    Distribution sided = Distribution.of(LabelScheme.SUPPORT_REFUTE, 0.6, 0.05, 0.2, 0.15);
    assertThat(Pools.withoutSplitVote(sided)).isEqualTo(sided);
  }
}
