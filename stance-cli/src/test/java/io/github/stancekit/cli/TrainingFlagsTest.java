package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.Dataset;
import io.github.stancekit.Frame;
import io.github.stancekit.Label;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.Trainer;
import io.github.stancekit.transformer.TransformerTrainer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each flag of {@code train} and {@code distill} does to the model. */
class TrainingFlagsTest {
  private static final Topic BUSES = Topic.of("buses");
  private static final List<String> CUES = List.of("good", "awful", "weather", "good");
  private static final List<String> LABELS = List.of("favor", "against", "neutral", "favor");

  /** The quickest way to train each kind of model. */
  private static final Map<String, String> RUNS =
      Map.of(
          "logistic", "train ./soft.csv",
          "svm", "train ./soft.csv --encoder svm",
          "rbf", "train ./soft.csv --encoder svm --kernel rbf",
          "bilstm", "train ./soft.csv --encoder bilstm --epochs 2 --hidden-units 2",
          "vectors",
              "train ./soft.csv --encoder bilstm --epochs 2 --hidden-units 2 --vectors ./vectors.txt",
          "sentence", "train ./soft.csv --encoder sentence --base ./tiny",
          "transformer",
              "train ./soft.csv --encoder transformer --base ./tiny --epochs 1 --learning-rate 0.01",
          "evidence",
              "train ./marked.csv --encoder evidence --base bilstm --epochs 1 --hidden-units 2",
          "student", "distill ./soft.csv --model ./teacher.stance --encoder logistic",
          "tiny student",
              "distill ./soft.csv --model ./teacher.stance --base ./tiny --epochs 1 --learning-rate 0.01");

  private static final Map<String, List<Prediction>> usualAnswers = new HashMap<>();
  private static Workspace work;

  @BeforeAll
  static void prepare(@TempDir Path folder) {
    work = new Workspace(folder);
    work.tinyCheckpoint("tiny");
    work.write("rows.csv", "text,target,label", 60, i -> text(i) + ",buses," + LABELS.get(i % 4));
    List<String> shares = List.of("0.7,0.2,0.1", "0.2,0.7,0.1", "0.1,0.2,0.7", "0.6,0.1,0.3");
    work.write(
        "soft.csv",
        "text,target,favor,against,neutral",
        20,
        i -> text(i) + ",buses," + shares.get(i % 4));
    work.write(
        "marked.csv",
        "text,target,label,evidence",
        32,
        i -> "It rained. " + text(i) + " We met today.,buses," + LABELS.get(i % 4) + "," + text(i));
    work.write("vectors.txt", "good 1 0 0.5\nawful -1 0 0.5\nweather 0 1 0\nbuses 0 0 1\n");
    work.out("train ./rows.csv --out ./teacher.stance");
  }

  private static String text(int i) {
    return "The buses are " + CUES.get(i % 4) + " on route " + (10 + i % 11) + ".";
  }

  private static StanceModel train(String command) {
    Cli run = work.run(command + " --out ./model.stance");
    assertThat(run.code()).as(run.err()).isZero();
    assertThat(run.err()).doesNotContain("no effect");
    return StanceModel.load(work.path("model.stance"));
  }

  private static List<Prediction> answers(String command, String... texts) {
    try (StanceModel model = train(command)) {
      return model.predict(Stream.of(texts).map(text -> Query.of(text, BUSES)).toList());
    }
  }

  private static List<Prediction> probe(String command) {
    return answers(command, text(0), text(1), "It rained. We met today. " + text(2));
  }

  /** Adds a flag and its value, in place of the run's own. */
  private static String with(String kind, String flag) {
    return RUNS.get(kind).replaceFirst(" " + flag.split(" ", -1)[0] + " \\S+", "") + " " + flag;
  }

