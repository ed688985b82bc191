package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.calibration.CalibratedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrainCommandTest {
  private static final Path SAMPLE =
      Path.of(System.getProperty("stancekit.root", ".."), "examples/samples/bike-lanes.csv");
  private static final Query QUERY =
      Query.of("Remove these empty lanes, a waste of money.", Topic.of("bike lanes"));

  @TempDir Path folder;

  private Path out() {
    return folder.resolve("model.stance");
  }

  private Cli train(Path file, String flags) {
    return Cli.run(
        Stream.concat(Stream.of("train", file, "--out", out()), Arrays.stream(flags.split(" ")))
            .toArray());
  }

  @ParameterizedTest
  @ValueSource(strings = {"logistic", "svm", "bilstm"})
  void theBareFormGivesAWorkingModel(String encoder) {
    Cli run = train(SAMPLE, "--encoder " + encoder);
    assertThat(run.code()).as(run.err()).isZero();
    assertThat(run.out())
        .contains("Trained " + encoder + " on 90 examples", "bike lanes", "Saved " + out());
    assertThat(StanceModel.load(out()).predict(QUERY).label().name()).isEqualTo("against");
  }

  @Test
  void flagsReachTheTrainerOrDrawAWarning() {
    Cli run =
        train(
            SAMPLE,
            "--encoder svm --kernel rbf --gamma 0.5 --cost 3 --ngrams 1 --hard-labels --class-weight against=2 --epochs 4");
    assertThat(run.err()).containsOnlyOnce("has no effect").contains("--epochs");
    assertThat(StanceModel.load(out()).provenance())
        .containsEntry("kernel", "RBF")
        .containsEntry("gamma", "0.5")
        .containsEntry("c", "3.0")
        .containsEntry("label_weights", "hard, {against=2.0}");
  }

  @Test
  void anErrorRateHoldsRowsOutAndSavesLabelSets() {
    assertThat(train(SAMPLE, "--error-rate 0.1").out()).contains("Calibrated on 18 rows");
    StanceModel model = StanceModel.load(out());
    assertThat(model.provenance()).containsEntry("examples", "72");
    assertThat(model.predict(QUERY).labelSet()).isPresent();
  }

  @Test
  void calibrateMayReplaceTheModelThatItReads() throws IOException {
    List<String> lines = Files.readAllLines(SAMPLE);
    train(Files.write(folder.resolve("train.csv"), lines.subList(0, 61)), "--encoder logistic");
    Path held =
        Files.write(
            folder.resolve("held.csv"),
            Stream.concat(Stream.of("id,text,ignored,label"), lines.stream().skip(61)).toList());
    Cli run = Cli.run("calibrate", held, "--model", out(), "--error-rate", "0.2", "--out", out());
    assertThat(run.out()).as(run.err()).contains("Calibrated on 30 rows");
    assertThat(((CalibratedModel) StanceModel.load(out())).errorRate()).hasValue(0.2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a,t,favor;b,t,favor|--encoder logistic|two classes",
        ";|--encoder svm|no labelled rows",
        "a,t,favor;b,t,against|--encoder bilstm --learning-rate 1e39|NaN",
        "a,t,favor;b,t,against|--encoder bilstm --vectors none.txt|no file none.txt",
        "a,t,favor;b,t,against|--cost 0|above 0",
        "a,t,favor;b,t,against|--encoder tree|--encoder"
      })
  void aFailureLeavesAnExistingModelWhole(String rows, String flags, String cause)
      throws IOException {
    Path file = folder.resolve("rows.csv");
    train(
        Files.writeString(file, "text,target,label\nyes,t,favor\nno,t,against\n"),
        "--encoder logistic");
    byte[] old = Files.readAllBytes(out());
    Cli run =
        train(Files.writeString(file, "text,target,label\n" + rows.replace(';', '\n')), flags);
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).contains(cause);
    assertThat(out()).hasBinaryContent(old);
    assertThat(folder.toFile().list()).hasSize(2);
  }

  @Test
  void refusesABadOutBeforeReadingTheData() throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "kept");
    assertThat(Cli.run("train", "missing.csv", "--out", file.resolve("m.stance")).err())
        .contains("cannot write");
    assertThat(Cli.run("train", "missing.csv", "--out", folder).err()).contains("is a folder");
    assertThat(Cli.run("train", file, "--out", file).err()).contains("is the input file");
  }

  @Test
  void testRowsAreNeverTrainedOnNorTrainingRowsScored() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("rows.csv"),
            """
            text,label,target,Split
            yes,favor,tax,train
            no,against,tax,
            never,against,tax,Test
            sure,favor,tax,validation
            """);
    Cli unasked = train(file, "--encoder logistic");
    assertThat(unasked.out()).contains("on 2 examples");
    assertThat(unasked.err()).containsOnlyOnce("using its train rows");
    assertThat(Cli.run("evaluate", file, "--model", out(), "--json").out()).contains("\"rows\":3");
    assertThat(Cli.run("predict", file, "--model", out(), "--split", "test").out()).hasLineCount(1);
    Cli all = train(file, "--split all");
    assertThat(all.out()).contains("on 4 examples");
    assertThat(all.err()).isEmpty();
    for (String command : List.of("predict", "evaluate")) {
      Cli mistyped = Cli.run(command, file, "--model", out(), "--split", "tset");
      assertThat(mistyped.code()).isEqualTo(2);
      assertThat(mistyped.err()).contains("\"tset\"", "\"Test\"", "--split");
    }
  }

  @Test
  void theEvidenceModelTakesTheSharedFlags() {
    Cli run =
        train(
            SAMPLE,
            "--encoder evidence --base bilstm --epochs 1 --hidden-units 4 --hard-labels --balance-classes");
    assertThat(run.err()).doesNotContain("has no effect");
    assertThat(StanceModel.load(out()).provenance())
        .containsEntry("hidden_units", "4")
        .containsEntry("label_weights", "hard, balanced");
  }

  @Test
  void aDeviceThatTheEncoderCannotUseDrawsAWarning() {
    assertThat(train(SAMPLE, "--device gpu").err()).contains("--device has no effect");
  }
}
