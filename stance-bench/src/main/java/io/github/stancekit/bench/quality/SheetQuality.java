package io.github.stancekit.bench.quality;

import io.github.stancekit.data.ResultTable;
import io.github.stancekit.prevalence.Prevalence;
import io.github.stancekit.prevalence.PrevalenceReader;
import io.github.stancekit.prevalence.Regression;
import io.github.stancekit.prevalence.SamplePlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;

/**
 * How often 95% intervals hold the truth when sheets go through files as a project's do. Arguments:
 * the number of corpora (1,000), and the names of the cases to run.
 *
 * <p>A corpus has 800 texts, of which 200 are labelled. A quarter are in the small group, where 60%
 * have the label; in the large group 25% have. The model leans toward the label in the large group
 * and away from it in the small.
 */
public final class SheetQuality {
  private static final int ROWS = 800;
  private static final int LABELLED = 200;
  private static final double SMALL = 0.25;
  private static final double[] SHARES = {0.25, 0.6};
  private static final double CODERS_ERROR = 0.05;

  private enum Case {
    /** Two rounds, both by group. */
    ROUNDS,
    /** A simple round, and then one by group and uncertainty. */
    MIXED_ROUNDS,
    /** The model is trained on the first round, and gets all of its rows right. */
    TRAINED,
    /** Each coder has a sheet, and gets one row in twenty wrong. */
    TWO_CODERS,
    THREE_CODERS,
    /** Documents of 1 to 7 passages, which often share their label and the model's error. */
    PASSAGES,
    /** The labellers skip two in three of the texts whose label the model misses. */
    SKIPPED
  }

  private final SplittableRandom random = new SplittableRandom(1);
  private final Coverage coverage = new Coverage();
  private final Path folder;
  private final Path corpus;
  private final List<String> rows = new ArrayList<>();
  private final BitSet favors = new BitSet();
  private final long[] percent = new long[ROWS];

  private SheetQuality(Path folder) {
    this.folder = folder;
    corpus = folder.resolve("corpus.csv");
  }

  public static void main(String[] args) throws IOException {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "error");
    int corpora = args.length > 0 ? Integer.parseInt(args[0]) : 1000;
    Path folder = Files.createTempDirectory("sheets");
    try {
      for (Case next : Case.values()) {
        if (args.length < 2 || List.of(args).contains(next.name())) {
          SheetQuality trial = new SheetQuality(folder);
          for (int n = 0; n < corpora; n++) {
            trial.simulate(next == Case.PASSAGES);
            trial.score(trial.label(next, n));
          }
          System.out.printf("%-13s%s%n", next, trial.coverage);
        }
      }
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  private void simulate(boolean passages) throws IOException {
    rows.clear();
    for (int document = 0; rows.size() < ROWS; document++) {
      boolean small = random.nextDouble() < SMALL;
      double sharedLabel = random.nextDouble();
      double sharedError = random.nextGaussian();
      for (int left = passages ? 1 + random.nextInt(7) : 1;
          left > 0 && rows.size() < ROWS;
          left--) {
        int n = rows.size();
        favors.set(
            n, (random.nextBoolean() ? sharedLabel : random.nextDouble()) < SHARES[small ? 1 : 0]);
        double logit =
            (favors.get(n) ? 1.5 : -1.5)
                + (small ? -0.7 : 0.7)
                + sharedError
                + random.nextGaussian();
        percent[n] = Math.round(100 / (1 + Math.exp(-logit)));
        rows.add(
            n + ",t," + (small ? "small" : "large") + (passages ? "," + document + ",0,1" : ""));
      }
    }
    predict(passages, new BitSet());
  }

  private void predict(boolean passages, BitSet trained) throws IOException {
    StringBuilder csv = new StringBuilder("id,text,group,");
    csv.append(passages ? "document,start,end," : "").append("favor,against,trained\n");
    for (int n = 0; n < ROWS; n++) {
      long favor = trained.get(n) ? (favors.get(n) ? 99 : 1) : percent[n];
      csv.append(
          rows.get(n) + "," + favor + "," + (100 - favor) + (trained.get(n) ? ",true\n" : ",\n"));
    }
    Files.writeString(corpus, csv);
  }

  private List<Path> label(Case design, int seed) throws IOException {
    SamplePlan.Builder plan = SamplePlan.builder().seed(seed).rows(LABELLED);
    List<String> byGroup = List.of("group");
    List<Path> sheets = new ArrayList<>();
    switch (design) {
      case ROUNDS, MIXED_ROUNDS, TRAINED -> {
        boolean mixed = design == Case.MIXED_ROUNDS;
        ResultTable first =
            plan.rows(LABELLED / 2).strataColumns(mixed ? List.of() : byGroup).build().draw(corpus);
        fill(first, this::truth, sheets);
        if (design == Case.TRAINED) {
          BitSet trained = new BitSet();
          first.rows().forEach(row -> trained.set(number(row)));
          predict(false, trained);
        }
        plan.exclude(sheets.get(0)).strataColumns(byGroup).uncertain(mixed);
        fill(plan.build().draw(corpus), this::truth, sheets);
      }
      case TWO_CODERS, THREE_CODERS -> {
        ResultTable sheet = plan.strataColumns(byGroup).build().draw(corpus);
        while (sheets.size() < (design == Case.TWO_CODERS ? 2 : 3)) {
          fill(sheet, n -> name(favors.get(n) != (random.nextDouble() < CODERS_ERROR)), sheets);
        }
      }
      case PASSAGES -> fill(plan.strataColumns(byGroup).build().draw(corpus), this::truth, sheets);
      case SKIPPED ->
          fill(
              plan.build().draw(corpus),
              n -> favors.get(n) && percent[n] < 50 && random.nextInt(3) > 0 ? "" : truth(n),
              sheets);
    }
    return sheets;
  }

  private String truth(int row) {
    return name(favors.get(row));
  }

  private static String name(boolean favors) {
    return favors ? "favor" : "against";
  }

  private static int number(List<Object> row) {
    return Integer.parseInt(row.get(0).toString());
  }

  /** The sheet's columns are id, text, inclusion, gold and draw. */
  private void fill(ResultTable sheet, IntFunction<String> label, List<Path> sheets)
      throws IOException {
    String csv =
        sheet
            .rows()
            .map(
                row ->
                    row.get(0)
                        + ",t,"
                        + row.get(2)
                        + ","
                        + label.apply(number(row))
                        + ","
                        + row.get(4))
            .collect(Collectors.joining("\n", String.join(",", sheet.columns()) + "\n", "\n"));
    sheets.add(Files.writeString(folder.resolve(sheets.size() + ".csv"), csv));
  }

  private void score(List<Path> sheets) {
    PrevalenceReader pooled = PrevalenceReader.builder().build();
    Prevalence groups =
        PrevalenceReader.builder().groupColumn("group").build().read(corpus, sheets);
    double gap = SHARES[1] - SHARES[0];
    coverage.count(
        "pooled share",
        pooled.read(corpus, sheets).share("all", "favor").orElseThrow().interval(),
        SHARES[0] + SMALL * gap);
    coverage.count(
        "small group", groups.share("small", "favor").orElseThrow().interval(), SHARES[1]);
    coverage.count(
        "difference", groups.difference("small", "large", "favor").orElseThrow().interval(), gap);
    coverage.count(
        "linear group",
        pooled
            .regress(Regression.linear("favor", List.of("group")), corpus, sheets)
            .interval("group=small"),
        gap);
  }
}
