package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.calibration.CalibratedModel;
import io.github.stancekit.calibration.Cascade;
import io.github.stancekit.internal.batch.FilePrediction;
import io.github.stancekit.internal.limits.Batches;
import io.github.stancekit.llm.LlmModel;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.serving.Serving;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the flags put a language model: alone, behind a local model, or inside a model file. */
record LlmChoice(
    LlmOptions llm, @Nullable String name, Serving serving, Supplier<StanceModel> localModel) {
  /** Prints what the language model would be sent. A local model in front of it is run. */
  void estimate(Function<StanceModel, Stream<Query>> input) {
    try (StanceModel model = holdsLlm() ? saved() : llm.builder().build();
        StanceModel local = isCascade() ? student(model) : null;
        Stream<Query> queries = input.apply(local == null ? model : local)) {
      if (!((model instanceof CalibratedModel fitted ? fitted.base() : model)
          instanceof LlmModel asked)) {
        throw new BadInputException(
            "--llm-estimate cannot look inside a saved cascade; name its small model, with --llm-below");
      }
      Stream<Query> sent =
          local == null
              ? queries
              : Batches.map(queries, FilePrediction.BATCH, batch -> unsure(local, batch));
      Console.println("Estimate: " + asked.estimate(sent) + ". Nothing was sent.");
    }
  }

  private List<Query> unsure(StanceModel local, List<Query> batch) {
    List<Prediction> answers = local.predict(batch);
    return IntStream.range(0, batch.size())
        .filter(i -> answers.get(i).confidence() < Objects.requireNonNull(llm.below))
        .mapToObj(batch::get)
        .toList();
  }

  StanceModel open() {
    if (llm.estimate) {
      throw new BadInputException(
          "--llm-estimate works with predict, evaluate, distill and calibrate; here, cap the cost with --llm-max-tokens");
    }
    boolean cascade = isCascade();
    if (holdsLlm()) {
      return saved();
    }
    StanceModel asked = llm.builder().build();
    return cascade ? Cascade.of(student(asked), asked, Objects.requireNonNull(llm.below)) : asked;
  }

  /** Refuses flags that leave it unclear which of two models answers. */
  private boolean isCascade() {
    boolean held = holdsLlm();
    if (llm.below == null && name != null && !held) {
      throw new BadInputException(
          "both --model and --llm are given; drop one, or add --llm-below 0.8 to send only the unsure rows");
    }
    if (llm.below != null && held) {
      throw new BadInputException(name + " already holds a language model; drop --llm-below");
    }
    if (llm.below != null && !(llm.below >= 0 && llm.below <= 1)) {
      throw new BadInputException("--llm-below must be from 0 to 1, but is " + llm.below);
    }
    return llm.below != null;
  }

  private StanceModel student(StanceModel teacher) {
    StanceModel student = localModel.get();
    String learned = student.provenance().get("teacher_codebook_sha256");
    if (learned != null && !learned.equals(teacher.provenance().get("codebook_sha256"))) {
      Console.warn(name + " learned from another codebook; give that one as --codebook");
    }
    return student;
  }

  private boolean holdsLlm() {
    return name != null
        && Files.isRegularFile(Path.of(name))
        && ModelReader.read(Path.of(name), ModelReader::provenance).keySet().stream()
            .anyMatch(key -> key.endsWith("llm_model"));
  }

  private StanceModel saved() {
    return ModelReader.read(
        Path.of(Objects.requireNonNull(name)), ModelReader::model, serving, llm.builder());
  }
}
