package io.github.stancekit.study;

import io.github.stancekit.internal.answers.TrainedTexts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A methods section to adapt for a paper: the corpus, the model, the settings and the statistics.
 */
final class StudyMethods {
  private StudyMethods() {}

  static List<String> of(StudyResult result) {
    StudySettings settings = result.settings();
    return List.of(corpus(result) + " " + model(settings) + " " + rates(result), tests(settings));
  }

  private static String corpus(StudyResult result) {
    List<GroupResult> groups = result.groups();
    String sizes =
        groups.stream()
            .limit(StudyCharts.MAX_GROUPS)
            .map(g -> "%s: %d, side %s".formatted(g.name(), g.articles(), StudySummary.side(g)))
            .collect(
                Collectors.joining(
                    "; ", "", groups.size() > StudyCharts.MAX_GROUPS ? "; and others" : ""));
    List<String> sentences = new ArrayList<>();
    sentences.add(
        ("Following Luo, Card and Jurafsky, \"Detecting Stance in Media on Global Warming\" (Findings"
                + " of EMNLP 2020), we extracted %d ascribed opinions from %d articles in %d groups (%s)"
                + " with stancekit (version: %s), using %s.")
            .formatted(
                result.opinions(),
                result.articles(),
                groups.size(),
                sizes,
                Objects.requireNonNullElse(
                    StudyMethods.class.getPackage().getImplementationVersion(), "unreleased"),
                result.settings().extraction()));
    sentences.add("We skipped %d articles with no text or no group.".formatted(result.skipped()));
    if (result.findings().offTopic() > 0) {
      sentences.add(
          "We gave no side to %d opinions that had no word of the target in their article's title or within %d characters."
              .formatted(result.findings().offTopic(), TopicGate.NEAR));
    }
    result
        .cleaning()
        .ifPresent(cleaning -> sentences.add("Cleaning came first, with " + cleaning + "."));
    sentences.addAll(result.settings().notes());
    return String.join(" ", sentences);
  }

  private static String model(StudySettings settings) {
    Map<String, String> provenance = new TreeMap<>(settings.model());
    String seed = provenance.remove("seed");
    provenance.keySet().removeIf(key -> key.endsWith(TrainedTexts.KEY));
    String record =
        provenance.entrySet().stream()
            .map(entry -> entry.getKey() + " = " + entry.getValue())
            .collect(Collectors.joining(", "));
    return "Each opinion's stance toward the %s \"%s\" was predicted by a model %s. %s"
        .formatted(
            settings.target().type(),
            settings.target().text(),
            record.isEmpty() ? "that keeps no record of its origin" : "with this record: " + record,
            (seed == null ? "The model records no seed" : "The model's seed was " + seed)
                + ", and the intervals use no random numbers.");
  }

  private static String rates(StudyResult result) {
    StudySample sample = result.findings().sample();
    return "Rates have 95% Wilson intervals at the effective sample size, with errors clustered by"
        + " article, and differences have Newcombe's intervals, with no adjustment for the number of"
        + " comparisons. "
        + (sample == null
            ? "They are uncorrected: they take the model's labels as true."
            : ("Unless marked uncorrected, they were corrected for the model's errors by"
                    + " prediction-powered inference (PPI++; Angelopoulos, Duchi and Zrnic 2023) with %d"
                    + " labelled opinions, each weighted by its chance of being drawn; %d rows of the"
                    + " sample had no label.")
                .formatted(sample.labelled(), sample.blanks()))
        + " Errors in finding opinions, sources and devices are not corrected.";
  }

  private static String tests(StudySettings settings) {
    return ("A device was measured if a group used it at least %d times, and a predicate with known"
            + " sources if it did so %d times. Their log odds are uncorrected, and have 95%% intervals"
            + " clustered by article. Their p-values are the paper's: chi-squared with Yates's"
            + " correction, which treats opinions as independent. A star marks p < 0.05 that survives"
            + " Benjamini–Hochberg correction at a false discovery rate of %s, within a group's"
            + " predicates or its modifiers. A dagger marks log odds for which one half was added to"
            + " each count, because one was zero; these have no interval.")
        .formatted(settings.minCount(), settings.minSourceCount(), settings.discoveryRate());
  }
}
