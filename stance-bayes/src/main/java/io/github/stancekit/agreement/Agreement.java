package io.github.stancekit.agreement;

import io.github.stancekit.annotation.Votes;
import io.github.stancekit.annotation.internal.votes.Ids;
import io.github.stancekit.annotation.internal.votes.VoteIndex;
import io.github.stancekit.data.ResultTable;
import io.github.stancekit.internal.cells.Lists;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import smile.math.MathEx;

/**
 * How far workers agree beyond chance. Any worker may skip any item; an item with one vote has no
 * pair of votes to compare, and is left out of the coefficients. Immutable.
 */
public final class Agreement {
  private static final Statistic NO_PAIRS = Statistic.undefined("no item has two votes");
  static final Statistic ONE_LABEL =
      Statistic.undefined("all the votes compared have one label, so chance explains them");

  private final Votes votes;
  private final VoteIndex index;
  private final Ids items;
  private final Ids workers;
  private final Ids labels;

  /**
   * Krippendorff's o_ck: the pairs of votes within items, weighted so that each vote counts once.
   */
  private final double[][] coincidences;

  private final double[] margins;

  private Agreement(Votes votes) {
    this.votes = votes;
    items = new Ids("item", votes.items());
    workers = new Ids("worker", votes.workers());
    labels = new Ids("label", votes.labels());
    int size = votes.labels().size();
    index =
        new VoteIndex(
            votes.items().size(),
            votes.workers().size(),
            size,
            votes.stream().mapToInt(vote -> items.numberOf(vote.item())).toArray(),
            votes.stream().mapToInt(vote -> workers.numberOf(vote.worker())).toArray(),
            votes.stream().mapToInt(vote -> labels.numberOf(vote.label())).toArray());
    coincidences = new double[size][size];
    for (int i : pairedItems().toArray()) {
      int[] counts = index.counts(i);
      for (int c = 0; c < size; c++) {
        for (int k = 0; k < size && counts[c] > 0; k++) {
          coincidences[c][k] +=
              counts[c] * (counts[k] - (c == k ? 1.0 : 0)) / (index.votesOn(i) - 1);
        }
      }
    }
    margins = MathEx.rowSums(coincidences);
  }

  /** Compares the votes within each item. Each coefficient is computed when it is asked for. */
  public static Agreement of(Votes votes) {
    return new Agreement(votes);
  }

  /** Returns the votes that the coefficients describe. */
  public Votes votes() {
    return votes;
  }

  /** Krippendorff's alpha where all disagreements are equally bad. */
  public Statistic nominalAlpha() {
    return alpha((c, k) -> c.equals(k) ? 0 : 1);
  }

  /** Krippendorff's alpha where a disagreement grows with the votes that lie between its labels. */
  public Statistic ordinalAlpha() {
    if (!votes.isOrdered() && margins.length > 2) {
      return Statistic.undefined("the labels have no known order; give one (option order)");
    }
    return alpha(
        (c, k) -> {
          double between = Arrays.stream(margins, Math.min(c, k), Math.max(c, k) + 1).sum();
          return Math.pow(between - (margins[c] + margins[k]) / 2, 2);
        });
  }

  /** α = 1 − (n − 1) Σ o_ck δ²_ck / Σ n_c n_k δ²_ck (Krippendorff 2011). */
  private Statistic alpha(ToDoubleBiFunction<Integer, Integer> squaredDistance) {
    double observed = 0;
    double expected = 0;
    for (int c = 0; c < margins.length; c++) {
      for (int k = 0; k < margins.length; k++) {
        double distance = squaredDistance.applyAsDouble(c, k);
        observed += coincidences[c][k] * distance;
        expected += margins[c] * margins[k] * distance;
      }
    }
    double n = MathEx.sum(margins);
    return n == 0
        ? NO_PAIRS
        : expected == 0 ? ONE_LABEL : Statistic.of(1 - (n - 1) * observed / expected);
  }

  /** The chance that two votes on an item are the same, averaged over items. */
  public Statistic observedAgreement() {
    return meanOverItems(this::agreement);
  }

  private double agreement(int i) {
    return Arrays.stream(index.counts(i)).mapToDouble(count -> count * (count - 1.0)).sum()
        / (index.votesOn(i) * (index.votesOn(i) - 1.0));
  }

