package io.github.stancekit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of votes that are easily misread, and the design of a sample that is easily lost. */
class VoteCasesTest {
  private static final Path CASES = Path.of("src/test/resources/votes");
  private static final String SHEET_OUTPUT =
      """
      item,label,against,favor,text,inclusion,outlet,draw
      1,favor,0.0,1.0,Build them.,0.0888889,big,da1
      2,against,1.0,0.0,Stop them.,0.8,small,da2
      3,,,,Hard to say.,0.8,small,da3
      """;

  @TempDir Path folder;

  private static Cli majority(Object... args) {
    return Cli.run(
        Stream.concat(
                Stream.of("aggregate", "--method", "majority", "--format", "csv"), Stream.of(args))
            .toArray());
  }

  private static String out(Cli run) {
    assertThat(run.code()).as(run.err()).isZero();
    return run.out();
  }

  private Path file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private Path zip(Map<String, String> entries) throws IOException {
    Path zip = folder.resolve("export.zip");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      for (Map.Entry<String, String> entry : entries.entrySet()) {
        out.putNextEntry(new ZipEntry(entry.getKey()));
        out.write(entry.getValue().getBytes(UTF_8));
      }
    }
    return zip;
  }

  @Test
  void aTextIsAnItemForEachOfItsTargets() throws IOException {
    Path votes = CASES.resolve("votes-targets.csv");
    assertThat(out(majority(votes)).lines())
        .containsExactly(
            "item,label,against,favor,target",
            "1,against,1.0,0.0,nuclear",
            "1,favor,0.0,1.0,solar");
    for (String texts : List.of("id,text\n1,Hm\n", "id,target,text\n1,Solar,Hm\n1,nuclear,Hm\n")) {
      assertThat(out(majority(votes, "--items", file("texts.csv", texts))))
          .endsWith("1,against,1.0,0.0,Hm,nuclear\n1,favor,0.0,1.0,Hm,solar\n");
    }
    assertThat(out(Cli.run("agreement", votes, "--group", "target")))
        .contains("observed_agreement\t1.0\tall", "target=solar", "target=nuclear");
    Path wide = file("wide.csv", "id,target,ann,bo\n1,solar,pro,pro\n1,coal,con,con\n");
    assertThat(out(majority(wide))).hasLineCount(3);
    Path typedOnce =
        file("once.csv", "item,target,worker,label\n1,,a,pro\n1,solar,b,pro\n1,,c,con\n");
    assertThat(out(majority(typedOnce))).hasLineCount(2).endsWith(",solar\n");
  }

  @ParameterizedTest
  @CsvSource({
    "mturk-ragged.csv, 8 votes by 3 workers on 3 items",
    "repeated-column.csv, 9 votes by 3 workers on 3 items"
  })
  void noVoteIsLost(String name, String count) {
    Cli run = majority(CASES.resolve(name));
    assertThat(out(run)).hasLineCount(4);
    assertThat(run.err()).contains(count);
  }

  @ParameterizedTest
  @CsvSource({
    "votes-confidence.csv, --worker-columns, 'coder1,coder2', '1=1 2=2 3=3'",
    "votes-final.csv, --worker-columns, 'anna,ben,cho', '1=favor 2=favor 3=against'",
    "qualtrics-numeric.csv, --item-columns, 'Q2,Q3', 'Q2=2 Q3=1'",
    "prolific-question-column.csv, --label-column, What is the stance?, d1=favor d2=against"
  })
  void asksWhichColumnsVote(String name, String flag, String answer, String labels) {
    Cli refused = majority(CASES.resolve(name), "--keep-last");
    assertThat(refused.code()).isEqualTo(2);
    assertThat(refused.err()).contains(name, flag);
    assertThat(out(majority(CASES.resolve(name), flag, answer)).lines().skip(1))
        .map(row -> row.replaceFirst("^([^,]*),([^,]*).*", "$1=$2"))
        .containsExactly(labels.split(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "'anna,anna_tone,ben', 2",
    "'anna stance,anna tone,ben stance', 0",
    "'anna,ben,Consensus', 2",
    "'rater1,rater2,rater2Confidence', 2",
    "'Anna,Anna B,Finn', 0",
    "'coder_1,coder_2,coder_3', 0"
  })
  void aColumnsNameCanCastDoubt(String header, int code) throws IOException {
    assertThat(majority(file("v.csv", "id," + header + "\n1,1,1,2\n2,2,2,1\n")).code())
        .isEqualTo(code);
  }

  @Test
  void codedAnswersToStatementsAloneNeedNoFlag() throws IOException {
    String survey = Files.readString(CASES.resolve("qualtrics-numeric.csv"));
    Path statements = file("s.csv", survey.replace("What is your gender?", "Lanes are wide."));
    assertThat(out(majority(statements))).hasLineCount(4);
  }

  @Test
  void theNewestVoteIsTheLast() throws IOException {
    Path studio = CASES.resolve("label-studio-newest-first.csv");
    assertThat(out(majority(studio, "--keep-last"))).contains("\n1,favor,");
    Path plain =
        file(
            "v.csv",
            "item,worker,label,timestamp\n1,a,pro,2024-03-04 10:00\n1,a,con,2024-03-04 09:00\n");
    assertThat(out(majority(plain, "--keep-last"))).contains("\n1,pro,");
  }

  @Test
  void aFileForEachCoderIsAWorkerForEachFile() throws IOException {
    Path coders = CASES.resolve("file-per-coder");
    Path admin = coders.resolve("admin.jsonl");
    Path other = coders.resolve("coder2.jsonl");
    String agreement = out(Cli.run("agreement", coders, "--pair", "admin", "coder2"));
    assertThat(agreement).contains("alpha_nominal\t0.765957");
    Path zip =
        zip(
            Map.of(
                "admin.jsonl", Files.readString(admin), "coder2.jsonl", Files.readString(other)));
    assertThat(out(Cli.run("agreement", zip, "--pair", "admin", "coder2"))).isEqualTo(agreement);
    assertThat(out(Cli.run("agreement", admin, other, "--pair", "admin", "coder2")))
        .isEqualTo(agreement);
    assertThat(out(majority(coders))).contains(",Rip the lanes out.\n");
    Path shifted = file("shifted.jsonl", Files.readString(other).replace("Rip", "Take"));
    assertThat(majority(admin, shifted).err()).contains("another text");
  }

  /** pandas writes 7 as 7.0 in a column that has a gap. */
  @Test
  void anIdIsTheSameWithAPointAndAZero() throws IOException {
    Path plain = file("anna.csv", "id,text,label\n7,Keep it.,pro\n07,Sell it.,con\n");
    Path pandas = file("ben.csv", "id,text,label\n7.0,Keep it.,pro\n7.1,Wait.,con\n");
    assertThat(out(majority(plain, pandas)).lines().skip(1))
        .containsExactlyInAnyOrder(
            "7,pro,0.0,1.0,Keep it.", "07,con,1.0,0.0,Sell it.", "7.1,con,1.0,0.0,Wait.");
    Path votes = file("v.csv", "item,worker,label\n7.0,3,pro\n7.0,4,pro\n");
    assertThat(out(majority(votes, "--items", plain))).endsWith("\n7.0,pro,1.0,Keep it.\n");
    Path twice = file("twice.csv", "item,worker,label\na,3,con\na,3.0,pro\n");
    assertThat(out(majority(twice, "--keep-last"))).endsWith("\na,pro,0.0,1.0\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Caf\u00e9s\r\nstay.", "Caf\u00e9s\u00a0stay.", "Cafe\u0301s\nstay."})
  void aCodersProgramMayRespaceAText(String saved) throws IOException {
    Path first = file("anna.csv", "id,text,label\n1,\"Caf\u00e9s\nstay.\",pro\n");
    Path second = file("ben.csv", "id,text,label\n1,\"" + saved + "\",con\n");
    assertThat(out(majority(first, second))).endsWith(",0.5,0.5,\"Caf\u00e9s\nstay.\"\n");
  }

  @Test
  void prolificsZipIsReadOnce() throws IOException {
    String answer =
        "\"response\": {\"type\": \"multiple_choice\", \"answer\": [{\"value\": \"pro\"}]}";
    Path zip =
        zip(
            Map.of(
                "README.md",
                "# Export",
                "batch.json",
                "{\"id\": \"b\"}",
                "responses-by-task.jsonl",
                "{\"task_id\": \"t\", \"responses\": [{\"participant_id\": \"p\", "
                    + answer
                    + "}]}\n",
                "responses-by-submission.jsonl",
                "{\"participant_id\": \"p\", \"responses\": [{\"task_id\": \"t\", "
                    + answer
                    + "}]}\n"));
    Cli run = majority(zip);
    assertThat(out(run)).isEqualTo("item,label,pro\nt,pro,1.0\n");
    assertThat(run.err()).contains("Prolific", "1 votes");
  }

  private static String sheet(String header, String first, String second) {
    return """
        id,text,inclusion,gold,outlet,draw%s
        1,Build them.,0.0888889,%s
        2,Stop them.,0.8,%s
        3,Hard to say.,0.8,,small,da3%s
        """
        .formatted(header, first, second, header.replaceAll("[^,]", ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"columns", "files", "items"})
  void aSheetsDesignStaysWithItsLabels(String layout) throws IOException {
    String filled = sheet("", "favor,big,da1", "against,small,da2");
    Cli run =
        switch (layout) {
          case "columns" ->
              majority(
                  file("s.csv", sheet(",anna,ben", ",big,da1,favor,favor", ",small,da2,against,")));
          case "files" -> majority(file("anna/s.csv", filled), file("ben/s.csv", filled));
          default ->
              majority(
                  file("v.csv", "item,worker,label\n1,a,favor\n2,a,against\n"),
                  "--items",
                  file("s.csv", sheet("", ",big,da1", ",small,da2")));
        };
    assertThat(out(run)).isEqualTo(SHEET_OUTPUT);
  }
}
