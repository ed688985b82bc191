package io.github.stancekit.prevalence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.annotation.internal.Cells;
import io.github.stancekit.annotation.internal.Ids;
import io.github.stancekit.annotation.internal.Lists;
import io.github.stancekit.data.ResultTable;
import io.github.stancekit.internal.Texts;
import io.github.stancekit.posterior.internal.Levels;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The share of each label in each group of a corpus, with confidence intervals that hold however
 * biased the model is. Counting predicted labels inherits the model's errors; this measures them on
 * a random labelled sample, in each group apart, and takes them off. Immutable.
 */
public final class Prevalence {
  private final List<String> labels;
  private final double confidence;
  private final Map<String, PredictionPowered> groups =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private Prevalence(Builder builder) {
    labels = List.copyOf(builder.labels);
    confidence = builder.confidence;
    builder.groups.forEach(
        (name, group) -> groups.put(name, new PredictionPowered(group.clusters, labels.size())));
  }

  /** Starts an estimate from predictions in memory. {@link PrevalenceReader} reads files. */
  public static Builder builder() {
    return new Builder();
  }

  public List<String> labels() {
    return labels;
  }

  /**
   * Returns the groups in alphabetical order, whatever their letter case; just {@code all} if none
   * was given.
   */
  public List<String> groups() {
    return List.copyOf(groups.keySet());
  }

  public double confidence() {
    return confidence;
  }

  /** Returns a label's share in a group, unless {@link #whyUndefined} has a reason. */
  public Optional<Share> share(String group, String label) {
    int k = labels.indexOf(label);
    if (k < 0) {
      throw new BadInputException("the label " + Texts.quote(label) + " is not one of " + labels);
    }
    return whyUndefined(group).isPresent()
        ? Optional.empty()
        : Optional.of(group(group).share(group, label, k, confidence));
  }

  /** Returns all the shares that are defined, group by group. */
  public List<Share> shares() {
    return groups.keySet().stream()
        .flatMap(group -> labels.stream().flatMap(label -> share(group, label).stream()))
        .toList();
  }

  /** Returns why a group has no shares, or nothing if it has them. */
  public Optional<String> whyUndefined(String group) {
    PredictionPowered estimate = group(group);
    if (estimate.rows == 0) {
      return Optional.of("the group is in the labelled sample but not in the corpus");
    }
    if (estimate.labelledClusters >= PredictionPowered.MIN_CLUSTERS) {
      return Optional.empty();
    }
    return Optional.of(
        "the group has "
            + estimate.labelledClusters
            + (estimate.labelledClusters == estimate.labelled
                ? " labelled rows"
                : " labelled clusters")
            + "; label at least "
            + PredictionPowered.MIN_CLUSTERS
            + ", and better 100");
  }

  private PredictionPowered group(String name) {
    PredictionPowered group = groups.get(name);
    if (group == null) {
      throw new BadInputException("there is no group " + Texts.quote(name));
    }
    return group;
  }

  /**
   * Lists each share with its interval, beside what the model alone ({@code predicted}) and the
   * labelled sample alone ({@code sample}) would say.
   */
  public ResultTable table() {
    List<List<Object>> rows = new ArrayList<>();
    groups.forEach(
        (name, group) -> {
          for (int k = 0; k < labels.size(); k++) {
            rows.add(
                Lists.concat(
                    List.of(name, labels.get(k)),
                    share(name, labels.get(k))
                        .map(Prevalence::cells)
                        .orElse(Collections.nCopies(4, Double.NaN)),
                    List.of(
                        group.predictedShare(k),
                        group.sampleShare(k),
                        group.rows,
                        group.labelled,
                        whyUndefined(name).map(why -> "undefined: " + why).orElse(""))));
          }
        });
    String columns = "group label share lower upper se predicted sample rows labelled note";
    return ResultTable.of(List.of(columns.split(" ", -1)), rows, row -> row);
  }

  private static List<Double> cells(Share share) {
    return List.of(
        share.estimate(),
        share.interval().lower(),
        share.interval().upper(),
        share.standardError());
  }

  /** Gathers observations, of which it keeps only sums by cluster. */
  public static final class Builder {
    private static final int MAX_LABELS = 100;

    private static final class Group {
      final List<Cluster> clusters = new ArrayList<>();
      final Map<String, Cluster> named = new HashMap<>();

      Cluster newCluster() {
        clusters.add(new Cluster());
        return clusters.get(clusters.size() - 1);
      }
    }

    private final Map<String, Group> groups = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Ids keys = new Ids("label", List.of());
    private final Map<String, Integer> bySpelling = new HashMap<>();
    private final List<String> labels = new ArrayList<>();
    private double confidence = 0.95;
    private boolean anyGold;

    private Builder() {}

    /** Sets the intervals' level. The default is 0.95. */
    public Builder confidence(double confidence) {
      Levels.check(confidence);
      this.confidence = confidence;
      return this;
    }

    /** Adds one text of the corpus. Add each once, with its true label if it has one. */
    public Builder add(Observation observation) {
      learnLabels(observation);
      double[] probabilities = new double[labels.size()];
      observation.predicted.forEach((label, p) -> probabilities[number(label)] += p);
      Group group = groups.computeIfAbsent(observation.group, name -> new Group());
      Cluster cluster =
          observation.cluster == null
              ? group.newCluster()
              : group.named.computeIfAbsent(observation.cluster, name -> group.newCluster());
      if (observation.inCorpus) {
        cluster.addToCorpus(probabilities);
      }
      if (observation.gold != null) {
        cluster.addToSample(probabilities, number(observation.gold));
        anyGold = true;
      }
      return this;
    }

    /** Returns the labels predicted so far, this observation's included. */
    List<String> learnLabels(Observation observation) {
      observation.predicted.keySet().forEach(this::number);
      return labels;
    }

    private int number(String label) {
      return bySpelling.computeIfAbsent(
          label,
          spelling -> {
            int number = keys.add(Cells.key(spelling));
            if (number == MAX_LABELS) {
              throw new BadInputException(
                  "there are more than the limit of " + MAX_LABELS + " labels; check the column");
            } else if (number == labels.size()) {
              labels.add(spelling);
            }
            return number;
          });
    }

    public Prevalence build() {
      if (!anyGold) {
        throw new BadInputException(
            "no row has a true label, so the model's errors are unknown; label a random sample"
                + " and give it as a file (--labelled) or in a column named gold");
      }
      return new Prevalence(this);
    }
  }
}
