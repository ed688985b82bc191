package io.github.stancekit.bench.speed;

import io.github.stancekit.annotation.Aggregator;
import io.github.stancekit.annotation.BiasFit;
import io.github.stancekit.annotation.BiasModel;
import io.github.stancekit.annotation.CovariateEffect;
import io.github.stancekit.annotation.Vote;
import io.github.stancekit.annotation.Votes;
import io.github.stancekit.annotation.internal.votes.Ids;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.bench.GwsdVotes;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.cells.Lists;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.posterior.Estimate;
import io.github.stancekit.posterior.Sampling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The Java side of {@code peers/cmdstan.sh}. {@code data BATCHES FILE} writes GWSD for Stan. {@code
 * MODEL BATCHES CSV WARMUP CPU_SECONDS} fits the model here and compares the two, by the same ESS
 * code.
 */
public final class CmdStanComparison {
  private static final Sampling SAMPLING = Sampling.builder().threads(1).build();

  private CmdStanComparison() {}

  public static void main(String[] args) throws IOException {
    Votes votes = someBatches(Integer.parseInt(args[1]));
    if (args[0].equals("data")) {
      Files.writeString(Path.of(args[2]), Json.write(stanData(votes)));
      return;
    }
    double start = BenchData.cpuSeconds();
    List<Estimate> ours = fit(args[0], votes);
    double seconds = BenchData.cpuSeconds() - start;
    compare(
        args[0] + ", " + votes,
        ours,
        seconds,
        new StanOutput(Path.of(args[2]), Integer.parseInt(args[3])),
        Double.parseDouble(args[4]));
  }

  /** Whole batches, so that each item and worker keeps all their votes. */
  private static Votes someBatches(int count) {
    Votes all = GwsdVotes.votes();
    Function<Vote, String> batch = vote -> vote.worker().replaceFirst("_worker.*", "");
    List<String> batches = new ArrayList<>(all.stream().map(batch).distinct().toList());
    Collections.shuffle(batches, new Random(1));
    Set<String> chosen = Set.copyOf(batches.subList(0, count));
    return all.filter(vote -> chosen.contains(batch.apply(vote)));
  }

  private static List<Estimate> fit(String model, Votes votes) {
    if (model.equals("vigilance")) {
      return Aggregator.vigilance(SAMPLING).aggregate(votes).parameters();
    }
    BiasFit fit = BiasModel.fit(votes, GwsdVotes.covariates(GwsdVotes.M8), SAMPLING);
    return Lists.concat(
        fit.effects().stream().map(CovariateEffect::coefficient).toList(),
        fit.parameters().subList(0, 4));
  }

  private static void compare(
      String model, List<Estimate> ours, double seconds, StanOutput stan, double stanSeconds) {
    System.out.println(model + ": parameter, then mean, SD and bulk ESS here and in CmdStan");
    double ess = Double.POSITIVE_INFINITY;
    double stanEss = Double.POSITIVE_INFINITY;
    for (Estimate estimate : ours) {
      Estimate theirs = Estimate.of(estimate.name(), stan.draws(stanName(estimate.name())));
      ess = Math.min(ess, estimate.bulkEss());
      stanEss = Math.min(stanEss, theirs.bulkEss());
      System.out.printf(
          Locale.ROOT, "  %-15s%s |%s%n", estimate.name(), row(estimate), row(theirs));
    }
    double share = (double) SAMPLING.draws() / (SAMPLING.draws() + SAMPLING.warmup());
    double stanShare =
        Arrays.stream(stan.draws("n_leapfrog__")).sum()
            / Arrays.stream(stan.all("n_leapfrog__")).sum();
    System.out.printf(
        Locale.ROOT,
        "  CPU seconds: %.1f here (JIT included), %.1f in CmdStan, whose draws had %.0f divergences"
            + " and %d full trees%n",
        seconds,
        stanSeconds,
        Arrays.stream(stan.draws("divergent__")).sum(),
        Arrays.stream(stan.draws("treedepth__")).filter(depth -> depth >= 7).count());
    printRates("whole run", ess / seconds, stanEss / stanSeconds);
    printRates("less warm-up", ess / (seconds * share), stanEss / (stanSeconds * stanShare));
  }

  private static String row(Estimate e) {
    return String.format(Locale.ROOT, "%7.3f %6.3f %5.0f", e.mean(), e.sd(), e.bulkEss());
  }

  private static void printRates(String part, double ours, double theirs) {
    System.out.printf(
        Locale.ROOT,
        "  smallest ESS per CPU second, %s: %.1f against %.2f, %.0f times%n",
        part,
        ours,
        theirs,
        ours / theirs);
  }

  private static String stanName(String name) {
    return GwsdVotes.M8.contains(name)
        ? "beta." + (GwsdVotes.M8.indexOf(name) + 1)
        : name.replaceFirst("^c(\\d)$", "c.$1");
  }

  private static Map<String, Object> stanData(Votes votes) {
    Map<String, List<Double>> x = new HashMap<>();
    try (Table workers = Table.open(BenchData.path("gwsd/workers.tsv"))) {
      workers.forEach(r -> x.put(r.get("worker"), GwsdVotes.M8.stream().map(r::number).toList()));
    }
    return Map.of(
        "N", votes.size(),
        "I", votes.items().size(),
        "J", votes.workers().size(),
        "K", votes.labels().size(),
        "P", GwsdVotes.M8.size(),
        "item", numbered(votes, Vote::item, votes.items()),
        "worker", numbered(votes, Vote::worker, votes.workers()),
        "y", numbered(votes, Vote::label, votes.labels()),
        "X", votes.workers().stream().map(x::get).toList());
  }

  private static List<Integer> numbered(Votes votes, Function<Vote, String> id, List<String> all) {
    Ids ids = new Ids("id", all);
    return votes.stream().map(id).map(name -> ids.numberOf(name) + 1).toList();
  }

  /** CmdStan's CSV, which has comment lines between its rows. */
  private static final class StanOutput {
    private final List<String> header;
    private final List<double[]> rows;
    private final int warmup;

    StanOutput(Path file, int warmup) throws IOException {
      this.warmup = warmup;
      try (Stream<String> text = Files.lines(file)) {
        List<String> lines = text.filter(line -> !line.startsWith("#")).toList();
        header = List.of(lines.get(0).split(",", -1));
        rows =
            lines.stream()
                .skip(1)
                .map(
                    l -> Arrays.stream(l.split(",", -1)).mapToDouble(Double::parseDouble).toArray())
                .toList();
      }
    }

    double[] all(String column) {
      int position = header.indexOf(column);
      return rows.stream().mapToDouble(row -> row[position]).toArray();
    }

    double[] draws(String column) {
      return Arrays.copyOfRange(all(column), warmup, rows.size());
    }
  }
}
