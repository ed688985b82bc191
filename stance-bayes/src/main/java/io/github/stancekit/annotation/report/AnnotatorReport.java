package io.github.stancekit.annotation.report;

import io.github.stancekit.agreement.Agreement;
import io.github.stancekit.annotation.Aggregation;
import io.github.stancekit.annotation.BiasFit;
import io.github.stancekit.annotation.CovariateEffect;
import io.github.stancekit.annotation.Votes;
import io.github.stancekit.annotation.WorkerProfile;
import io.github.stancekit.data.ResultTable;
import io.github.stancekit.internal.files.HtmlPage;
import io.github.stancekit.posterior.Estimate;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A page with the workers' agreement, a plot of their reliability and, given a bias fit, an
 * interval plot of the covariates' effects. It loads nothing else and runs no script.
 */
public final class AnnotatorReport {
  private static final int LISTED = 15;
  private static final double MASS = 0.95;

  private final Aggregation aggregation;
  private final @Nullable BiasFit bias;

  private AnnotatorReport(Aggregation aggregation, @Nullable BiasFit bias) {
    this.aggregation = aggregation;
    this.bias = bias;
  }

  /** Makes a report on the votes and the workers of an aggregation. */
  public static AnnotatorReport of(Aggregation aggregation) {
    return new AnnotatorReport(aggregation, null);
  }

  /** Returns a copy that also shows the effects of a fit to the same votes. */
  public AnnotatorReport withBias(BiasFit bias) {
    return new AnnotatorReport(aggregation, bias);
  }

  /** Returns the whole page, with the users' texts escaped. */
  public String html() {
    return page().html();
  }

  /** Writes the page atomically. */
  public void write(Path file) {
    page().write(file);
  }

  private HtmlPage page() {
    Votes votes = aggregation.votes();
    HtmlPage page =
        new HtmlPage("Annotator report")
            .style(
                "p.warning{border-left:4px solid #d55e00;padding:.4rem .8rem;background:#fdf1e8}")
            .paragraph(votes + ", labelled " + String.join(", ", votes.labels()) + ".");
    if (bias != null) {
      addEffects(page, bias);
    }
    addWorkers(page);
    addAgreement(page, Agreement.of(votes));
    return page;
  }

  private static void addEffects(HtmlPage page, BiasFit fit) {
    List<String> labels = fit.votes().labels();
    String highest = labels.get(labels.size() - 1);
    page.heading("Effects of the workers' covariates");
    fit.warning().ifPresent(warning -> warn(page, warning));
    page.figure(
        Charts.intervals(
            fit.effects().stream().map(effect -> ratio(effect, highest)).toList(),
            1,
            "times as likely to answer \"" + highest + "\""),
        "Propensity ratios on a typical item, with 95% credible intervals. Blue ones exclude 1."
            + " These are associations among these workers, not causes.");
    addTable(page, fit.table(MASS), Integer.MAX_VALUE);
  }

  private static Charts.Range ratio(CovariateEffect effect, String label) {
    Estimate ratio = effect.propensityRatio(label);
    return new Charts.Range(effect.name(), ratio.mean(), ratio.interval(MASS));
  }

  private void addWorkers(HtmlPage page) {
    List<WorkerProfile> workers =
        aggregation.workers().stream()
            .sorted(Comparator.comparingDouble(WorkerProfile::reliability))
            .toList();
    page.heading("Worker reliability");
    aggregation.warning().ifPresent(warning -> warn(page, warning));
    page.figure(
            Charts.reliability(workers),
            "Reliability by the method \""
                + aggregation.method()
                + "\""
                + (workers.get(0).reliabilitySd().isPresent() ? ", ± one posterior SD." : "."))
        .paragraph("The least reliable workers:")
        .table(
            List.of("worker", "votes", "reliability", "agreement with the labels", "leans to"),
            workers.stream()
                .limit(LISTED)
                .map(
                    w ->
                        List.<Object>of(
                            w.id(), w.votes(), w.reliability(), w.agreement(), leaning(w)))
                .toList());
    int ties = aggregation.ties().size();
    if (ties > 0) {
      page.paragraph("Items tied between labels: " + ties + ".");
    }
  }

  private static String leaning(WorkerProfile worker) {
    return worker.bias().entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .orElseThrow()
        .getKey();
  }

  private static void addAgreement(HtmlPage page, Agreement agreement) {
    page.heading("Agreement")
        .table(
            List.of("statistic", "value"),
            agreement.summary().entrySet().stream()
                .map(entry -> List.of(entry.getKey(), entry.getValue().toString()))
                .toList())
        .paragraph("Given a vote for the row's label, what another vote on the same item is:");
    addTable(page, agreement.confusionTable(), Integer.MAX_VALUE);
    page.paragraph("The most disputed items, with the entropy of their votes in bits:");
    addTable(page, agreement.itemTable(), LISTED);
  }

  private static void addTable(HtmlPage page, ResultTable table, int rows) {
    page.table(
        table.columns(),
        table
            .rows()
            .limit(rows)
            .map(row -> row.stream().map(AnnotatorReport::shown).toList())
            .toList());
  }

  private static Object shown(Object cell) {
    if (cell instanceof Double number && !(Math.abs(number) < 100)) {
      return number.isNaN() ? "" : Math.round(number);
    }
    return cell;
  }

  private static void warn(HtmlPage page, String warning) {
    page.markup("<p class=\"warning\">Warning: " + HtmlPage.escape(warning) + ".</p>");
  }
}
