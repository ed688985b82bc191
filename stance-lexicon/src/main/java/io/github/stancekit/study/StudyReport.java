package io.github.stancekit.study;

import static io.github.stancekit.Polarity.AGAINST;
import static io.github.stancekit.Polarity.FAVOR;
import static io.github.stancekit.Polarity.NONE;
import static io.github.stancekit.internal.files.HtmlPage.escape;
import static io.github.stancekit.study.StudySummary.percent;

import io.github.stancekit.FramingDevice.Effect;
import io.github.stancekit.FramingDevice.Slot;
import io.github.stancekit.Polarity;
import io.github.stancekit.internal.files.HtmlPage;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The HTML report. Each count opens to show sentences that it counts. */
final class StudyReport {
  private static final int MAX_GROUPS = 30;
  private static final int MAX_SOURCES = 10;
  private static final String STYLE =
      """
      h3{font-size:1.05rem;margin:1.6rem 0 .3rem}td{vertical-align:top}
      td summary{color:#0b5ea8;white-space:nowrap}td ul{margin:.3rem 0;padding-left:1rem;min-width:19rem}
      li{margin:.25rem 0;overflow-wrap:anywhere}cite{color:#566074;font-size:.8rem;font-style:normal}
      .source{background:#dcecf9}.predicate{font-weight:600}.opinion{background:#fdf3d3}
      .affirming,.doubting{color:#fff;font-weight:600;padding:0 .2em;border-radius:3px}
      .affirming{background:#007a59}.doubting{background:#a8407a}.wide{overflow-x:auto}
      .unbroken{white-space:nowrap}.basis{background:#f1f4f8;border-left:4px solid #566074;padding:.5rem .8rem}
      """;

  private final StudyResult result;
  private final List<GroupResult> groups;
  private final StudyCharts charts;
  private final HtmlPage page = new HtmlPage("Opinion framing").style(STYLE);

  StudyReport(StudyResult result) {
    this.result = result;
    groups = result.groups().subList(0, Math.min(MAX_GROUPS, result.groups().size()));
    charts = new StudyCharts(groups);
  }

  HtmlPage page() {
    introduction();
    differences();
    rates();
    coverage();
    for (Slot slot : Slot.values()) {
      devices(slot);
    }
    faithfulness();
    robustness();
    page.heading("Methods");
    StudyMethods.of(result).forEach(page::paragraph);
    return page;
  }

  private void introduction() {
    page.paragraph(StudySummary.headline(result) + ".");
    page.markup("<p class=\"basis\">" + escape(StudySummary.basis(result)) + "</p>");
    result.cautions().forEach(page::paragraph);
    if (result.groups().size() > StudyCharts.MAX_GROUPS) {
      page.paragraph(
          "Of %s groups, charts show the %s largest and tables the %s largest. The CSV files hold all."
              .formatted(result.groups().size(), StudyCharts.MAX_GROUPS, groups.size()));
    }
  }

  private void differences() {
    page.heading("Differences between groups");
    List<Comparison> all = result.comparisons(StudyCharts.MAX_GROUPS);
    if (all.isEmpty()) {
      page.paragraph(
          "None can be estimated: that takes two groups, each with opinions in two articles.");
      return;
    }
    page.paragraph(
        "An opinion is a group's own if it takes the group's side, and opposing if it takes the other."
            + " The first two rates show how a group treats an opinion once it reports it. The"
            + " shares of Luo et al. (2020), below them, divide by all opinions with a side, so they also rise with how many of each kind"
            + " a group reports.");
    if (!result.comparisons(RateCharts.MAX_COMPARED).isEmpty()) {
      page.figure(
          RateCharts.differences(result),
          "The first group's rate less the second's. An interval that crosses zero shows no clear difference.",
          "differences.svg");
    }
    boolean several = groups.size() > RateCharts.MAX_COMPARED;
    if (several) {
      page.paragraph(
          "The chart compares the %d largest groups, and the table up to %d. Among many intervals, one in twenty misses by chance."
              .formatted(RateCharts.MAX_COMPARED, StudyCharts.MAX_GROUPS));
    }
    table(
        List.of("Share of", "Groups", "Difference (95% interval)", "Reading"),
        all.stream()
            .map(
                c ->
                    List.of(
                        escape(c.rate().meaning()),
                        escape(c.group().name() + " − " + c.versus().name()),
                        "<span class=\"unbroken\">"
                            + c.gap().asDifference()
                            + "</span>"
                            + result.mark(c.gap()),
                        escape(c.reading()))));
  }

