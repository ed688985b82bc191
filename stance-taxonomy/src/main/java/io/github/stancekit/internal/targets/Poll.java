package io.github.stancekit.internal.targets;

import io.github.stancekit.Polarity;
import io.github.stancekit.Prediction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The sides that a sample of the texts that mention one candidate take on it. */
public final class Poll {
  /** A long text is judged by up to so many of its passages. */
  private static final int PASSAGES_A_TEXT = 3;

  private static final int EXAMPLES = 3;

  /** A passage's lean is its probability of favor less that of against, or 0 if it has no side. */
  private record Answer(Corpus.Passage passage, double lean, double aboutness) {}

  public final String target;
  private final List<Corpus.Passage> mentions = new ArrayList<>();
  private final Map<Long, Integer> perText = new HashMap<>();
  private final List<Answer> answers = new ArrayList<>();
  private int taken;
  private long texts;

  public Poll(String target) {
    this.target = target;
  }

  /** Notes a sampled passage that mentions the candidate. */
  public void mention(Corpus.Passage passage) {
    if (perText.merge(passage.source(), 1, Integer::sum) <= PASSAGES_A_TEXT) {
      mentions.add(passage);
    }
  }

  /** Counts one of all the texts that mention the candidate. */
  public void count() {
    texts++;
  }

  public long texts() {
    return texts;
  }

  /** Returns the first so many mentions, text by text in a random order. */
  public List<Corpus.Passage> first(int count) {
    mentions.sort(Comparator.comparingLong(Corpus.Passage::source));
    return mentions.subList(0, Math.min(count, mentions.size()));
  }

  /** Returns up to so many mentions that were not taken before. */
  public List<Corpus.Passage> take(int count) {
    List<Corpus.Passage> next =
        List.copyOf(first(taken + count).subList(taken, Math.min(taken + count, mentions.size())));
    taken += next.size();
    return next;
  }

  /** Notes the model's answer on a passage, and how much that is about the candidate. */
  public void answer(Corpus.Passage passage, Prediction answer, double aboutness) {
    double lean =
        answer.distribution().probability(Polarity.FAVOR)
            - answer.distribution().probability(Polarity.AGAINST);
    answers.add(
        new Answer(passage, answer.label().polarity() == Polarity.NONE ? 0 : lean, aboutness));
  }

  /** Notes a passage that only passes the candidate by, and so takes no side on it. */
  public void passBy(Corpus.Passage passage) {
    answers.add(new Answer(passage, 0, 0));
  }

  /** Estimates how many of all the texts take a side: 1 for favor, and -1 for against. */
  public long taking(int side) {
    Map<Long, Double> leans = new HashMap<>();
    answers.forEach(answer -> leans.merge(answer.passage.source(), answer.lean, Double::sum));
    long count = leans.values().stream().filter(lean -> lean * side > 0).count();
    return leans.isEmpty() ? 0 : texts * count / leans.size();
  }

  /** Returns (√favor + √against)², by which a text counts twice where the sides are even. */
  public double debate() {
    return Math.pow(Math.sqrt((double) taking(1)) + Math.sqrt((double) taking(-1)), 2);
  }

  /** Returns the clearest passages, with one of each side if there are both. */
  public List<String> examples() {
    List<Answer> clearest =
        answers.stream()
            .filter(answer -> answer.lean != 0)
            .sorted(Comparator.comparingDouble(answer -> -Math.abs(answer.lean) * answer.aboutness))
            .toList();
    return Stream.of(
            clearest.stream().filter(answer -> answer.lean > 0).limit(1),
            clearest.stream().filter(answer -> answer.lean < 0).limit(1),
            clearest.stream())
        .flatMap(some -> some.map(answer -> answer.passage.text()))
        .distinct()
        .limit(EXAMPLES)
        .toList();
  }
}
