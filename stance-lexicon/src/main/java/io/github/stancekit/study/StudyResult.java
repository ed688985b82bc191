package io.github.stancekit.study;

import io.github.stancekit.BadInputException;
import io.github.stancekit.FramingDevice.Slot;
import io.github.stancekit.Polarity;
import io.github.stancekit.corpus.Cleaning;
import io.github.stancekit.evaluation.Correlation;
import io.github.stancekit.internal.estimation.Subset;
import io.github.stancekit.internal.text.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The findings of a {@link FramingStudy}. Its {@link #toString} is a summary to print. */
public final class StudyResult {
  /** The table of differences has every pair among this many groups, the largest. */
  static final int MAX_PAIRED = 30;

  private final Findings findings;
  private final StudySettings settings;
  private final Set<String> leftOut;
  private final List<GroupResult> groups;
  private @Nullable StudyResult check;

  StudyResult(Findings findings, StudySettings settings, Set<String> leftOut) {
    this.findings = findings;
    this.settings = settings;
    this.leftOut = leftOut;
    groups =
        findings.tallies().stream()
            .map(
                t ->
                    new GroupResult(
                        findings, t, settings, outlet -> !leftOut.contains(Texts.key(outlet))))
            .sorted(Comparator.comparingLong(group -> -group.articles()))
            .toList();
  }

  /** The groups, from most articles to fewest. */
  public List<GroupResult> groups() {
    return groups;
  }

  /**
   * One group, by its name in any letter case.
   *
   * @throws BadInputException if no article is in it
   */
  public GroupResult group(String name) {
    return groups.stream()
        .filter(group -> Texts.key(group.name()).equals(Texts.key(name)))
        .findFirst()
        .orElseThrow(
            () -> new BadInputException("no article is in the group " + Texts.quote(name)));
  }

  /**
   * One group's rate less another's, with its interval. It is corrected if both rates are, and
   * empty if either has no estimate.
   *
   * @throws BadInputException if no article is in one of the groups
   */
  public Optional<RateEstimate> difference(FramingRate rate, String group, String versus) {
    return group(group).rates().minus(group(versus).rates(), rate);
  }

  /** Each rate's differences among the largest groups. */
  List<Comparison> comparisons(int largest) {
    List<Comparison> found = new ArrayList<>();
    int count = Math.min(largest, groups.size());
    for (FramingRate rate : rates()) {
      for (int i = 0; i < count; i++) {
        GroupResult group = groups.get(i);
        for (GroupResult versus : groups.subList(i + 1, count)) {
          group
              .rates()
              .minus(versus.rates(), rate)
              .ifPresent(gap -> found.add(new Comparison(rate, group, versus, gap)));
        }
      }
    }
    return found;
  }

  /** The rates that apply to this study. */
  List<FramingRate> rates() {
    return Arrays.stream(FramingRate.values())
        .filter(rate -> rate != FramingRate.UNFAITHFUL || settings.hasKnownSources())
        .toList();
  }

  /** What to write after an estimate that a study's labelled sample could not correct. */
  String mark(RateEstimate estimate) {
    return findings.sample() == null || estimate.corrected() ? "" : ", uncorrected";
  }

  Findings findings() {
    return findings;
  }

  /** How many articles had no text or no group. */
  public long skipped() {
    return findings.skipped();
  }

  /** What was dropped before the study, if it cleaned its corpus. */
  public Optional<Cleaning> cleaning() {
    return findings.cleaning();
  }

  /** The same study without the articles of these outlets. Nothing is classified again. */
  public StudyResult without(Collection<String> outlets) {
    Set<String> keys = new HashSet<>(leftOut);
    outlets.stream().map(Texts::key).forEach(keys::add);
    return new StudyResult(findings, settings, keys);
  }

  /** The outlets with most articles, up to {@code count} from each group. */
  public List<String> largestOutlets(int count) {
    return findings.tallies().stream()
        .flatMap(t -> t.outlets().stream().limit(count))
        .distinct()
        .toList();
  }

  /** How well the devices' log odds agree with another run's; empty below three shared values. */
  public Optional<Correlation> correlation(StudyResult other, Slot slot) {
    Map<List<String>, Double> theirs = other.logOdds(slot);
    Map<List<String>, Double> own = logOdds(slot);
    List<List<String>> shared = own.keySet().stream().filter(theirs::containsKey).toList();
    return Optional.of(
            Correlation.pearson(
                shared.stream().mapToDouble(key -> own.getOrDefault(key, 0.0)).toArray(),
                shared.stream().mapToDouble(key -> theirs.getOrDefault(key, 0.0)).toArray()))
        .filter(correlation -> !Double.isNaN(correlation.pValue()));
  }

  private Map<List<String>, Double> logOdds(Slot slot) {
    Map<List<String>, Double> values = new HashMap<>();
    for (GroupResult group : groups) {
      for (TermBias bias : group.devices(slot)) {
        values.put(List.of(Texts.key(group.name()), bias.term()), bias.logOdds());
      }
    }
    return values;
  }

  /** Writes one HTML file that needs nothing else. */
  public void writeReport(Path file) {
    new StudyReport(this).page().write(file);
  }

  /**
   * Writes differences.csv, rates.csv, groups.csv, devices.csv, predicates.csv, sources.csv and
   * robustness.csv.
   */
  public void writeTables(Path folder) {
    StudyTables.write(this, folder);
  }

  /** Writes each chart of the report as an SVG file, such as differences.svg and rates.svg. */
  public void writeCharts(Path folder) {
    new StudyReport(this).page().writeCharts(folder);
  }

  StudySettings settings() {
    return settings;
  }

  /** The outlets that the robustness check leaves out. */
  List<String> checkedWithout() {
    return settings.outletsToLeaveOut().isEmpty()
        ? largestOutlets(settings.topOutletsToLeaveOut())
        : List.copyOf(new TreeSet<>(settings.outletsToLeaveOut()));
  }

  /** The study without those outlets, unless that leaves all articles or none. */
  synchronized Optional<StudyResult> robustnessCheck() {
    StudyResult rest = check != null ? check : without(checkedWithout());
    check = rest;
    return rest.articles() > 0 && rest.articles() < articles()
        ? Optional.of(rest)
        : Optional.empty();
  }

  long articles() {
    return groups.stream().mapToLong(GroupResult::articles).sum();
  }

  long opinions() {
    return groups.stream().mapToLong(group -> group.sided() + group.opinions(Polarity.NONE)).sum();
  }

  /** What a reader should know before trusting the numbers. */
  List<String> cautions() {
    List<String> cautions = new ArrayList<>();
    if (skipped() > 0) {
      cautions.add("Articles skipped for having no text or no group: " + skipped() + ".");
    }
    if (findings.unanswered() > 0) {
      cautions.add(
          "Opinions left out because the model gave no answer: " + findings.unanswered() + ".");
    }
    if (findings.offTopic() > 0) {
      cautions.add(
          "Opinions given no side because no word of the target is near them: "
              + findings.offTopic()
              + ". If the articles call it by other words, give those as keywords.");
    }
    if (findings.sample() != null) {
      groups.stream().limit(MAX_PAIRED).forEach(group -> addUncorrected(group, cautions));
    }
    if (groups.stream().anyMatch(group -> !group.sideWasGiven())) {
      cautions.add(
          "A side marked \"inferred\" was not given, and is that of most of the group's opinions.");
    }
    Set<String> names = groups.stream().map(g -> Texts.key(g.name())).collect(Collectors.toSet());
    for (String group : new TreeSet<>(settings.sides().keySet())) {
      if (!names.contains(group)) {
        cautions.add(
            "A side was given for " + Texts.quote(group) + ", but no article is in that group.");
      }
    }
    Set<String> outlets =
        largestOutlets(Integer.MAX_VALUE).stream().map(Texts::key).collect(Collectors.toSet());
    for (String outlet : new TreeSet<>(settings.outletsToLeaveOut())) {
      if (!outlets.contains(Texts.key(outlet))) {
        cautions.add("No article is from " + Texts.quote(outlet) + ", which was to be left out.");
      }
    }
    return cautions;
  }

  private void addUncorrected(GroupResult group, List<String> cautions) {
    String left =
        rates().stream()
            .filter(rate -> group.rate(rate).filter(e -> !e.corrected()).isPresent())
            .map(FramingRate::toString)
            .collect(Collectors.joining(", "));
    if (!left.isEmpty()) {
      cautions.add(
          ("The group %s has too few labels (%d) to correct %s. A rate needs labelled opinions"
                  + " of its kind from at least %d articles.")
              .formatted(
                  Texts.quote(group.name()), group.rates().labelled(), left, Subset.MIN_CLUSTERS));
    }
  }

  @Override
  public String toString() {
    return StudySummary.of(this);
  }
}
