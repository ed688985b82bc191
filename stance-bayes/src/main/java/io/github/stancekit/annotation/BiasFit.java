package io.github.stancekit.annotation;

import com.google.common.collect.Maps;
import io.github.stancekit.annotation.internal.fitting.Design;
import io.github.stancekit.data.ResultTable;
import io.github.stancekit.evaluation.Interval;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.cells.Lists;
import io.github.stancekit.posterior.Estimate;
import io.github.stancekit.posterior.internal.Convergence;
import io.github.stancekit.posterior.internal.Draws;
import io.github.stancekit.posterior.internal.MeanAndSd;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import smile.math.MathEx;

/** The posterior of a {@link BiasModel}. Immutable. */
public final class BiasFit {
  private static final Logger LOG = LoggerFactory.getLogger(BiasFit.class);

  private final Votes votes;
  private final Draws draws;
  private final List<CovariateEffect> effects;
  private final List<Estimate> parameters;
  private final Optional<String> warning;

  BiasFit(Votes votes, Design design, Draws draws) {
    this.votes = votes;
    this.draws = draws;
    int first = design.columns.size();
    List<String> names = new ArrayList<>(List.of("sigma_q", "sigma_w"));
    IntStream.range(1, votes.labels().size()).forEach(k -> names.add("c" + k));
    names.add("mean_position");
    parameters =
        IntStream.range(0, names.size())
            .mapToObj(p -> draws.estimate(first + p, names.get(p)))
            .toList();
    effects = IntStream.range(0, first).mapToObj(p -> effectOf(p, design.columns.get(p))).toList();

    warning =
        Convergence.check(
            Lists.concat(effects.stream().map(CovariateEffect::coefficient).toList(), parameters),
            draws,
            votes::describe);
    warning.ifPresent(LOG::warn);
  }

  private CovariateEffect effectOf(int position, Design.Column column) {
    double[][] beta = draws.global(position);
    double[][] perUnit =
        Arrays.stream(beta)
            .map(chain -> Arrays.stream(chain).map(b -> b / column.unit()).toArray())
            .toArray(double[][]::new);
    return new CovariateEffect(
        Estimate.of(column.name(), perUnit),
        column.contrast(),
        votes.labels(),
        label -> ratios(beta, label));
  }

  private double[][] ratios(double[][] beta, int label) {
    int last = parameters.size() - 1;
    double[][] m = draws.global(effects.size() + last);
    double[][] below = draws.global(effects.size() + 1 + label);
    double[][] above = draws.global(effects.size() + 2 + label);
    double[][] ratios = new double[beta.length][beta[0].length];
    for (int c = 0; c < ratios.length; c++) {
      for (int t = 0; t < ratios[c].length; t++) {
        double low = label == 0 ? Double.NEGATIVE_INFINITY : below[c][t];
        double high = label == votes.labels().size() - 1 ? Double.POSITIVE_INFINITY : above[c][t];
        ratios[c][t] =
            probability(m[c][t] + beta[c][t], low, high) / probability(m[c][t], low, high);
      }
    }
    return ratios;
  }

  /** Equation 1, for the label between two thresholds. */
  private static double probability(double eta, double low, double high) {
    return MathEx.logistic(eta - low) - MathEx.logistic(eta - high);
  }

  /** Returns the votes that were fitted, without those of any worker who was skipped. */
  public Votes votes() {
    return votes;
  }

  /** Returns an effect for each number, and for each level of a category but its baseline. */
  public List<CovariateEffect> effects() {
    return effects;
  }

  /** Finds an effect by its {@linkplain CovariateEffect#name name}. */
  public CovariateEffect effect(String name) {
    List<String> names = effects.stream().map(CovariateEffect::name).toList();
    return effects.get(Cells.indexOf("", name, names));
  }

  /**
   * Returns {@code sigma_q} and {@code sigma_w}, the spread of items and of workers; {@code c1},
   * {@code c2} and so on, the thresholds between labels; and {@code mean_position}, the mean item
   * position plus the mean worker bias.
   */
  public List<Estimate> parameters() {
    return parameters;
  }

  /** Finds one of the {@link #parameters} by name. */
  public Estimate parameter(String name) {
    List<String> names = parameters.stream().map(Estimate::name).toList();
    return parameters.get(Cells.indexOf("", name, names));
  }

  /** Returns the mean of q: each item's place on the scale that the thresholds divide. */
  public Map<String, Double> itemPositions() {
    return Maps.toMap(votes.items(), item -> position(item).mean());
  }

  /** Returns the mean of w: each worker's shift toward higher labels, its covariates included. */
  public Map<String, Double> workerBiases() {
    return Maps.toMap(votes.workers(), worker -> bias(worker).mean());
  }

  private MeanAndSd position(String item) {
    return draws.local(votes.itemNumber(item));
  }

  private MeanAndSd bias(String worker) {
    return draws.local(votes.index().items + votes.workerNumber(worker));
  }

  /** Returns why the fit has not converged and what to do about it, or nothing if it has. */
  public Optional<String> warning() {
    return warning;
  }

  /**
   * Lists the effects and then the parameters, with intervals at the given level, such as 0.95. An
   * effect's {@code ratio} is its propensity ratio for the highest label.
   */
  public ResultTable table(double level) {
    List<List<Object>> rows = new ArrayList<>();
    for (CovariateEffect effect : effects) {
      Estimate ratio = effect.propensityRatio(votes.labels().get(votes.labels().size() - 1));
      Interval range = ratio.interval(level);
      rows.add(
          Lists.concat(
              cells(effect.coefficient(), level),
              List.of(ratio.mean(), range.lower(), range.upper(), effect.contrast())));
    }
    for (Estimate parameter : parameters) {
      rows.add(Lists.concat(cells(parameter, level), Collections.nCopies(4, Double.NaN)));
    }
    String columns =
        "parameter mean sd ess rhat ess_tail lower upper ratio ratio_lower ratio_upper contrast";
    return ResultTable.of(List.of(columns.split(" ", -1)), rows, row -> row);
  }

  private static List<Object> cells(Estimate e, double level) {
    Interval range = e.interval(level);
    return List.of(
        e.name(),
        e.mean(),
        e.sd(),
        e.bulkEss(),
        e.rhat(),
        e.tailEss(),
        range.lower(),
        range.upper());
  }

  /** Lists the {@link #itemPositions}, with their standard deviations. */
  public ResultTable itemTable() {
    return tableOf(List.of("item", "position", "sd"), votes.items(), this::position);
  }

  /** Lists the {@link #workerBiases}, with their standard deviations. */
  public ResultTable workerTable() {
    return tableOf(List.of("worker", "bias", "sd"), votes.workers(), this::bias);
  }

  private static ResultTable tableOf(
      List<String> columns, List<String> ids, Function<String, MeanAndSd> local) {
    return ResultTable.of(
        columns, ids, id -> List.of(id, local.apply(id).mean(), local.apply(id).sd()));
  }
}
