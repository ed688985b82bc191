package io.github.stancekit.study;

import io.github.stancekit.BadInputException;
import io.github.stancekit.FramingDevice.Slot;
import io.github.stancekit.Polarity;
import io.github.stancekit.evaluation.Correlation;
import io.github.stancekit.internal.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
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

/** The findings of a {@link FramingStudy}. Its {@link #toString} is a summary to print. */
public final class StudyResult {
  private final List<Tally> tallies;
  private final Settings settings;
  private final long skipped;
  private final Set<String> leftOut;
  private final List<GroupResult> groups;

  StudyResult(List<Tally> tallies, Settings settings, long skipped, Set<String> leftOut) {
    this.tallies = tallies;
    this.settings = settings;
    this.skipped = skipped;
    this.leftOut = leftOut;
    groups =
        tallies.stream()
            .map(
                t ->
                    new GroupResult(t, settings, outlet -> !leftOut.contains(Settings.key(outlet))))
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
        .filter(group -> Settings.key(group.name()).equals(Settings.key(name)))
        .findFirst()
        .orElseThrow(
            () -> new BadInputException("no article is in the group " + Texts.quote(name)));
  }

  /** How many articles had no text or no group. */
  public long skipped() {
    return skipped;
  }

  /** The same study without the articles of these outlets. Nothing is classified again. */
  public StudyResult without(Collection<String> outlets) {
    Set<String> keys = new HashSet<>(leftOut);
    outlets.stream().map(Settings::key).forEach(keys::add);
    return new StudyResult(tallies, settings, skipped, keys);
  }

  /** The outlets with most articles, up to {@code count} from each group. */
  public List<String> largestOutlets(int count) {
    return tallies.stream().flatMap(t -> t.outlets().stream().limit(count)).distinct().toList();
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
        values.put(List.of(Settings.key(group.name()), bias.term()), bias.logOdds());
      }
    }
    return values;
  }

  /** Writes one HTML file that needs nothing else. */
  public void writeReport(Path file) {
    new StudyReport(this).page().write(file);
  }

  /** Writes groups.csv, devices.csv, predicates.csv, sources.csv and robustness.csv. */
  public void writeTables(Path folder) {
    StudyTables.write(this, folder);
  }

  Settings settings() {
    return settings;
  }

  /** The outlets that the robustness check leaves out. */
  List<String> checkedWithout() {
    return settings.outletsToLeaveOut().isEmpty()
        ? largestOutlets(settings.topOutletsToLeaveOut())
        : List.copyOf(new TreeSet<>(settings.outletsToLeaveOut()));
  }

  /** The study without those outlets, unless that leaves all articles or none. */
  Optional<StudyResult> robustnessCheck() {
    StudyResult rest = without(checkedWithout());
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
    if (skipped > 0) {
      cautions.add("Articles skipped for having no text or no group: " + skipped + ".");
    }
    if (groups.stream().anyMatch(group -> !group.sideWasGiven())) {
      cautions.add(
          "A side marked \"inferred\" was not given, and is that of most of the group's opinions.");
    }
    Set<String> names =
        groups.stream().map(g -> Settings.key(g.name())).collect(Collectors.toSet());
    for (String group : new TreeSet<>(settings.sides().keySet())) {
      if (!names.contains(group)) {
        cautions.add(
            "A side was given for " + Texts.quote(group) + ", but no article is in that group.");
      }
    }
    Set<String> outlets =
        largestOutlets(Integer.MAX_VALUE).stream().map(Settings::key).collect(Collectors.toSet());
    for (String outlet : new TreeSet<>(settings.outletsToLeaveOut())) {
      if (!outlets.contains(Settings.key(outlet))) {
        cautions.add("No article is from " + Texts.quote(outlet) + ", which was to be left out.");
      }
    }
    return cautions;
  }

  @Override
  public String toString() {
    return StudySummary.of(this);
  }
}
