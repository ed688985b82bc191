package io.github.stancekit.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.Claim;
import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Example;
import io.github.stancekit.Frame;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.Query;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import io.github.stancekit.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatasetReaderTest {
  @TempDir Path folder;

  private Dataset read(DatasetReader.Builder reader, String content) throws IOException {
    return reader.build().read(Files.writeString(folder.resolve("f.csv"), content));
  }

  private static DatasetReader.Builder buses() {
    return DatasetReader.builder().target(Topic.of("buses"));
  }

  @ParameterizedTest
  @CsvSource({"Claim,CLAIM", "topic,TOPIC", "FRAME,FRAME"})
  void aColumnNamedForATypeHoldsTheTargetsIfNothingElseDoes(String column, StanceObject.Type type)
      throws IOException {
    String file = "text," + column + ",label\na,trams,pro\nb,trams,con\n";
    assertThat(read(DatasetReader.builder(), file).targets()).containsExactly(type.of("trams"));
    assertThat(read(buses(), file).targets()).containsExactly(Topic.of("buses"));
    assertThat(read(DatasetReader.builder().defaultTarget(Topic.of("buses")), file).targets())
        .containsExactly(Topic.of("buses"));
    assertThat(read(DatasetReader.builder().targetColumn(column), file).targets())
        .containsExactly(StanceObject.guess("trams"));
  }

  @Test
  void aTopicAndAClaimColumnTogetherAskWhichIsTheTarget() {
    assertThatThrownBy(
            () -> read(DatasetReader.builder(), "text,topic,claim,label\na,trams,Trams pay.,pro\n"))
        .hasMessageContaining("option targetColumn");
  }

  @Test
  void labelWordsMapByPolarity() throws IOException {
    String file = "text,label\na,PRO\nb, Supports\nc,Con.\nd,No_Stance\n";
    assertThat(read(buses().scheme(LabelScheme.AGREE_DISAGREE), file).examples())
        .extracting(e -> e.label().name())
        .containsExactly("agree", "agree", "disagree", "neutral");
    assertThat(read(buses(), file).scheme()).hasToString("pro, con, no_stance");
  }

  @Test
  void otherWordsNeedAMapping() throws IOException {
    String file = "text,label\na,1\nb,-1\n";
    assertThatThrownBy(() -> read(buses(), file))
        .hasMessageContaining("row 1 (line 2): unknown label \"1\"");
    assertThat(read(buses().mapLabel("1", "favor").mapLabel("-1", "against"), file).examples())
        .extracting(e -> e.label().polarity())
        .containsExactly(Polarity.FAVOR, Polarity.AGAINST);
  }

  @Test
  void probabilityColumnsAreSoftLabelsUnlessTheLabelWasCorrected() throws IOException {
    Dataset data =
        read(
            buses(),
            "text;label;favor;against;neutral\na;favor;0,5;0,25;0,25\nb;against;0,9;0,1;0\n");
    assertThat(data.examples().get(0).distribution().toArray()).containsExactly(0.5, 0.25, 0.25);
    assertThat(data.examples().get(1).distribution().toArray()).containsExactly(0, 1, 0);
  }

  @Test
  void eachFaultNamesItsCause() {
    assertThatThrownBy(() -> read(buses(), "body,label\na,pro\n"))
        .hasMessageContaining("no column \"text\"")
        .hasMessageContaining("\"body\"");
    assertThatThrownBy(() -> read(buses(), "text,label\na,pro\n ,con\n"))
        .hasMessageContaining("row 2 (line 3): the text is empty");
    assertThatThrownBy(() -> read(DatasetReader.builder(), "text,target,label\na,x,pro\nb,,con\n"))
        .hasMessageContaining("row 2 (line 3): the target is empty");
    assertThatThrownBy(() -> read(DatasetReader.builder(), "text,label\na,pro\n"))
        .hasMessageContaining("one topic, claim or frame");
    assertThatThrownBy(() -> read(buses(), "text,label\na,pro\nb,FAVOR\n"))
        .hasMessageContaining("two classes");
  }

  @ParameterizedTest
  @CsvSource({
    "nuclear power,TOPIC",
    "Legalization of Abortion,TOPIC",
    "the U.S.,TOPIC",
    "right to be forgotten,TOPIC",
    "free will,TOPIC",
    "public works,TOPIC",
    "Vaccines cause harm,CLAIM",
    "We should ban cars,CLAIM",
    "Taxes rose.,CLAIM",
    "核电,TOPIC",
    "应该禁止燃放烟花。,CLAIM",
    "原発を再稼働すべきですか？,CLAIM"
  })
  void aSentenceIsAClaimAndAPhraseATopic(String target, StanceObject.Type type) {
    assertThat(StanceObject.guess(target).type()).isEqualTo(type);
  }

  @ParameterizedTest
  @ValueSource(strings = {"d.csv", "d.jsonl.gz"})
  void aDatasetReadsBackAsWritten(String name) {
    LabelScheme scheme = LabelScheme.SUPPORT_REFUTE;
    Document article = Document.of("=Title", List.of("One.", "Two \uD83D\uDE00."));
    Dataset data =
        Dataset.of(
            scheme,
            List.of(
                Example.of(
                        "007",
                        Query.of(article, Frame.of("x")),
                        Distribution.of(scheme, 0.5, 0.25, 0.125, 0.125))
                    .withWeight(2)
                    .withEvidence(List.of(EvidenceSpan.of(article, 6, 9, 1))),
                Example.of(
                    "b",
                    Query.of("text", Claim.of("y")),
                    Distribution.certain(scheme, scheme.get(3)))));
    data.write(folder.resolve(name));
    assertThat(Dataset.read(folder.resolve(name)).examples()).isEqualTo(data.examples());
  }

  @Test
  void gwsdReadsAsPublished() {
    Path file = SharedData.path("gwsd/GWSD.tsv");
    Dataset all = Dataset.read(file);
    assertThat(all.scheme()).isEqualTo(LabelScheme.AGREE_DISAGREE);
    // Table 3 of Luo et al. (2020).
    assertThat(
            all.examples().stream()
                .collect(Collectors.groupingBy(e -> e.label().name(), Collectors.counting())))
        .isEqualTo(Map.of("neutral", 873L, "agree", 777L, "disagree", 400L));
    assertThat(all.examples()).allMatch(e -> e.distribution().probability(e.label()) < 1);
    assertThat(DatasetReader.builder().split("test").build().read(file).size()).isEqualTo(200);
    assertThat(DatasetReader.builder().defaultSplit("train").build().read(file).size())
        .isEqualTo(1850);
  }
}