  private Statistic meanOverItems(IntToDoubleFunction value) {
    OptionalDouble mean = pairedItems().mapToDouble(value).average();
    return mean.isPresent() ? Statistic.of(mean.getAsDouble()) : NO_PAIRS;
  }

  /** Fleiss' kappa (1971). Where items have different numbers of votes, each counts the same. */
  public Statistic fleissKappa() {
    Statistic observed = observedAgreement();
    if (!observed.isDefined()) {
      return observed;
    }
    double[] shares = new double[index.labels];
    pairedItems().forEach(i -> MathEx.add(shares, index.shares(i)));
    MathEx.unitize1(shares);
    return PairKappas.kappa(observed.value(), MathEx.dot(shares, shares));
  }

  /** Cohen's kappa (1960) of two workers, over the items that both labelled. */
  public Statistic cohenKappa(String worker, String otherWorker) {
    return new PairKappas(index).of(workers.numberOf(worker), workers.numberOf(otherWorker));
  }

  /**
   * The mean of Cohen's kappa over the pairs of workers who share at least ten items, or all items
   * if there are fewer. With only two workers it is their kappa. Where items have hundreds of votes
   * each, it is the mean of a random sample of the pairs, which keeps the time linear.
   */
  public Statistic meanCohenKappa() {
    return new PairKappas(index.sorted(votes.items(), votes.workers())).mean();
  }

  /** The entropy of an item's votes in bits: 0 if they are unanimous. */
  public Statistic entropy(String item) {
    int i = items.numberOf(item);
    return index.votesOn(i) < 2
        ? Statistic.undefined("the item has one vote")
        : Statistic.of(entropy(i));
  }

  /** The mean {@link #entropy} of the items with two or more votes. */
  public Statistic meanEntropy() {
    return meanOverItems(this::entropy);
  }

  private double entropy(int i) {
    return Arrays.stream(index.shares(i)).filter(p -> p > 0).map(p -> p * MathEx.log2(1 / p)).sum();
  }

  /** The chance that another vote on the same item is {@code other}, given a vote for a label. */
  public Statistic confusion(String label, String other) {
    int c = labels.numberOf(label);
    double pairs = coincidences[c][labels.numberOf(other)];
    return margins[c] == 0
        ? Statistic.undefined("no item with two votes has this label")
        : Statistic.of(pairs / margins[c]);
  }

  /** Returns the coefficients by the names that the command line prints. */
  public Map<String, Statistic> summary() {
    Map<String, Statistic> summary = new LinkedHashMap<>();
    summary.put("alpha_nominal", nominalAlpha());
    summary.put("alpha_ordinal", ordinalAlpha());
    summary.put("fleiss_kappa", fleissKappa());
    summary.put("cohen_kappa", meanCohenKappa());
    summary.put("observed_agreement", observedAgreement());
    summary.put("mean_entropy", meanEntropy());
    return Collections.unmodifiableMap(summary);
  }

  /** Lists the {@link #confusion} of each label, a row, with each other label, a column. */
  public ResultTable confusionTable() {
    return ResultTable.of(
        Lists.concat(List.of("label"), votes.labels()),
        votes.labels(),
        label ->
            Lists.concat(
                List.of(label),
                votes.labels().stream().map(other -> cell(confusion(label, other))).toList()));
  }

  /** Lists each item's entropy and votes for each label, the most disputed item first. */
  public ResultTable itemTable() {
    double[] entropies = IntStream.range(0, index.items).mapToDouble(this::entropy).toArray();
    return ResultTable.of(
        Lists.concat(List.of("item", "entropy"), votes.labels()),
        IntStream.range(0, index.items)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -entropies[i]))
            .toList(),
        i ->
            Lists.concat(
                List.of(votes.items().get(i), cell(entropy(votes.items().get(i)))),
                Arrays.stream(index.counts(i)).boxed().toList()));
  }

  private static Object cell(Statistic statistic) {
    return statistic.isDefined() ? statistic.value() : "undefined";
  }

  private IntStream pairedItems() {
    return IntStream.range(0, index.items).filter(i -> index.votesOn(i) > 1);
  }
}
