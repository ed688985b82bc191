package io.github.stancekit.evidence.internal.reading;

import io.github.stancekit.Distribution;
import io.github.stancekit.EvidenceSpan;
import io.github.stancekit.Polarity;
import io.github.stancekit.internal.passages.Places;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Turns a model's answers on an article's passages into one stance, with ranked evidence. */
public record SentenceScores(Reading reading) {
  /** A passage that takes a side this surely decides, even if its neighbours drown it out. */
  private static final double SURE = 0.85;

  /** Evidence must score at least this share of the best passage's score. */
  private static final double KEPT = 0.5;

  private static final int MOST_SPANS = 5;

  /** The passages together are trusted first: a sentence out of context often seems to refute. */
  public Distribution stance() {
    Distribution alone = reading.each().get(reading.decisive());
    double surest =
        Math.max(alone.probability(Polarity.FAVOR), alone.probability(Polarity.AGAINST));
    return reading.together().top().polarity() == Polarity.NONE && surest >= SURE
        ? alone
        : reading.together();
  }

  /** Returns the passages that bear out a side, or for no side the one nearest the target. */
  public List<EvidenceSpan> evidence(Polarity side) {
    List<EvidenceSpan> spans = new ArrayList<>();
    for (int i = 0; i < reading.passages().size(); i++) {
      double score = reading.weight(i) * reading.each().get(i).probability(side);
      spans.add(Places.scored(reading.passages().get(i).place(), score));
    }
    spans.sort(Comparator.comparingDouble(span -> -span.score()));
    return spans.stream()
        .filter(span -> span.score() >= KEPT * spans.get(0).score())
        .limit(side == Polarity.NONE ? 1 : MOST_SPANS)
        .toList();
  }

  /** Returns the model's answer on one of the spans that {@link #evidence} gave. */
  public Distribution answerOn(EvidenceSpan span) {
    int i = 0;
    while (!Places.overlap(reading.passages().get(i).place(), span)) {
      i++;
    }
    return reading.each().get(i);
  }
}
