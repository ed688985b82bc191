package io.github.stancekit.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.stancekit.Distribution;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.ModelUnavailableException;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.data.Table;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writing where the file system has no locks, and two runs that write one file. */
class TwoWritersTest {
  /** What Lustre answers when it is mounted without locks. */
  private static final PartialFile.Locks NO_LOCKS =
      channel -> {
        throw new IOException("Function not implemented");
      };

  @TempDir Path folder;
  private PartialFile.Locks locks = NO_LOCKS;
  private String name = "out.csv";

  @BeforeEach
  void writeTheInput() throws IOException {
    Files.writeString(folder.resolve("in.csv"), "text\none\ntwo\nthree\n");
  }

  /** Gives every row one label, and shows each text to {@code asked} first. */
  private void run(String label, Consumer<String> asked) {
    StanceModel model =
        new StanceModel() {
          @Override
          public LabelScheme scheme() {
            return LabelScheme.FAVOR_AGAINST;
          }

          @Override
          public List<Prediction> predict(List<Query> queries) {
            queries.forEach(query -> asked.accept(query.document().text()));
            return queries.stream()
                .map(query -> Prediction.of(Distribution.certain(scheme(), scheme().get(label))))
                .toList();
          }
        };
    FilePrediction.builder()
        .reader(DatasetReader.builder().target(Topic.of("tolls")))
        .out(folder.resolve(name))
        .locks(locks)
        .build()
        .run(model, folder.resolve("in.csv"));
  }

  private static Consumer<String> at(String text, Runnable event) {
    return asked -> {
      if (asked.equals(text)) {
        event.run();
      }
    };
  }

  private void assertOnlyTheOutputIsLeft(String label) {
    try (Table table = Table.open(folder.resolve(name))) {
      assertThat(table.rows().map(row -> row.text("id") + " " + row.text("label")))
          .containsExactly("1 " + label, "2 " + label, "3 " + label);
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.csv", name);
  }

  @Test
  void withNoLocksTheOutputIsWritten() {
    run("favor", text -> {});
    assertOnlyTheOutputIsLeft("favor");
  }

  @Test
  void withNoLocksAStoppedRunGoesOn() {
    Runnable stop =
        () -> {
          throw new ModelUnavailableException("no credit", null);
        };
    assertThatThrownBy(() -> run("favor", at("three", stop))).hasMessage("no credit");
    List<String> asked = new ArrayList<>();
    run("favor", asked::add);
    assertThat(asked).containsExactly("three");
    assertOnlyTheOutputIsLeft("favor");
  }

  /** The labels "against" and "neutral" are as long as each other, so sizes tell nothing. */
  @ParameterizedTest
  @ValueSource(strings = {"out.csv", "out.jsonl.gz"})
  void withNoLocksTheEarlierRunStopsAndSpoilsNothing(String file) {
    name = file;
    assertThatThrownBy(() -> run("against", at("two", () -> run("neutral", text -> {}))))
        .hasMessageContaining("another run is writing");
    assertOnlyTheOutputIsLeft("neutral");
  }

  @Test
  void withNoLocksARunThatGivesWayLeavesTheOthersFileAlone() throws IOException {
    Path out = folder.resolve(name);
    try (PartialFile earlier = new PartialFile(out, NO_LOCKS);
        PartialFile later = new PartialFile(out, NO_LOCKS)) {
      later.writer().write("later");
      later.sync();
      earlier.writer().write("first");
      assertThatThrownBy(earlier::sync).hasMessageContaining("another run is writing");
      assertThatThrownBy(earlier::commit).hasMessageContaining("another run is writing");
      earlier.discard();
      later.commit();
    }
    assertThat(out).hasContent("later");
  }

  @Test
  void withLocksTheLaterRunIsRefused() {
    locks = FileChannel::tryLock;
    List<Throwable> refusals = new ArrayList<>();
    run("against", at("two", () -> refusals.add(catchThrowable(() -> run("neutral", text -> {})))));
    assertThat(refusals.get(0)).hasMessageContaining("another run is writing");
    assertOnlyTheOutputIsLeft("against");
  }
}
