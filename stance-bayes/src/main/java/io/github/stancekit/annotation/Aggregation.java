package io.github.stancekit.annotation;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Distribution;
import io.github.stancekit.Example;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Query;
import io.github.stancekit.StanceObject;
import io.github.stancekit.annotation.internal.votes.NaturalOrder;
import io.github.stancekit.annotation.internal.votes.VoteIndex;
import io.github.stancekit.data.ResultTable;
import io.github.stancekit.internal.cells.Lists;
import io.github.stancekit.internal.english.ScaleWords;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.posterior.Estimate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import smile.math.MathEx;

/** A label distribution for each item, and a profile of each worker. Immutable. */
public final class Aggregation {
  private static final Logger LOG = LoggerFactory.getLogger(Aggregation.class);
  private static final double TIE = 1e-9;

  private final String method;
  private final Votes given;

  /** The same votes sorted, which is how the arrays number them. */
  private final Votes votes;

  private final IntPredicate tooClose;
  private final double[][] probabilities;
  private final int[] top;
  private final List<WorkerProfile> workers;
  private final List<Estimate> parameters;
  private final Optional<String> warning;

  Aggregation(
      String method,
      Votes given,
      Votes votes,
      double[][] probabilities,
      IntFunction<WorkerProfile.Traits> traits,
      List<Estimate> parameters,
      Optional<String> warning,
      IntPredicate tooClose) {
    this.given = given;
    this.tooClose = tooClose;
    this.method = method;
    this.votes = votes;
    this.probabilities = probabilities;
    this.parameters = parameters;
    this.warning = warning;
    warning.ifPresent(LOG::warn);
    List<WorkerProfile.Traits> all =
        IntStream.range(0, votes.index().workers).mapToObj(traits).toList();
    top = IntStream.range(0, probabilities.length).map(i -> winner(i, all)).toArray();
    workers =
        given.workers().stream().map(votes::workerNumber).map(j -> profile(j, all.get(j))).toList();
  }

  private int winner(int i, List<WorkerProfile.Traits> traits) {
    VoteIndex index = votes.index();
    double[] backing = new double[index.labels];
    for (int n = index.itemStart[i]; n < index.itemStart[i + 1]; n++) {
      backing[index.label[n]] += traits.get(index.worker[n]).reliability();
    }
    return best(probabilities[i])
        .reduce((first, next) -> backing[next] > backing[first] + TIE ? next : first)
        .orElseThrow();
  }

  private static IntStream best(double[] p) {
    double max = MathEx.max(p);
    return IntStream.range(0, p.length).filter(k -> p[k] >= max - TIE);
  }

  private WorkerProfile profile(int j, WorkerProfile.Traits traits) {
    VoteIndex index = votes.index();
    int cast = index.votesBy(j);
    double agreeing =
        (double)
            Arrays.stream(index.byWorker, index.workerStart[j], index.workerStart[j + 1])
                .filter(n -> index.label[n] == top[index.item[n]])
                .count();
    return new WorkerProfile(
        votes.workers().get(j), cast, agreeing / cast, traits, byLabel(traits.bias()));
  }

  private Map<String, Double> byLabel(double[] values) {
    Map<String, Double> map = new LinkedHashMap<>();
    for (int k = 0; k < values.length; k++) {
      map.put(votes.labels().get(k), values[k]);
    }
    return Collections.unmodifiableMap(map);
  }

  /** Returns {@code vigilance}, {@code dawid-skene}, {@code mace} or {@code majority}. */
  public String method() {
    return method;
  }

  /** Returns the votes that were aggregated, as they were given. */
  public Votes votes() {
    return given;
  }

  /**
   * Returns an item's most probable label. A tie goes to the more reliable voters, and failing that
   * to the first label.
   */
  public String label(String item) {
    return votes.labels().get(top[votes.itemNumber(item)]);
  }

  /** Returns an item's probability for each label, in the order of {@link Votes#labels}. */
  public Map<String, Double> probabilities(String item) {
    return byLabel(probabilities[votes.itemNumber(item)]);
  }

