package io.github.stancekit.prevalence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.ResultTable;
import io.github.stancekit.evaluation.Interval;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.cells.Lists;
import io.github.stancekit.internal.estimation.Coders;
import io.github.stancekit.internal.estimation.Measure;
import io.github.stancekit.internal.estimation.Rate;
import io.github.stancekit.internal.estimation.SampledCorpus;
import io.github.stancekit.internal.options.Settings;
import io.github.stancekit.internal.text.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.slf4j.LoggerFactory;

/**
 * The share of each label in each group of a corpus, with confidence intervals that hold however
 * biased the model is. Counting predicted labels inherits the model's errors; this measures them on
 * a random labelled sample, in each group apart, and takes them off. Immutable.
 */
public final class Prevalence {
  private static final int MAX_PAIRS = 100_000;
  private static final List<Double> UNDEFINED = Collections.nCopies(4, Double.NaN);

  private record Part(String target, List<String> values, String period) {}

  record Pair(GroupShares group, GroupShares versus, int label) {}

  private final List<String> labels;
  private final double confidence;
  private final Map<String, GroupShares> groups = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Grouping grouping;
  private final Optional<Coders.Agreement> agreement;

  /** Without periods, every text's period is "". */
  Prevalence(
      Observations texts,
      Grouping grouping,
      IntFunction<String> period,
      double confidence,
      Optional<Coders.Agreement> agreement) {
    SampledCorpus corpus = texts.corpus();
    labels = List.copyOf(texts.labels);
    this.confidence = confidence;
    this.grouping = grouping;
    this.agreement = agreement;
    Map<Part, IntStream.Builder> rows = new HashMap<>();
    for (int row = 0; row < texts.size(); row++) {
      Part part =
          new Part(
              grouping.targets() ? texts.target(row) : "", texts.group(row), period.apply(row));
      rows.computeIfAbsent(part, key -> IntStream.builder()).add(row);
    }
    List<Measure> measures = IntStream.range(0, labels.size()).mapToObj(texts::measure).toList();
    rows.forEach(
        (part, own) -> {
          GroupShares shares =
              new GroupShares(
                  part.target,
                  part.values,
                  part.period,
                  corpus.subset(own.build().toArray()),
                  measures);
          if (groups.put(shares.name(), shares) != null) {
            throw new BadInputException(
                "two groups would be named " + Texts.quote(shares.name()) + "; rename a value");
          }
        });
  }

  /** Warns of the groups that have no shares. */
  Prevalence warnOfGaps() {
    List<GroupShares> gaps =
        groups.values().stream().filter(g -> g.whyUndefined.isPresent()).toList();
    if (!gaps.isEmpty()) {
      LoggerFactory.getLogger(Prevalence.class)
          .warn(
              "no estimate for {}: the group {}{}",
              Texts.quote(gaps.get(0).name()),
              gaps.get(0).whyUndefined.orElseThrow(),
              gaps.size() > 1 ? " (nor for " + (gaps.size() - 1) + " more)" : "");
    }
    return this;
  }

  /** Starts an estimate from predictions in memory. {@link PrevalenceReader} reads files. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the names of the labels that have a share. */
  public List<String> labels() {
    return labels;
  }

  /**
   * Returns the groups in alphabetical order, whatever their letter case; just {@code all} if none
   * was given. Read by period, they are named like {@code 2024-03-01} or {@code Post 2024-03-01}.
   * Several columns make names like {@code Post / north}, and several targets {@code solar} or
   * {@code solar: Post}.
   */
  public List<String> groups() {
    return List.copyOf(groups.keySet());
  }

  /** Returns the intervals' level, such as 0.95. */
  public double confidence() {
    return confidence;
  }

  /** Returns a label's share in a group, unless {@link #whyUndefined} has a reason. */
  public Optional<Share> share(String group, String label) {
    return rate(group, label)
        .map(r -> new Share(group, label, r.value(), r.interval(confidence), r.standardError()));
  }

  /** Returns all the shares that are defined, group by group. */
  public List<Share> shares() {
    return groups.keySet().stream()
        .flatMap(group -> labels.stream().flatMap(label -> share(group, label).stream()))
        .toList();
  }

  /** Returns one group's share of a label less another's, unless either is undefined. */
  public Optional<ShareDifference> difference(String group, String versus, String label) {
    Optional<Rate> other = rate(versus, label);
    return rate(group, label)
        .flatMap(rate -> other.map(second -> rate.minus(second, confidence)))
        .map(gap -> new ShareDifference(group, versus, label, gap));
  }

  /** Returns why a group has no shares, or nothing if it has them. */
  public Optional<String> whyUndefined(String group) {
    return group(group).whyUndefined.map(why -> "the group " + why);
  }

  /** Returns Krippendorff's alpha among the coders, if some rows have several and it is defined. */
  public OptionalDouble agreement() {
    return agreement.stream()
        .mapToDouble(Coders.Agreement::alpha)
        .filter(Double::isFinite)
        .findFirst();
  }

  /**
   * Draws each share with its interval, as an SVG file with a panel for each label. Periods run
   * along an axis of time. A group that has no share is a gap.
   */
  public void writeChart(Path file) {
    new ShareChart(labels, grouping.period(), confidence)
        .writeShares(List.copyOf(groups.values()), file);
  }

  /** Draws the rows of {@link #differenceTable} with their intervals, as an SVG file. */
  public void writeDifferenceChart(Path file) {
    new ShareChart(labels, grouping.period(), confidence).writeDifferences(pairs(), file);
  }

  private Optional<Rate> rate(String group, String label) {
    int k = Cells.indexOf("the label ", label, labels);
    return group(group).rates.stream().skip(k).findFirst();
  }

