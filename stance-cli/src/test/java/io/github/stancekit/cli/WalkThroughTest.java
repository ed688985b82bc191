package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.models.Models;
import io.github.stancekit.testing.HubModels;
import io.github.stancekit.testing.Output;
import io.github.stancekit.testing.SharedData;
import io.github.stancekit.transformer.SentenceEncoder;
import io.github.stancekit.zeroshot.ZeroShot;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the commands of each walk-through's {@code console} blocks on a copy of the samples, and
 * compares what they print with what the page shows, of which a last line "..." leaves out the
 * rest. The page as it would now read is left in {@code target/walk-throughs}.
 */
class WalkThroughTest {
  /** A command after "$ ", with its continuation lines, and then its output. */
  private static final Pattern STEP =
      Pattern.compile("(?ms)^\\$ (.*?[^\\\\])\n(.*?)(?=^\\$ |^```)");

  private static final Pattern PROGRAM = Pattern.compile("(?s)```java\n(import .*?)```");
  private static final Pattern FILE =
      Pattern.compile("[\\w/-]+(/|\\.(csv|tsv|jsonl|stance|html|svg|txt|java))");
  private static final Pattern TOKEN = Pattern.compile("-?\\d+(\\.\\d+)?|\\p{L}+|\\S");

  /**
   * Another processor rounds int8 products differently, which moves a probability by up to this.
   * Words, counts and signs must be the same, so the pages use texts with clear answers.
   */
  private static final double ROUNDING = 0.04;

  private static boolean modelsAreThere;

  @TempDir Path folder;

  @BeforeEach
  void printAsOnATerminal() {
    System.setProperty("stance.terminal", "true");
  }

  @AfterEach
  void printAsToAPipe() {
    System.clearProperty("stance.terminal");
  }

  @ParameterizedTest
  @ValueSource(strings = {"for-engineers.md", "for-researchers.md", "for-fact-checkers.md"})
  void thePageShowsWhatItsCommandsPrint(String name) throws Exception {
    if (!modelsAreThere) {
      HubModels.load(ZeroShot::load).close();
      HubModels.load(SentenceEncoder::load).close();
      modelsAreThere = true;
    }
    Path root = SharedData.root();
    FileUtils.copyDirectory(root.resolve("examples/samples").toFile(), folder.toFile());
    String page = Files.readString(root.resolve("docs").resolve(name)).replace("\r\n", "\n");
    assertThat(STEP.matcher(page).results()).hasSizeGreaterThan(2);

    List<String> stale = new ArrayList<>();
    StringBuilder current = new StringBuilder();
    Matcher step = STEP.matcher(page);
    while (step.find()) {
      List<String> words = Cli.words(step.group(1).replace("\\\n", ""));
      String printed = run(words, page).replace(folder + File.separator, "");
      String shown = step.group(2);
      if (shown.endsWith("\n...\n")) {
        printed = head(shown.lines().count() - 1, printed) + "...\n";
      }
      if (!matches(shown, printed)) {
        stale.add("$ " + step.group(1) + "\n" + printed);
      }
      step.appendReplacement(
          current, Matcher.quoteReplacement("$ " + step.group(1) + "\n" + printed));
    }
    Path copy = Files.createDirectories(Path.of("target", "walk-throughs")).resolve(name);
    Files.writeString(copy, step.appendTail(current));
    assertThat(stale).as("docs/%s shows other output; compare %s", name, copy).isEmpty();
  }

  /** The pages count these answers, so new weights must not bring any of them near a tie. */
  @Test
  void noCommentInTheSampleIsACloseCall() {
    Path file = SharedData.root().resolve("examples/samples/bike-lane-comments.tsv");
    try (StanceModel model = HubModels.load(() -> Models.load("default"));
        Table comments = Table.open(file)) {
      for (Row row : comments.rows().toList()) {
        double[] odds =
            model.predict(row.get("text"), Topic.of("bike lanes")).distribution().toArray();
        Arrays.sort(odds);
        assertThat(odds[2] - odds[1]).as(row.get("text")).isGreaterThan(4 * ROUNDING);
      }
    }
  }

  @Test
  void onlyRoundingIsForgiven() {
    assertThat(matches("c01  favor  0.91 12", "c01 favor 0.88 12")).isTrue();
    assertThat(matches("gap -0.01", "gap 0.02")).isFalse();
    assertThat(matches("rows 12", "rows 13")).isFalse();
    assertThat(matches("favor 0.91", "favor 0.86")).isFalse();
    assertThat(matches("favor 0.91", "against 0.91")).isFalse();
    assertThat(matches("c01 favor", "c02 favor")).isFalse();
    assertThat(matches("favor", "favor\nagainst")).isFalse();
  }

  private String run(List<String> words, String page) throws Exception {
    List<String> args =
        words.stream()
            .skip(1)
            .map(word -> FILE.matcher(word).matches() ? folder.resolve(word).toString() : word)
            .toList();
    return switch (words.get(0)) {
      case "stance" -> {
        Cli result = Cli.run(args.toArray());
        assertThat(result.code()).as("%s: %s", words, result.err()).isZero();
        yield result.out();
      }
      case "cat" -> Files.readString(Path.of(args.get(0)));
      case "head" -> head(Integer.parseInt(args.get(1)), Files.readString(Path.of(args.get(2))));
      // The first two are "-cp PATH", for which the test's own class path stands in.
      case "java" -> java(page, Path.of(args.get(2)), args.subList(3, args.size()));
      default -> throw new AssertionError("this test cannot run " + words);
    };
  }

  private static String head(long lines, String text) {
    return String.join("\n", text.lines().limit(lines).toList()) + "\n";
  }

  /** Saves the page's program as the reader is told to, and runs it. */
  private String java(String page, Path source, List<String> args) throws Exception {
    Files.writeString(source, PROGRAM.matcher(page).results().findFirst().orElseThrow().group(1));
    String classPath = System.getProperty("java.class.path");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
        .isZero();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      Class<?> program = loader.loadClass(source.getFileName().toString().replace(".java", ""));
      Object arguments = args.toArray(String[]::new);
      return Output.of(() -> program.getMethod("main", String[].class).invoke(null, arguments));
    }
  }

  private static boolean matches(String shown, String printed) {
    Matcher left = TOKEN.matcher(shown);
    Matcher right = TOKEN.matcher(printed);
    while (left.find()) {
      if (!right.find() || !close(left.group(), right.group())) {
        return false;
      }
    }
    return !right.find();
  }

  private static boolean close(String shown, String printed) {
    String both = shown + " " + printed;
    if (!both.matches("-?\\d[\\d.]* -?\\d[\\d.]*")) {
      return shown.equals(printed);
    }
    double gap = Math.abs(Double.parseDouble(shown) - Double.parseDouble(printed));
    return shown.startsWith("-") == printed.startsWith("-")
        && gap <= (both.contains(".") ? ROUNDING : 0);
  }
}
