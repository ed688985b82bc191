package io.github.stancekit.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Claim;
import io.github.stancekit.Document;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.data.DatasetReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerificationTest {
  private static final Claim MERGER = Claim.of("Alder plans a merger.");
  private static final String FILLER =
      IntStream.range(0, 80)
          .mapToObj(i -> "Shop \ud83d\ude00 number " + i + " opened to a small crowd.")
          .collect(Collectors.joining("\r\n"));

  @TempDir Path folder;

  private final List<String> asked = new ArrayList<>();
  private final StanceModel model =
      PassageModel.builder(Mergers.reader(asked)).wordsOnly().narrow(false).build();

  private static Map<String, Document> sources(String... texts) {
    Map<String, Document> sources = new LinkedHashMap<>();
    for (String text : texts) {
      sources.put("s" + sources.size(), Document.of(text));
    }
    return sources;
  }

  private Verification check(String... texts) {
    return Verification.of(model, sources(texts), List.of(MERGER)).get(0);
  }

  @Test
  void theVerdictFollowsFromTheSidesOfTheSources() {
    String yes = "Alder confirmed the merger.";
    String no = "Alder denied any merger.";
    String maybe = "Alder weighs a merger.";
    assertThat(List.of(check(yes, maybe), check(FILLER, no), check(yes, no), check(maybe, FILLER)))
        .extracting(each -> each.verdict().toString())
        .containsExactly("supported", "refuted", "disputed", "unverified");
    assertThat(check(maybe, FILLER).sources()).containsOnlyKeys("s0");
  }

  @Test
  void aBareDenialDeepInASourceComesWithWhatItAnswers() {
    String exchange = "A post says Alder plans a merger. That is untrue.";
    String text = FILLER + "\n" + exchange + "\n" + FILLER;
    Verification checked = check(text);
    EvidenceSpan best = checked.sources().get("s0").evidence().get(0);
    assertThat(text.substring(best.start(), best.end())).isEqualTo(best.text()).isEqualTo(exchange);
    assertThat(best.paragraph()).isEqualTo(80);
    assertThat(asked).allMatch(read -> read.length() < 400);
  }

  @Test
  void oneDenialAmongManySupportersIsFoundAndTheRestCostNothing() {
    List<String> texts = new ArrayList<>();
    IntStream.range(0, 40).forEach(i -> texts.add("Alder confirmed merger plan " + i + "."));
    IntStream.range(0, 300).forEach(i -> texts.add(FILLER));
    texts.add("Alder denied any merger.");
    assertThat(check(texts.toArray(String[]::new)).verdict())
        .isEqualTo(Verification.Verdict.DISPUTED);
    assertThat(asked).hasSizeLessThan(60).noneMatch(read -> read.contains("crowd"));
  }

  @Test
  void aSourceThatCannotBeReadIsNamed() {
    StanceModel englishOnly =
        new StanceModel() {
          @Override
          public LabelScheme scheme() {
            return LabelScheme.FAVOR_AGAINST;
          }

          @Override
          public List<Prediction> predict(List<Query> queries) {
            throw new BadInputException("the text is not English");
          }
        };
    Map<String, Document> sources = sources("It rained.", "Слияния не будет, заявила компания.");
    assertThatThrownBy(
            () ->
                Verification.of(
                    PassageModel.builder(englishOnly).wordsOnly().build(),
                    sources,
                    List.of(MERGER)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("the source s1", "not English");
  }

  @Test
  void noClaimsOrNoSourcesAreRefused() {
    assertThatThrownBy(() -> Verification.of(model, Map.of(), List.of(MERGER)))
        .hasMessageContaining("no sources");
    assertThatThrownBy(() -> Verification.of(model, sources("It rained."), List.of()))
        .hasMessageContaining("no claims");
    assertThatThrownBy(() -> Verification.claimsIn("# Title\n\n---\n"))
        .hasMessageContaining("no claims");
  }

  @Test
  void anAnswerInMarkdownGivesPlainClaims() {
    String answer =
        "## Findings\r\nThe ferry was **sold** [1]. It cost\r\nlittle.\r\n- the pier is shut\r\n2. Fares rose";
    assertThat(Verification.claimsIn(answer))
        .extracting(Claim::text)
        .containsExactly(
            "The ferry was sold.", "It cost little.", "the pier is shut", "Fares rose");
  }

  @Test
  void noSourceHidesAnotherOfTheSameId() throws IOException {
    DatasetReader reader = DatasetReader.builder().build();
    Path table = Files.writeString(folder.resolve("t.csv"), "id,text\na,One.\nb,Two.\n");
    assertThat(Verification.readSources(table, reader)).containsOnlyKeys("a", "b");
    Files.writeString(table, "id,text\na,One.\na,Two.\n");
    assertThatThrownBy(() -> Verification.readSources(table, reader))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("id");
  }

  @Test
  void aDetailFarFromTheBestPassageIsReadWithIt() {
    String text = "Published in Oslo.\n" + FILLER + "\nAlder confirmed the merger.\n" + FILLER;
    Verification.of(model, sources(text), List.of(Claim.of("Alder confirmed the merger in Oslo.")));
    assertThat(asked.get(0)).contains("Oslo", "confirmed").hasSizeLessThan(400);
  }
}