  /** The usual run is made twice, so that a difference can come only from the flag. */
  private static List<Prediction> usual(String kind) {
    return usualAnswers.computeIfAbsent(
        kind,
        name -> {
          List<Prediction> answers = probe(RUNS.get(name));
          assertThat(probe(RUNS.get(name))).isEqualTo(answers);
          return answers;
        });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          logistic     | --penalty l1, --no-tf-idf, --hard-labels, --balance-classes
          svm          | --cost 0.01, --kernel polynomial, --ngrams 1, --class-weight against=5
          rbf          | --gamma 3
          bilstm       | --epochs 3, --learning-rate 0.1, --batch-size 2, --hidden-units 3, --seed 1
          bilstm       | --hard-labels, --vectors ./vectors.txt
          vectors      | --learn-vectors
          sentence     | --cost 0.001, --hard-labels
          transformer  | --epochs 2, --learning-rate 0.03, --batch-size 20, --seed 1, --hard-labels
          transformer  | --frozen-layers 2, --bfloat16, --unlabelled ./soft.csv
          evidence     | --epochs 2, --learning-rate 0.1, --batch-size 1, --hidden-units 3, --seed 1
          evidence     | --class-weight against=5, --vectors ./vectors.txt
          evidence     | --supervision stance_only, --supervision gold_evidence
          student      | --hard-labels, --class-weight against=5, --rows 15
          tiny student | --epochs 2, --frozen-layers 2
          """)
  void eachFlagReachesItsTrainerAndChangesTheAnswers(String kind, String flags) {
    for (String flag : flags.split(", ", -1)) {
      assertThat(probe(with(kind, flag))).as(flag).isNotEqualTo(usual(kind));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          logistic | --remove-stopwords | good          | the good
          logistic | --convert-digits   | route 10      | route 11
          logistic | --no-stems         | awfully       | unseen
          logistic | --ngrams 1         | are good      | good are
          """)
  void aFlagMakesTwoTextsTheSame(String kind, String flag, String one, String other) {
    assertThat(gap(answers(RUNS.get(kind), one, other))).isGreaterThan(1e-5);
    assertThat(gap(answers(with(kind, flag), one, other))).isLessThan(1e-6);
  }

  @Test
  void maxWordsHasALongerTextReadInPieces() {
    String[] texts = {"good buses on", "good buses awful"};
    List<Prediction> pieces = answers(with("bilstm", "--max-words 2"), texts);
    assertThat(pieces)
        .noneMatch(Prediction::truncated)
        .isNotEqualTo(answers(RUNS.get("bilstm"), texts));
    assertThat(gap(pieces)).isGreaterThan(1e-5);
  }

  private static double gap(List<Prediction> two) {
    return Math.abs(two.get(0).confidence() - two.get(1).confidence());
  }

  private static double against(String flags) {
    Prediction answer = answers("train ./rows.csv " + flags, "The buses").get(0);
    return answer.distribution().probability(answer.distribution().scheme().get("against"));
  }

  @Test
  void weightsFavorALabelAndALowCostMakesAModelUnsure() {
    double usual = against("");
    assertThat(against("--class-weight against=5")).isGreaterThan(usual);
    assertThat(against("--balance-classes")).isGreaterThan(usual);
    assertThat(probe(with("logistic", "--cost 0.01")).get(1).confidence())
        .isLessThan(usual("logistic").get(1).confidence());
  }

  @Test
  void theThreadsReachTheTrainer() {
    assertThat(probe(with("transformer", "--threads 1"))).hasSize(3);
    assertThat(work.run(with("transformer", "--threads 0") + " --out ./none.stance").err())
        .contains("threads must be from 1");
  }

  @Test
  void theSeedChoosesTheRowsToDistilOn() {
    assertThat(probe(with("student", "--rows 15 --seed 1")))
        .isNotEqualTo(probe(with("student", "--rows 15")));
  }

  @Test
  void calibrateSetsTheShareThatIsHeldOut() {
    assertThat(work.out("train ./rows.csv --calibrate 0.5 --out ./model.stance"))
        .contains("Calibrated on 30 rows");
  }