  private void rates() {
    page.heading("Rates in each group");
    if (groups.stream().anyMatch(group -> group.rate(FramingRate.OPPOSING).isPresent())) {
      page.figure(RateCharts.rates(result), "Each rate with its 95% interval.", "rates.svg");
    }
    rateTable(result);
  }

  private void rateTable(StudyResult study) {
    List<List<String>> rows = new ArrayList<>();
    for (FramingRate rate : study.rates()) {
      for (GroupResult shown : groups) {
        GroupResult group = study.group(shown.name());
        rows.add(
            List.of(
                shown.equals(groups.get(0)) ? escape(rate.meaning()) : "",
                escape(group.name()),
                StudySummary.rate(study, group, rate),
                group.rates().numerator(rate) + " of " + group.rates().denominator(rate)));
      }
    }
    table(
        List.of("Share of", "Group", "Rate (95% interval)", "By the model's labels"),
        rows.stream());
  }

  private void coverage() {
    page.heading("Study 1: affirming one's own side, doubting the other")
        .markup(
            "<p>These are the figures of Luo et al., by the model's labels. Click a count to see examples, marked as "
                + Stream.of("source", "predicate", "opinion", "affirming", "doubting")
                    .map(role -> Excerpt.mark(role, role))
                    .collect(Collectors.joining(", "))
                + ".</p>")
        .figure(
            charts.coverage(),
            "Self-affirming: an opinion of the group's side with an affirming device."
                + " Opponent-doubting: an opinion of the other side with a doubting device.",
            "shares.svg");
    table(
        List.of(
            "Group",
            "Side",
            "Articles",
            "Favor",
            "Against",
            "Neutral",
            "Self-affirming",
            "Opponent-doubting"),
        groups.stream()
            .map(
                g ->
                    List.of(
                        escape(g.name()),
                        StudySummary.side(g),
                        Long.toString(g.articles()),
                        count(g, new Count.Opinions(FAVOR)),
                        count(g, new Count.Opinions(AGAINST)),
                        count(g, new Count.Opinions(NONE)),
                        count(g, new Count.Framed(Effect.AFFIRMING, g.side())),
                        count(g, new Count.Framed(Effect.DOUBTING, g.side().opposite())))));
    for (GroupResult group : groups.subList(0, Math.min(2, groups.size()))) {
      Stream.of(
              new Count.Framed(Effect.AFFIRMING, group.side()),
              new Count.Framed(Effect.DOUBTING, group.side().opposite()))
          .flatMap(count -> group.examples(count).stream().limit(1))
          .forEach(
              e -> page.markup("<p><b>" + escape(group.name()) + ":</b> " + e.html() + "</p>"));
    }
  }

  private void devices(Slot slot) {
    subheading(slot == Slot.PREDICATE ? "Predicates" : "Modifiers of the source");
    if (groups.stream().allMatch(group -> group.devices(slot).isEmpty())) {
      page.paragraph(
          "No %s reaches the minimum count of %s in a group with opinions of both sides."
              .formatted(slot, result.settings().minCount()));
      return;
    }
    if (charts.hasDevices(slot)) {
      page.figure(
              charts.spread(slot),
              "Each circle is one " + slot + ", and its area is how often it occurs.",
              slot + "-spread.svg")
          .figure(
              charts.devices(slot),
              "Each "
                  + slot
                  + " by group. A green dot marks an affirming and a purple dot a doubting one."
                  + " Each star is a group in which the bias is significant.",
              slot + "s.svg");
    }
    termTable("Device", "Favor", "Against", group -> group.devices(slot));
  }

