package io.github.stancekit.evidence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Label;
import io.github.stancekit.Polarity;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.internal.files.HtmlPage;
import io.github.stancekit.internal.files.Palette;
import io.github.stancekit.internal.passages.Places;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;

/**
 * One HTML page of articles, grouped by their verdict on a claim, with the evidence marked in each
 * text. It loads nothing else and runs no script. It counts every article, and shows the 1,000
 * surest of each verdict. Not thread-safe.
 *
 * <pre>{@code
 * EvidencePage.of(model, claim, articles).write(Path.of("claim.html"));
 * }</pre>
 */
public final class EvidencePage {
  private static final int MOST_SHOWN = 1000;

  private static final String STYLE =
      """
      article{border-left:4px solid %s;margin:1.2rem 0;padding:.1rem 1rem;overflow-wrap:anywhere}
      article.favor{border-color:%s}article.against{border-color:%s}
      h3{font-size:1.1rem}h4{margin:.4rem 0}.about{color:#566074;font-size:.9rem;margin:.2rem 0}
      blockquote{margin:.5rem 0}.text{white-space:pre-wrap}
      mark{background:#fdf0b8}mark.first{background:#f9d65c}
      """
          .formatted(
              Palette.of(Polarity.NONE), Palette.of(Polarity.FAVOR), Palette.of(Polarity.AGAINST));

  private record Checked(long order, String id, Document document, Prediction answer) {}

  private static final Comparator<Checked> SUREST_FIRST =
      Comparator.comparingDouble((Checked each) -> -each.answer.confidence())
          .thenComparingLong(Checked::order);

  /** The articles with one verdict on one claim. */
  private static final class Group {
    final TreeSet<Checked> shown = new TreeSet<>(SUREST_FIRST);
    long count;
  }

  private final Map<StanceObject, Map<Label, Group>> claims = new LinkedHashMap<>();
  private final Map<StanceObject, Verification.Verdict> verdicts = new LinkedHashMap<>();

  private EvidencePage() {}

  /** Starts a page to {@linkplain #add add} answers to. */
  public static EvidencePage empty() {
    return new EvidencePage();
  }

  /**
   * Checks articles against a claim, and numbers them from 1.
   *
   * @param model one that gives evidence, such as a {@link PassageModel}; the caller closes it
   */
  public static EvidencePage of(StanceModel model, StanceObject claim, List<Document> articles) {
    if (articles.isEmpty()) {
      throw new BadInputException("there are no articles to check; give at least one");
    }
    List<Query> queries = articles.stream().map(article -> Query.of(article, claim)).toList();
    Iterator<Prediction> answers = model.predict(queries.stream()).iterator();
    EvidencePage page = empty();
    for (int i = 0; i < queries.size(); i++) {
      page.add(Integer.toString(i + 1), queries.get(i), answers.next());
    }
    return page;
  }

  /** Shows each claim's verdict, and under it the sources that bear on it. */
  public static EvidencePage of(List<Verification> claims) {
    EvidencePage page = empty();
    for (Verification each : claims) {
      if (page.verdicts.putIfAbsent(each.claim(), each.verdict()) == null) {
        page.claims.put(each.claim(), new LinkedHashMap<>());
        each.sources()
            .forEach((id, read) -> page.add(id, Query.of(each.document(id), each.claim()), read));
      }
    }
    return page;
  }

  /** Adds one article's answer. Each distinct target gets a section of its own. */
  public EvidencePage add(String id, Query query, Prediction answer) {
    Map<Label, Group> groups =
        claims.computeIfAbsent(query.target(), target -> new LinkedHashMap<>());
    answer.distribution().scheme().labels().forEach(l -> groups.putIfAbsent(l, new Group()));
    Group group = Objects.requireNonNull(groups.get(answer.label()));
    group.shown.add(new Checked(group.count++, id, query.document(), answer));
    if (group.shown.size() > MOST_SHOWN) {
      group.shown.pollLast();
    }
    return this;
  }

  /** Writes the page. An existing file is replaced only once the new one is whole. */
  public void write(Path file) {
    HtmlPage page = new HtmlPage("Articles by verdict").style(STYLE);
    page.paragraph(
        claims.isEmpty()
            ? "There were no articles."
            : "A verdict is a model's reading of what an article says, not a check of the facts."
                + " The surest come first, and the deciding passage has the darker mark.");
    claims.forEach(
        (claim, groups) -> {
          List<List<Object>> counts = new ArrayList<>();
          groups.forEach((label, group) -> counts.add(List.of(label.name(), group.count)));
          page.heading(claim.text());
          if (verdicts.containsKey(claim)) {
            page.paragraph("By these sources, the claim is " + verdicts.get(claim) + ".");
          }
          if (!counts.isEmpty()) {
            page.table(List.of("Verdict", "Articles"), counts);
          }
          groups.forEach((label, group) -> section(page, label, group));
        });
    page.write(file);
  }

  private static void section(HtmlPage page, Label label, Group group) {
    if (group.count == 0) {
      return;
    }
    page.markup("<h3>" + HtmlPage.escape(label.name()) + " (" + group.count + ")</h3>");
    if (group.count > group.shown.size()) {
      page.paragraph("The " + group.shown.size() + " surest are shown.");
    }
    group.shown.forEach(each -> page.markup(article(each)));
  }

  private static String article(Checked checked) {
    Prediction answer = checked.answer;
    List<EvidenceSpan> evidence = answer.evidence();
    StringBuilder html = new StringBuilder("<article class=\"" + answer.label().polarity() + "\">");
    checked
        .document
        .title()
        .ifPresent(title -> html.append("<h4>" + marked(title, evidence, true) + "</h4>"));
    String about =
        String.format(Locale.ROOT, "%s: %s, %.2f", checked.id, answer.label(), answer.confidence())
            + (answer.abstains() ? "; unsure among " + answer.labelSet().orElseThrow() : "");
    html.append("<p class=\"about\">" + HtmlPage.escape(about) + "</p>");
    if (!evidence.isEmpty()) {
      html.append("<blockquote>" + HtmlPage.escape(evidence.get(0).text()) + "</blockquote>");
    }
    return html.append("<details><summary>The article</summary><div class=\"text\">")
        .append(marked(checked.document.text(), evidence, false))
        .append("</div></details></article>")
        .toString();
  }

  /** Where spans overlap, the later one marks only what is left of it. */
  private static String marked(String text, List<EvidenceSpan> evidence, boolean title) {
    StringBuilder html = new StringBuilder();
    int at = 0;
    for (EvidenceSpan span :
        evidence.stream()
            .filter(each -> Places.inTitle(each) == title)
            .sorted(Comparator.comparingInt(EvidenceSpan::start))
            .toList()) {
      int start = Math.max(at, span.start());
      if (start < span.end()) {
        html.append(HtmlPage.escape(text.substring(at, start)))
            .append(span.equals(evidence.get(0)) ? "<mark class=\"first\">" : "<mark>")
            .append(HtmlPage.escape(text.substring(start, span.end())))
            .append("</mark>");
        at = span.end();
      }
    }
    return html + HtmlPage.escape(text.substring(at));
  }
}