  /**
   * Returns the items for which two or more labels are the most probable, or in a fit by MCMC too
   * close to tell apart.
   */
  public List<String> ties() {
    return items(i -> best(probabilities[i]).count() > 1 || tooClose.test(i));
  }

  /**
   * Returns the items on which two or more labels have the most votes. Unless it is among the
   * {@link #ties}, such an item's label rests wholly on what the method makes of its voters.
   */
  public List<String> tiedVotes() {
    return items(
        i -> best(Arrays.stream(votes.index().counts(i)).asDoubleStream().toArray()).count() > 1);
  }

  private List<String> items(IntPredicate test) {
    return IntStream.range(0, top.length).filter(test).mapToObj(votes.items()::get).toList();
  }

  /** Returns a profile of each worker, in the order of {@link Votes#workers}. */
  public List<WorkerProfile> workers() {
    return workers;
  }

  /** Returns the vigilance model's scales and mean vigilance; nothing for the other methods. */
  public List<Estimate> parameters() {
    return parameters;
  }

  /** Returns why the fit has not converged and what to do about it, or nothing if it has. */
  public Optional<String> warning() {
    return warning;
  }

  /** Joins the items' texts to their soft labels, for training. The labels are stance words. */
  public Dataset toDataset(ItemTable items, StanceObject target) {
    if (votes.items().stream().anyMatch(item -> !votes.subject(item).id().equals(item))) {
      throw new BadInputException("the votes are on several targets; give each item its query");
    }
    ItemTable texts = items.on(votes);
    Map<String, String> words = new LinkedHashMap<>();
    for (String label : votes.labels()) {
      if (ScaleWords.of(label).isEmpty()) {
        throw new BadInputException(
            "the side that the label "
                + Texts.quote(label)
                + " takes is unknown; pass a LabelScheme that has it");
      }
      String word = ScaleWords.plain(label);
      words.putIfAbsent(Texts.key(word), word);
    }
    return toDataset(
        LabelScheme.named(List.copyOf(words.values())),
        item -> Query.of(texts.document(item), target));
  }

  /**
   * Makes a training set, sorted by item, in a scheme that has each label, with each id's query.
   */
  public Dataset toDataset(LabelScheme scheme, Function<String, Query> queries) {
    int[] place =
        votes.labels().stream()
            .map(label -> scheme.find(label).orElseGet(() -> scheme.get(ScaleWords.plain(label))))
            .mapToInt(scheme::indexOf)
            .toArray();
    List<Example> examples = new ArrayList<>();
    for (int i = 0; i < probabilities.length; i++) {
      String item = votes.items().get(i);
      double[] weights = new double[scheme.size()];
      for (int k = 0; k < place.length; k++) {
        weights[place[k]] += probabilities[i][k];
      }
      examples.add(Example.of(item, queries.apply(item), Distribution.of(scheme, weights)));
    }
    return Dataset.of(scheme, examples);
  }

  /**
   * Lists {@code item}, {@code label} and a probability column for each label, sorted by item. Any
   * {@code target} follows, and so do the own columns of a sample sheet that the votes were in.
   */
  public ResultTable table() {
    return votes
        .texts()
        .filter(ItemTable::isSheet)
        .map(this::table)
        .orElseGet(() -> LabelTable.of(this, votes));
  }

  /**
   * Adds the items' text, and any title, target and split, which makes a file to train on. Of a
   * sample sheet it keeps all other columns too, and the rows that nobody voted on.
   */
  public ResultTable table(ItemTable items) {
    return LabelTable.of(this, votes, items.on(votes));
  }

  /** Lists each worker's votes, agreement, reliability and bias toward each label. */
  public ResultTable workerTable() {
    return ResultTable.of(
        Lists.concat(
            List.of("worker", "votes", "agreement", "reliability"),
            votes.labels().stream().map(label -> "bias_" + label).toList()),
        workers.stream()
            .sorted(Comparator.comparing(WorkerProfile::id, NaturalOrder::compare))
            .toList(),
        w ->
            Lists.<Object>concat(
                List.of(w.id(), w.votes(), w.agreement(), w.reliability()), w.bias().values()));
  }
}