  @Test
  void labelsAreMappedAndOrdered() {
    work.write("coded.csv", "text,label\ngood,x\nawful,y\n");
    assertThat(work.refusal("train ./coded.csv --topic buses --out ./model.stance"))
        .contains("\"x\"");
    assertThat(
            answers(
                "train ./coded.csv --topic buses --label-map x=favor,y=against", "good", "awful"))
        .extracting(answer -> answer.label().name())
        .containsExactly("favor", "against");
    try (StanceModel model =
        train("train ./coded.csv --frame 'Buses help.' --labels y=against,x=favor")) {
      assertThat(model.scheme().labels()).extracting(Label::name).containsExactly("y", "x");
      assertThat(model.fixedTarget()).contains(Frame.of("Buses help."));
    }
    assertThat(
            work.row(
                    "evaluate ./coded.csv --model ./teacher.stance --json --label-map x=favor,y=against")
                .get("accuracy")
                .asDouble())
        .isEqualTo(1);
  }

  @Test
  void aTargetTypeOverrulesTheGuess() {
    try (StanceModel model = train("train ./rows.csv --target-type frame")) {
      assertThat(model.fixedTarget()).contains(Frame.of("buses"));
    }
  }

  @Test
  void candidatesBoundTheEvidenceAndNoReaderLeavesTheReaderOut() {
    String evidence = "train ./marked.csv --encoder evidence --base ./tiny --epochs 1 --no-reader";
    try (StanceModel model = train(evidence + " --candidates relevant:1")) {
      assertThat(model.provenance()).containsEntry("reader", "false");
      assertThat(model.predict("It rained. The buses are good. We met.", BUSES).evidence())
          .allMatch(span -> span.text().equals("The buses are good."));
    }
    assertThat(probe(with("evidence", "--candidates lead"))).isNotEqualTo(usual("evidence"));
  }

  @Test
  void maxTokensSplitsALongerText() {
    String fills = "good ".repeat(14);
    assertThat(
            answers(
                with("transformer", "--max-tokens 16 --target-as-input false"),
                fills,
                fills + "good"))
        .doesNotHaveDuplicates()
        .noneMatch(Prediction::truncated);
  }

  @Test
  void theTargetIsReadOnlyIfAskedFor() {
    work.write("two.csv", "text,target,label\ngood,buses,favor\ngood,weather,against\n");
    for (boolean reads : new boolean[] {true, false}) {
      try (StanceModel model =
          train(
              "train ./two.csv --encoder transformer --base ./tiny --epochs 1 --target-as-input "
                  + reads)) {
        assertThat(model.predict("good", BUSES).equals(model.predict("good", Topic.of("weather"))))
            .isNotEqualTo(reads);
      }
    }
  }

  @Test
  void anAdaptersSizeFollowsItsRank() throws IOException {
    long[] sizes = new long[2];
    for (int i = 0; i < 2; i++) {
      work.out(with("transformer", "--adapter-rank " + (1 + 7 * i)) + " --out ./adapter.stance");
      sizes[i] = Files.size(work.path("adapter.stance"));
    }
    assertThat(sizes[1]).isGreaterThan(2 * sizes[0]);
  }

  @Test
  void validationHoldsRowsOutOfTraining() {
    String whole = RUNS.get("transformer").replace("soft", "rows") + " --batch-size 60";
    assertThat(probe(whole + " --validation 0.5")).isNotEqualTo(probe(whole));
  }

  @Test
  void aRunTakesUpTheStateThatAKilledOneLeftInItsCheckpoints() {
    Trainer killed =
        TransformerTrainer.builder()
            .base(work.path("tiny").toString())
            .epochs(2)
            .learningRate(0.01)
            .checkpoints(work.path("state"))
            .progress(
                (task, done, total) -> {
                  if (task.startsWith("Training") && done == 3) {
                    throw new CancellationException();
                  }
                })
            .build();
    assertThatThrownBy(() -> killed.train(Dataset.read(work.path("soft.csv"))))
        .isInstanceOf(CancellationException.class);
    String command = with("transformer", "--epochs 2");
    List<Prediction> unbroken = probe(command);
    assertThat(work.path("state")).isNotEmptyDirectory();
    assertThat(probe(command + " --checkpoints ./state")).isEqualTo(unbroken);
    assertThat(work.path("state")).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({"transformer", "sentence", "tiny student"})
  void aDeviceThatIsNotThereStopsTheRun(String kind) {
    Cli run = work.run(with(kind, "--device gpu:99") + " --out ./none.stance");
    assertThat(run.err()).contains("GPU");
    assertThat(work.path("none.stance")).doesNotExist();
  }
}
