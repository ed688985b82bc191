package io.github.stancekit.bench.recipe;

import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.adapter.AdapterFile;
import io.github.stancekit.internal.adapter.AdapterModel;
import io.github.stancekit.internal.adapter.InputChecks;
import io.github.stancekit.internal.adapter.Readout;
import io.github.stancekit.internal.adapter.ReplyReading;
import io.github.stancekit.internal.files.Hashes;
import io.github.stancekit.serving.Serving;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** An adapter's four scores in int8, before any readout or rule. Each is computed only once. */
final class Scores {
  static final Readout PLAIN = Readout.of(List.of(0, 1, 2, 3));

  private final AdapterFile plain;
  private final Path kept;

  Scores(AdapterFile file, Path folder) {
    plain =
        new AdapterFile(
                file.card(),
                file.base(),
                file.adapter(),
                file.input(),
                file.maxTokens(),
                PLAIN,
                InputChecks.NONE,
                ReplyReading.WITH_PARENT)
            .answering(LabelScheme.SUPPORT_REFUTE, 0);
    kept = folder.resolve(file.adapter().hash().substring(0, 12) + ".scores");
  }

  List<double[]> of(List<Query> queries) {
    try {
      Map<String, double[]> known = new HashMap<>();
      for (String line : Files.exists(kept) ? Files.readAllLines(kept) : List.<String>of()) {
        String[] cells = line.split(" ", -1);
        known.put(
            cells[0], Arrays.stream(cells).skip(1).mapToDouble(Double::parseDouble).toArray());
      }
      List<Query> missing =
          queries.stream().distinct().filter(query -> !known.containsKey(key(query))).toList();
      if (!missing.isEmpty()) {
        compute(missing, known);
      }
      return queries.stream().map(query -> Objects.requireNonNull(known.get(key(query)))).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void compute(List<Query> queries, Map<String, double[]> known) throws IOException {
    List<String> lines = new ArrayList<>();
    try (StanceModel model = AdapterModel.open(plain, Serving.defaults())) {
      List<Prediction> answers = model.predict(queries);
      for (int i = 0; i < queries.size(); i++) {
        double[] scores =
            Arrays.stream(answers.get(i).distribution().toArray())
                .map(probability -> Math.max(Math.log(probability), -30))
                .toArray();
        known.put(key(queries.get(i)), scores);
        lines.add(
            Arrays.stream(scores)
                .mapToObj(Double::toString)
                .collect(Collectors.joining(" ", key(queries.get(i)) + " ", "")));
      }
    }
    Files.write(kept, lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  private static String key(Query query) {
    return Hashes.sha256(
            String.join(
                "\t",
                query.document().fullText(),
                query.document().context().orElse(""),
                query.target().type().name(),
                query.target().text()))
        .substring(0, 16);
  }
}
