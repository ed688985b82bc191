package io.github.stancekit.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.ModelUnavailableException;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.UnansweredException;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.data.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilePredictionTest {
  private static final LabelScheme SCHEME = LabelScheme.FAVOR_AGAINST;

  @TempDir Path folder;
  private final List<String> asked = new ArrayList<>();
  private String failsAt = "never";

  /** Is against a text that says "hurt", with that word as its evidence. */
  private final StanceModel model =
      new StanceModel() {
        @Override
        public LabelScheme scheme() {
          return SCHEME;
        }

        @Override
        public List<Prediction> predict(List<Query> queries) {
          return queries.stream().map(query -> judge(query.document())).toList();
        }
      };

  private Prediction judge(Document document) {
    if (document.text().equals(failsAt)) {
      throw new ModelUnavailableException("no credit", null);
    }
    if (document.text().equals("declined")) {
      throw new UnansweredException("the model refused", null);
    }
    asked.add(document.text());
    int at = document.text().lastIndexOf("hurt");
    return Prediction.of(Distribution.certain(SCHEME, SCHEME.get(at < 0 ? "favor" : "against")))
        .withEvidence(at < 0 ? List.of() : List.of(EvidenceSpan.of(document, at, at + 4, 1)));
  }

  private FilePrediction.Builder job(String topic) {
    return FilePrediction.builder()
        .reader(DatasetReader.builder().target(Topic.of(topic)))
        .out(folder.resolve("out.csv"));
  }

  private Path input(String content) throws IOException {
    return Files.writeString(folder.resolve("in.csv"), content);
  }

  private List<String> column(String name) {
    try (Table table = Table.open(folder.resolve("out.csv"))) {
      return table.rows().map(row -> row.text(name)).toList();
    }
  }

  @Test
  void aStoppedJobGoesOnOnlyWithTheSameTarget() throws IOException {
    Path in = input("text\none\ntwo\nthree\n");
    failsAt = "three";
    assertThatThrownBy(() -> job("tolls").build().run(model, in)).hasMessage("no credit");
    failsAt = "never";
    assertThatThrownBy(() -> job("trams").build().run(model, in))
        .hasMessageContaining("other texts or targets");

    asked.clear();
    job("tolls").build().run(model, in);
    assertThat(asked).containsExactly("three");
    assertThat(column("id")).containsExactly("1", "2", "3");
  }

  @Test
  void aDeclinedRowIsTheOnlyOneLost() throws IOException {
    FilePrediction job = job("tolls").build();
    assertThat(job.run(model, input("text\none\ndeclined\nthree\n")).unanswered()).isEqualTo(1);
    assertThat(column("id")).containsExactly("1", "3");

    Path none = input("text\ndeclined\n");
    assertThatThrownBy(() -> job.run(model, none)).hasMessage("the model answered no row");
    assertThat(column("id")).containsExactly("1", "3");
  }

  @Test
  void theInputIsNeverTheOutput() throws IOException {
    Path in = input("text\none\n");
    assertThatThrownBy(() -> job("tolls").out(in).build().run(model, in))
        .hasMessageContaining("given twice");
    assertThat(in).hasContent("text\none");
  }

  @Test
  void sentencesThatNameTheTargetOrReferBackAreRows() throws IOException {
    String speech =
        "We honour the sanctity of borders. Sanctions hurt the poor. They hurt trade too."
            + " It is time to speak of rain. They say it is late.";
    Path in = input("id,year,text\na,2020," + speech + "\nb,2021,The harvest was good.\n");
    FilePrediction.Counts counts =
        job("sanctions").unit(PassageUnit.SENTENCE).build().run(model, in);

    assertThat(column("text")).containsExactly("Sanctions hurt the poor.", "They hurt trade too.");
    assertThat(asked.get(1)).isEqualTo("Sanctions hurt the poor. They hurt trade too.");
    assertThat(column("id")).containsExactly("a#2", "a#3");
    assertThat(column("document")).containsOnly("a");
    assertThat(column("year")).containsOnly("2020");
    assertThat(column("start")).containsExactly("35", "60");
    assertThat(column("end")).containsExactly("59", "80");
    assertThat(column("evidence").get(1)).contains("\"start\":5,\"end\":9");
    assertThat(counts.withoutPassage()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void aWrappedParagraphIsOnePassage(String end) throws IOException {
    String first = "Times are hard." + end + "Sanctions hurt.";
    Path in = input("text\n\"" + first + end + end + "Now to the weather.\"\n");
    job("sanctions").unit(PassageUnit.PARAGRAPH).build().run(model, in);
    assertThat(column("text")).containsExactly(first);
  }
}
