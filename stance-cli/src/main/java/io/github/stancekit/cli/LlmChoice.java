package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.llm.LlmModel;
import io.github.stancekit.serving.Serving;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the flags put a language model: alone, behind a local model, or inside a model file. */
record LlmChoice(
    LlmOptions llm, @Nullable String name, Serving serving, Supplier<StanceModel> localModel) {
  /** Prints what the language model would be sent. A local model in front of it is run. */
  void estimate(Function<StanceModel, Stream<Query>> input) {
    try (StanceModel model = model();
        Stream<Query> queries = input.apply(model)) {
      Console.println("Estimate: " + LlmModel.estimate(model, queries) + ". Nothing was sent.");
    }
  }

  StanceModel open() {
    if (llm.estimate) {
      throw new BadInputException(
          "--llm-estimate works with predict, evaluate, distill and calibrate; here, cap the cost with --llm-max-tokens");
    }
    return model();
  }

  /** Refuses flags that leave it unclear which of two models answers. */
  private StanceModel model() {
    Double below = llm.below;
    if (name != null && LlmModel.isIn(Path.of(name))) {
      if (below != null) {
        throw new BadInputException(name + " already holds a language model; drop --llm-below");
      }
      return llm.builder().load(Path.of(name), serving);
    }
    if (name != null && below == null) {
      throw new BadInputException(
          "both --model and --llm are given; drop one, or add --llm-below 0.8 to send only the unsure rows");
    }
    LlmModel asked = llm.builder().build();
    return below == null ? asked : asked.behind(localModel.get(), below);
  }
}
