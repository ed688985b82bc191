package io.github.stancekit.bench.recipe;

import io.github.stancekit.LabelScheme;
import io.github.stancekit.StanceModel;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.internal.adapter.AdapterFile;
import io.github.stancekit.internal.adapter.AdapterModel;
import io.github.stancekit.internal.adapter.InputChecks;
import io.github.stancekit.internal.adapter.Readout;
import io.github.stancekit.internal.adapter.ReplyReading;
import io.github.stancekit.internal.adapter.ShippedAdapter;
import io.github.stancekit.internal.checkpoint.Adapter;
import io.github.stancekit.serving.Serving;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Trains a shipped model from nothing and writes it into the sources of {@code stance-models}.
 *
 * <p>Argument: {@code default}, {@code small}, {@code large} or {@code multilingual}. The default
 * needs {@code large}, its teacher, and trains that first. Each round goes on from the one before
 * with a fresh draw of a mix, and is kept in {@code target/adapters} as {@code MODEL-ROUND.stance}.
 * So a killed run resumes, and a further round can go on from a shipped file that is copied there.
 * The property {@code bfloat16} suits a processor that has such instructions.
 */
public final class TrainDefault {
  /** The share of a row's label that the teacher decides, for the noisy and unlabelled sources. */
  private static final Map<String, Double> TAUGHT =
      Map.of(
          "crossed",
          1.0,
          "lone_sentences",
          1.0,
          "turned",
          0.4,
          "multi_target",
          0.5,
          "srq",
          0.5,
          "mpchi",
          0.5,
          "relabelled_english",
          0.7,
          "relabelled_open",
          0.7);

  private static final Path FOLDER = BenchData.root().resolve("stance-recipes/target/adapters");

  private final ShippedAdapter model;
  private final Schedule schedule;

  private TrainDefault(ShippedAdapter model) {
    this.model = model;
    schedule = new Schedule(model);
  }

  public static void main(String[] args) throws IOException {
    Files.createDirectories(FOLDER);
    ShippedAdapter model = ShippedAdapter.valueOf(args[0].toUpperCase(Locale.ROOT));
    save(
        new TrainDefault(model).fitted(new Schedule(model).rounds().size()),
        BenchData.root()
            .resolve("stance-models/src/main/resources")
            .resolve(ShippedAdapter.class.getPackageName().replace('.', '/'))
            .resolve(model.fileName()));
  }

  /** Returns the adapter after this many rounds, training those that no earlier run has. */
  private AdapterFile after(int count) throws IOException {
    Path stem = FOLDER.resolve(model.name().toLowerCase(Locale.ROOT) + "-" + count);
    Path done = Path.of(stem + ".stance");
    if (Files.exists(done)) {
      return AdapterFile.read(done);
    }
    @Nullable AdapterFile start = count == 1 ? null : after(count - 1);
    Round round = schedule.rounds().get(count - 1);
    Mix mix = schedule.mix(round);
    double[][] targets = Round.targets(mix);
    if (schedule.teacherRounds(round) > 0) {
      teach(mix, targets, schedule.teacherRounds(round));
    }
    if (start != null && schedule.turnsBack(round)) {
      start = halfway(start, after(Schedule.ANCHOR));
    }
    AdapterFile file = round.train(schedule.shape(), mix, targets, start, stem);
    if (start != null && schedule.keepsHalf(round)) {
      file = halfway(file, start);
    }
    save(file, done);
    return file;
  }

  /** One went on from the other, so their factors are close enough to average. */
  private AdapterFile halfway(AdapterFile later, AdapterFile earlier) {
    return with(later, later.adapter().toward(earlier.adapter(), 0.5), later.readout());
  }

  /** Moves the labels of some sources toward the large model's probabilities. */
  private static void teach(Mix mix, double[][] targets, int teacherRounds) throws IOException {
    AdapterFile teacher = new TrainDefault(ShippedAdapter.LARGE).fitted(teacherRounds);
    List<String> sources = mix.sources();
    List<MixRow> rows = mix.rows();
    List<Integer> taught =
        IntStream.range(0, rows.size())
            .filter(i -> TAUGHT.containsKey(sources.get(i)))
            .boxed()
            .toList();
    List<double[]> scores =
        new Scores(teacher, FOLDER).of(taught.stream().map(i -> rows.get(i).query()).toList());
    for (int i = 0; i < taught.size(); i++) {
      double[] row = targets[taught.get(i)];
      double share = TAUGHT.getOrDefault(sources.get(taught.get(i)), 0.0);
      double weight = Arrays.stream(row).sum();
      double[] said = teacher.readout().read(LabelScheme.SUPPORT_REFUTE, scores.get(i)).toArray();
      for (int label = 0; label < row.length; label++) {
        row[label] =
            (1 - share) * row[label] + (label < said.length ? share * weight * said[label] : 0);
      }
    }
  }

  /**
   * Returns the adapter after this many rounds, with a temperature and boundaries from dev rows.
   */
  private AdapterFile fitted(int count) throws IOException {
    AdapterFile file = after(count);
    DevSets dev = new DevSets(new Scores(file, FOLDER), model == ShippedAdapter.MULTILINGUAL);
    Readout readout = dev.fit();
    System.out.println(model.fileName() + " after round " + count + ", on dev rows");
    System.out.println("  " + dev.describe(file.readout()) + "\n  " + dev.describe(readout));
    return with(file, file.adapter(), readout);
  }

  private AdapterFile with(AdapterFile file, Adapter adapter, Readout readout) {
    return new AdapterFile(
        file.card(),
        file.base(),
        adapter,
        file.input(),
        file.maxTokens(),
        readout,
        model == ShippedAdapter.MULTILINGUAL ? InputChecks.ANY_LANGUAGE : InputChecks.ENGLISH,
        ReplyReading.BY_LENGTH);
  }

  private static void save(AdapterFile file, Path out) {
    try (StanceModel model = AdapterModel.open(file, Serving.defaults())) {
      model.save(out);
    }
  }
}
