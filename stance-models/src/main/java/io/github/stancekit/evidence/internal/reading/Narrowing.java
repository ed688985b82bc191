package io.github.stancekit.evidence.internal.reading;

import io.github.stancekit.Distribution;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Polarity;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.Span;
import io.github.stancekit.evidence.internal.article.Clauses;
import io.github.stancekit.internal.passages.Places;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An answer whose best span may still be narrowed to a clause.
 *
 * @param onBest the model's answer on that span, if it was read alone
 */
public record Narrowing(Query asked, Prediction prediction, @Nullable Distribution onBest) {

  public static Narrowing of(Query asked, Prediction prediction, List<DigestReader.Clue> clues) {
    List<EvidenceSpan> evidence = prediction.evidence();
    return new Narrowing(
        asked,
        prediction,
        clues.stream()
            .filter(
                c -> !evidence.isEmpty() && Places.overlap(c.passage().place(), evidence.get(0)))
            .findFirst()
            .map(DigestReader.Clue::alone)
            .orElse(null));
  }

  /** Narrows each answer that {@code wanted} accepts, with one call of the model. */
  public static List<Prediction> apply(
      List<Narrowing> all, Predicate<Narrowing> wanted, Answers answers) {
    answers.ask(
        all.stream().filter(wanted).flatMap(each -> each.clauses().stream().map(each::query)));
    return all.stream()
        .map(each -> wanted.test(each) ? each.narrowed(answers) : each.prediction)
        .toList();
  }

  private List<Span> clauses() {
    Polarity side = prediction.label().polarity();
    return side != Polarity.NONE && onBest != null && onBest.top().polarity() == side
        ? Clauses.options(asked, prediction.evidence().get(0))
        : List.of();
  }

  private Query query(Span clause) {
    return Query.of(Places.excerpt(asked.document(), "", clause.text()), asked.target());
  }

  private Prediction narrowed(Answers answers) {
    for (Span clause : clauses()) {
      if (onBest != null
          && Clauses.holdsUp(answers.get(query(clause)), onBest, prediction.label().polarity())) {
        List<EvidenceSpan> evidence = new ArrayList<>(prediction.evidence());
        EvidenceSpan whole = evidence.get(0);
        // A sentence can run over several wrapped lines.
        int paragraph =
            Places.inTitle(whole)
                ? EvidenceSpan.TITLE
                : Places.paragraph(asked.document().paragraphs(), clause.start());
        evidence.set(0, EvidenceSpan.of(clause, paragraph, whole.score()));
        return prediction.withEvidence(evidence);
      }
    }
    return prediction;
  }
}
