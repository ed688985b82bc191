package io.github.stancekit.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.Dataset;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Topic;
import io.github.stancekit.Trainer;
import io.github.stancekit.bilstm.BiLstmTrainer;
import io.github.stancekit.calibration.Calibrator;
import io.github.stancekit.calibration.Cascade;
import io.github.stancekit.encoder.EncoderTrainer;
import io.github.stancekit.evidence.EvidenceTrainer;
import io.github.stancekit.evidence.PassageModel;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.passages.PassageReader;
import io.github.stancekit.linear.Kernel;
import io.github.stancekit.linear.LogisticTrainer;
import io.github.stancekit.linear.SvmTrainer;
import io.github.stancekit.modelfile.ModelLoader;
import io.github.stancekit.modelfile.ModelWriter;
import io.github.stancekit.models.Models;
import io.github.stancekit.selection.Split;
import io.github.stancekit.serving.Precision;
import io.github.stancekit.testing.HubModels;
import io.github.stancekit.testing.SharedData;
import io.github.stancekit.testing.TinyTransformer;
import io.github.stancekit.transformer.SentenceEncoder;
import io.github.stancekit.transformer.TransformerTrainer;
import io.github.stancekit.zeroshot.ZeroShot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every file that a release wrote must keep opening, with the answers that it gave then. */
class StoredModelsTest {
  private static final Path FOLDER =
      SharedData.root().resolve("stance-models/src/test/resources/format-1");
  private static final List<Query> QUERIES =
      Stream.of(
              "We love the bike lanes. They are safe.",
              "What a waste of money, and bad for shops.",
              "The council meets today.")
          .map(text -> Query.of(text, Topic.of("bike lanes")))
          .toList();

  static Stream<Map.Entry<String, JsonNode>> stored() throws IOException {
    return Json.parse(Files.readString(FOLDER.resolve("expected.json")), "expected.json")
        .properties()
        .stream();
  }

  @ParameterizedTest
  @MethodSource("stored")
  void givesItsOldProbabilitiesAndSavesAgain(
      Map.Entry<String, JsonNode> stored, @TempDir Path folder) {
    // A transformer's stored answers have an earlier release's eight-bit rounding in them.
    // ReleasedAnswersTest holds its floats to 0.001.
    double tolerance =
        List.of("adapter", "shipped", "transformer", "zero-shot", "sentence", "blended-evidence")
                .contains(stored.getKey())
            ? 0.02
            : 1e-5;
    String file = FOLDER.resolve(stored.getKey() + ".stance").toString();
    try (StanceModel model =
        HubModels.load(() -> Models.builder(file).precision(Precision.FP32).load())) {
      List<Prediction> predictions = model.predict(QUERIES);
      for (int row = 0; row < QUERIES.size(); row++) {
        assertThat(predictions.get(row).distribution().toArray())
            .containsExactly(
                Json.mapper().convertValue(stored.getValue().get(row), double[].class),
                within(tolerance));
      }
      model.save(folder.resolve("again.stance"));
      try (StanceModel again =
          Models.builder(folder.resolve("again.stance").toString())
              .precision(Precision.FP32)
              .load()) {
        assertThat(again.predict(QUERIES)).isEqualTo(predictions);
      }
    }
  }

  @Test
  void everyKindHasAStoredFile() throws IOException {
    List<String> kinds =
        stored()
            .map(
                stored -> {
                  try (ZipFile zip =
                      new ZipFile(FOLDER.resolve(stored.getKey() + ".stance").toFile())) {
                    return Json.mapper()
                        .readTree(zip.getInputStream(zip.getEntry("manifest.json")))
                        .findValuesAsText("kind");
                  } catch (IOException e) {
                    throw new UncheckedIOException(e);
                  }
                })
            .flatMap(List::stream)
            .toList();
    assertThat(kinds)
        .containsAll(
            ServiceLoader.load(ModelLoader.class).stream()
                .map(loader -> loader.get().kind())
                .toList());
  }

  /** A small model that is taken for one that reads digests. */
  private record DigestingModel(StanceModel inFourLabels) implements StanceModel, PassageReader {
    @Override
    public LabelScheme scheme() {
      return inFourLabels.scheme();
    }

    @Override
    public List<Prediction> predict(List<Query> queries) {
      return inFourLabels.predict(queries);
    }

    @Override
    public void writeTo(ModelWriter out) {
      inFourLabels.writeTo(out);
    }
  }

  /**
   * Writes a set of files to a new folder, for a new format. The stored ones are never rewritten.
   */
  public static void main(String[] args) throws IOException {
    Path out = Files.createDirectory(Path.of(args[0]));
    Dataset data = Dataset.read(SharedData.root().resolve("examples/samples/bike-lanes.csv"));
    Split split = Split.stratified(data, 0.4, 0);
    String tiny =
        TinyTransformer.write(Path.of("target/tiny"), "deberta-v2", TinyTransformer.ENTAILMENT)
            .toString();
    Trainer logistic = LogisticTrainer.builder().build();
    Trainer lstm = BiLstmTrainer.builder().dimension(4).hiddenUnits(4).build();
    Map<String, StanceModel> models =
        new TreeMap<>(
            Map.of(
                "logistic", logistic.train(data),
                "svm-rbf", SvmTrainer.builder().kernel(Kernel.RBF).build().train(data),
                "bilstm", lstm.train(data),
                "sentence", EncoderTrainer.builder(SentenceEncoder.load(tiny)).build().train(data),
                "transformer",
                    TransformerTrainer.builder().base(tiny).learningRate(5e-3).build().train(data),
                "zero-shot", ZeroShot.builder().model(tiny).load(),
                "calibrated",
                    Calibrator.builder()
                        .errorRate(0.2)
                        .build()
                        .calibrate(logistic.train(split.train()), split.test()),
                "cascade", Cascade.of(logistic.train(split.train()), lstm.train(data), 0.6),
                "evidence",
                    EvidenceTrainer.builder()
                        .biLstm()
                        .withoutReader()
                        .hiddenUnits(4)
                        .epochs(3)
                        .build()
                        .train(data)));
    models.put("with-evidence", PassageModel.builder(logistic.train(data)).wordsOnly().build());
    models.put(
        "blended-evidence",
        EvidenceTrainer.builder()
            .base(tiny)
            .reader(new DigestingModel(logistic.train(data)))
            .hiddenUnits(2)
            .epochs(1)
            .build()
            .train(data));
    Map<String, Object> expected = new TreeMap<>();
    models.forEach(
        (name, model) -> {
          model.save(out.resolve(name + ".stance"));
          expected.put(
              name,
              model.predict(QUERIES).stream()
                  .map(prediction -> prediction.distribution().toMap().values())
                  .toList());
        });
    Files.writeString(
        out.resolve("expected.json"),
        Json.mapper().writerWithDefaultPrettyPrinter().writeValueAsString(expected) + "\n");
  }
}