  private GroupShares group(String name) {
    GroupShares group = groups.get(name);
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
    return table(List.of(), (group, k) -> List.of());
  }

  /**
   * Adds to {@link #table()} how many of each group's rows need labels, drawn as these were, for an
   * interval of this width. The cell is empty where labelling every row would not be enough.
   */
  public ResultTable table(double width) {
    SamplePlan.checkWidth(width);
    return table(
        List.of("labels_needed"),
        (group, k) ->
            List.of(
                group.labelsNeeded(k, width, confidence).<Object>map(n -> n).orElse(Double.NaN)));
  }

  private ResultTable table(
      List<String> extra, BiFunction<GroupShares, Integer, List<Object>> cells) {
    List<List<Object>> rows = new ArrayList<>();
    for (GroupShares group : groups.values()) {
      String name = group.name();
      for (int k = 0; k < labels.size(); k++) {
        rows.add(
            Lists.concat(
                grouping.cells(group),
                List.of(labels.get(k)),
                share(name, labels.get(k))
                    .map(s -> numbers(s.estimate(), s.interval(), s.standardError()))
                    .orElse(UNDEFINED),
                List.of(
                    group.predicted[k], group.sample[k], group.rows, group.labelled, group.note(k)),
                agreement
                    .<List<Object>>map(a -> List.of(a.observed(), a.alpha()))
                    .orElse(List.of()),
                cells.apply(group, k)));
      }
    }
    String columns = "label share lower upper se predicted sample rows labelled note";
    return ResultTable.of(
        grouping.header(
            Lists.concat(
                List.of(columns.split(" ", -1)),
                agreement.isPresent() ? List.of("agreement", "alpha") : List.of(),
                extra)),
        rows,
        row -> row);
  }

  /**
   * Lists each label's {@link #difference} for each pair of groups, beside what the model alone
   * would say. Read by period, groups are compared within each period; with one group, its periods
   * are compared. Groups are compared only on the same target.
   */
  public ResultTable differenceTable() {
    boolean within = comparesWithinPeriods();
    return ResultTable.of(
        Lists.concat(
            grouping.targets() ? List.of("target") : List.of(),
            List.of("group", "versus"),
            within ? List.of("period") : List.of(),
            List.of("label", "difference", "lower", "upper", "se", "predicted", "note")),
        pairs(),
        pair -> cells(pair, within));
  }

  private boolean comparesWithinPeriods() {
    return grouping.period() != null
        && groups.values().stream().map(g -> g.group).distinct().count() > 1;
  }

  private List<Pair> pairs() {
    if (groups.values().stream().map(GroupShares::withinTarget).distinct().count() < 2) {
      throw new BadInputException(
          "there is only one group, so nothing to compare; name the column of groups (option groupColumn)");
    }
    boolean within = comparesWithinPeriods();
    Map<String, List<GroupShares>> peers = new TreeMap<>();
    for (GroupShares group : groups.values()) {
      peers
          .computeIfAbsent(
              group.target + "\0" + (within ? group.period : ""), p -> new ArrayList<>())
          .add(group);
    }
    long count = peers.values().stream().mapToLong(p -> p.size() * (p.size() - 1L) / 2).sum();
    if (count > MAX_PAIRS) {
      throw new BadInputException(
          "the groups make "
              + count
              + " pairs, more than the limit of "
              + MAX_PAIRS
              + "; compare fewer, larger groups");
    }
    List<Pair> pairs = new ArrayList<>();
    for (List<GroupShares> same : peers.values()) {
      for (int a = 0; a < same.size(); a++) {
        for (GroupShares versus : same.subList(a + 1, same.size())) {
          for (int k = 0; k < labels.size(); k++) {
            pairs.add(new Pair(same.get(a), versus, k));
          }
        }
      }
    }
    return pairs;
  }

  private List<Object> cells(Pair pair, boolean within) {
    String label = labels.get(pair.label);
    return Lists.concat(
        grouping.targets() ? List.of(pair.group.target) : List.of(),
        within
            ? List.of(pair.group.group, pair.versus.group, pair.group.period)
            : List.of(pair.group.withinTarget(), pair.versus.withinTarget()),
        List.of(label),
        difference(pair.group.name(), pair.versus.name(), label)
            .map(d -> numbers(d.estimate(), d.interval(), d.standardError()))
            .orElse(UNDEFINED),
        List.of(
            pair.group.predicted[pair.label] - pair.versus.predicted[pair.label],
            note(pair.group).or(() -> note(pair.versus)).orElse("")));
  }

  private static List<Double> numbers(double estimate, Interval interval, double standardError) {
    return List.of(estimate, interval.lower(), interval.upper(), standardError);
  }

  private static Optional<String> note(GroupShares group) {
    return group.whyUndefined.map(why -> "undefined: " + group.name() + " " + why);
  }

  /** Gathers observations, of which it keeps only a few numbers each. */
  public static final class Builder {
    private final Observations texts = new Observations();
    private double confidence = 0.95;

    private Builder() {}

    /** Sets the intervals' level. The default is 0.95. */
    public Builder confidence(double confidence) {
      Settings.level(confidence);
      this.confidence = confidence;
      return this;
    }

    /** Adds one text of the corpus. Add each once, with its true label if it has one. */
    public Builder add(Observation observation) {
      texts.add(observation);
      return this;
    }

    /** Estimates the shares from the observations added so far. */
    public Prevalence build() {
      return new Prevalence(texts, Grouping.PLAIN, row -> "", confidence, Optional.empty());
    }
  }
}