  private void faithfulness() {
    page.heading("Study 2: faithful attribution");
    if (!result.settings().hasKnownSources()) {
      page.paragraph("Not run: it needs a list of sources whose stance is known.");
      return;
    }
    page.paragraph(
        "An opinion is unfaithfully ascribed when its source is known to take the other side."
            + " The model's errors make such mismatches too. The last column shows how many they"
            + " would make if no source were ever given the other side's view, "
            + (result.findings().measuredErrors().isPresent()
                ? "at the error rates of the labelled sample."
                : "at the error rates that the model's own probabilities imply, which are too low if it is overconfident.")
            + " Only mismatches well above that number are evidence of anything.");
    table(
        List.of(
            "Group",
            "Faithful, favor",
            "Faithful, against",
            "Favor, from a source against",
            "Against, from a source in favor",
            "Mismatches",
            "From the model's errors alone"),
        groups.stream()
            .map(
                g ->
                    List.of(
                        escape(g.name()),
                        count(g, new Count.Ascribed(FAVOR, FAVOR)),
                        count(g, new Count.Ascribed(AGAINST, AGAINST)),
                        count(g, new Count.Ascribed(AGAINST, FAVOR)),
                        count(g, new Count.Ascribed(FAVOR, AGAINST)),
                        g.unfaithful() + " (" + percent(g.unfaithfulShare()) + ")",
                        StudySummary.fromErrors(g))));
    subheading("Predicates that put the group's own view in an opponent's mouth");
    termTable("Predicate", "Unfaithful", "Faithful", GroupResult::unfaithfulPredicates);
    subheading("Sources most often given the other side's view");
    table(
        List.of("Group", "Source", "Known stance", "Unfaithful", "Faithful"),
        groups.stream().flatMap(StudyReport::sourceRows));
  }

  private void robustness() {
    page.heading("Robustness");
    result
        .robustnessCheck()
        .ifPresentOrElse(
            rest -> {
              page.paragraph("Left out: " + String.join(", ", result.checkedWithout()) + ".")
                  .paragraph(StudySummary.robustness(result, rest));
              rateTable(rest);
            },
            () ->
                page.paragraph(
                    "Not run: the outlets to leave out hold no article, or all of them."));
  }

  private static Stream<List<String>> sourceRows(GroupResult group) {
    return group.entities().stream()
        .filter(entity -> entity.unfaithful() > 0)
        .limit(MAX_SOURCES)
        .map(entity -> sourceRow(group, entity));
  }

  private static List<String> sourceRow(GroupResult group, GroupResult.Entity entity) {
    Polarity stance = entity.stance();
    return List.of(
        escape(group.name()),
        escape(entity.name()),
        stance.toString(),
        count(group, new Count.AscribedTo(entity.name(), stance, stance.opposite())),
        count(group, new Count.AscribedTo(entity.name(), stance, stance)));
  }

  private void termTable(
      String term, String first, String second, Function<GroupResult, List<TermBias>> terms) {
    table(
        List.of("Group", term, first, second, "Log odds (95% interval)", "p", "Adjusted p"),
        groups.stream().flatMap(g -> terms.apply(g).stream().map(bias -> termRow(g, bias))));
  }

  private static List<String> termRow(GroupResult group, TermBias bias) {
    String term = escape(bias.term());
    return List.of(
        escape(group.name()),
        bias.effect().map(effect -> Excerpt.mark(effect.toString(), term)).orElse(term),
        count(group, bias.uses.first()),
        count(group, bias.uses.second()),
        String.format(Locale.ROOT, "%+.2f%s", bias.logOdds(), bias.smoothed() ? "†" : "")
            + bias.interval()
                .map(i -> String.format(Locale.ROOT, " (%+.2f to %+.2f)", i.lower(), i.upper()))
                .orElse(""),
        probability(bias.pValue()),
        probability(bias.adjustedPValue()) + (bias.significant() ? " *" : ""));
  }

  private static String probability(double p) {
    return p < 0.001 ? "&lt; 0.001" : String.format(Locale.ROOT, "%.3f", p);
  }

  private static String count(GroupResult group, Count count) {
    return group.count(count) == 0
        ? "0"
        : group.examples(count).stream()
            .map(example -> "<li>" + example.html() + "</li>")
            .collect(
                Collectors.joining(
                    "",
                    "<details><summary>" + group.count(count) + "</summary><ul>",
                    "</ul></details>"));
  }

  private void subheading(String text) {
    page.markup("<h3>" + escape(text) + "</h3>");
  }

  /** The cells are HTML already. */
  private void table(List<String> header, Stream<List<String>> cells) {
    List<List<String>> rows = cells.toList();
    if (rows.isEmpty()) {
      page.paragraph("None occurs often enough in this corpus.");
      return;
    }
    page.markup(
        "<div class=\"wide\"><table><tr><th>" + String.join("</th><th>", header) + "</th></tr>");
    rows.forEach(row -> page.markup("<tr><td>" + String.join("</td><td>", row) + "</td></tr>"));
    page.markup("</table></div>");
  }
}
