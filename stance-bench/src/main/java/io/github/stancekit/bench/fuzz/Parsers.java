package io.github.stancekit.bench.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.Example;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.annotation.Votes;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.bilstm.BiLstmTrainer;
import io.github.stancekit.framing.OpinionFrameExtractor;
import io.github.stancekit.internal.checkpoint.SafeTensors;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.syntax.Conllu;
import io.github.stancekit.taxonomy.Taxonomy;
import io.github.stancekit.timeline.TimelineReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * The parsers that the project wrote, as Jazzer targets. Each may refuse its input with a {@link
 * BadInputException}; any other failure is a finding.
 */
public final class Parsers {
  private static final String MANIFEST = "manifest.json";

  private record Target(Consumer<Path> parse, List<String> seeds) {}

  private static final Map<String, Target> TARGETS =
      Map.of(
          "table",
              new Target(
                  Parsers::table,
                  List.of(
                      "Title\nid;text;target;label;favor;against\n1;\"a \"\"b\"\"\";x;pro;0,5;50%\n2;b;y is z;con;;\n",
                      "{\"text\":\"ab\",\"target\":\"x\",\"probabilities\":{\"pro\":1,\"con\":0},\"sentences\":[[0,1]],\"evidence\":[0,\"b\",{\"start\":0,\"end\":1}],\"weight\":2}\n")),
          "safetensors",
              new Target(
                  Parsers::safeTensors,
                  List.of(
                      "\66\0\0\0\0\0\0\0{\"t\":{\"dtype\":\"F16\",\"shape\":[2],\"data_offsets\":[0,4]}}abcd")),
          "model", new Target(Parsers::model, List.of()),
          "conllu",
              new Target(
                  file -> Conllu.read(file, document -> Shared.EXTRACTOR.extract(document)),
                  List.of(
                      """
                  # newdoc id = a
                  # text = Al said it rains
                  1\tAl\tAl\tPROPN\tNNP\t_\t2\tnsubj\t_\t_
                  2\tsaid\tsay\tVERB\tVBD\t_\t0\troot\t_\t_
                  3\tit\tit\tPRON\tPRP\t_\t4\tnsubj\t_\t_
                  4\trains\train\tVERB\tVBZ\t_\t2\tccomp\t_\tSpaceAfter=No
                  """)),
          "text",
              new Target(
                  Parsers::text,
                  List.of(
                      "\u201cIt is safe,\u201d Dr. Ana Roe said. \"But,\n\naccording to her, it isn't.")),
          "taxonomy",
              new Target(
                  Taxonomy::read,
                  List.of(
                      "{\"topic\":\"t\",\"aspects\":{\"A\":{\"stance\":\"pro\",\"claim\":\"c\",\"counter_claim\":\"d\"}},\"frames\":{\"f\":{\"text\":\"x\",\"labels\":{\"A\":\"con\"}}}}")),
          "dates",
              new Target(
                  file -> TimelineReader.builder().build().read(file),
                  List.of(
                      "date,label\n2020-03-04T10:00Z,pro\n13/04/2020,con\nMarch 5th 2020,none\n")),
          "votes",
              new Target(
                  Votes::read,
                  List.of(
                      "item,worker,label\n1,a,pro\n1,b,con\n",
                      "item,w1,w2\n007,agree,\n8,neutral,agree\n")),
          "vectors",
              new Target(
                  file ->
                      BiLstmTrainer.builder()
                          .vectors(file)
                          .hiddenUnits(2)
                          .epochs(1)
                          .build()
                          .train(Shared.DATA),
                  List.of("2 2\ngood 0.5 1\nbad -1e-2 2\n")));

  private static String target = "";

  private Parsers() {}

  private static final class Shared {
    static final OpinionFrameExtractor EXTRACTOR = new OpinionFrameExtractor();
    static final Dataset DATA =
        Dataset.of(
            LabelScheme.FAVOR_AGAINST,
            IntStream.range(0, 2)
                .mapToObj(
                    i ->
                        Example.of(
                            "" + i,
                            Query.of(i == 0 ? "good" : "bad", Topic.of("x")),
                            Distribution.certain(
                                LabelScheme.FAVOR_AGAINST, LabelScheme.FAVOR_AGAINST.get(i))))
                .toList());
  }

  /** Writes the seeds of the target named first to the folder named second. */
  public static void main(String[] args) throws IOException {
    Path corpus = Files.createDirectories(Path.of(args[1]));
    List<String> seeds = new ArrayList<>(target(args[0]).seeds);
    if (args[0].equals("model")) {
      for (String kind :
          List.of("logistic", "svm-rbf", "bilstm", "calibrated", "cascade", "evidence")) {
        try (ZipFile zip = new ZipFile(fixture(kind).toFile())) {
          seeds.add(
              kind + "\n" + Json.mapper().readTree(zip.getInputStream(zip.getEntry(MANIFEST))));
        }
      }
    }
    for (int i = 0; i < seeds.size(); i++) {
      Files.writeString(corpus.resolve("seed" + i), seeds.get(i));
    }
  }

  private static Target target(String name) {
    return Optional.ofNullable(TARGETS.get(name))
        .orElseThrow(
            () -> new BadInputException("the targets are " + new TreeSet<>(TARGETS.keySet())));
  }

  public static void fuzzerInitialize(String[] args) {
    target = args[0];
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    Path file = Files.write(Files.createTempFile("fuzz", ""), input);
    Consumer<Path> parse = target(target).parse;
    try {
      parse.accept(file);
    } catch (BadInputException refusal) {
      Objects.requireNonNull(refusal.getMessage());
    } finally {
      Files.delete(file);
    }
  }

  private static void table(Path file) {
    Dataset.read(file);
  }

  private static String lenient(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void text(Path file) {
    Shared.EXTRACTOR.extract(Document.of(lenient(file)));
  }

  private static void safeTensors(Path file) {
    try (SafeTensors tensors = new SafeTensors(file)) {
      tensors.names().forEach(tensors::floats);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path fixture(String kind) {
    return BenchData.root()
        .resolve("stance-models/src/test/resources/format-1/" + kind + ".stance");
  }

  /**
   * Random bytes are never a zip, so the input is a kept model's name and a manifest to put in it.
   */
  private static void model(Path file) {
    String[] input = lenient(file).split("\n", 2);
    // A manifest that names a repository would send the loader to the Hub.
    if (input.length < 2
        || !input[0].matches("[a-z-]{1,20}")
        || !Files.exists(fixture(input[0]))
        || input[1].contains("repository")) {
      return;
    }
    try (ZipFile zip = new ZipFile(fixture(input[0]).toFile());
        ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
      for (ZipEntry entry : zip.stream().toList()) {
        out.putNextEntry(new ZipEntry(entry.getName()));
        out.write(
            entry.getName().equals(MANIFEST)
                ? input[1].getBytes(UTF_8)
                : zip.getInputStream(entry).readAllBytes());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    try (StanceModel model = StanceModel.load(file)) {
      model.predict("Good lanes. Bad waste.", model.fixedTarget().orElse(Topic.of("x")));
    }
  }
}
