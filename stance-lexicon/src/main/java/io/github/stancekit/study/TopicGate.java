package io.github.stancekit.study;

import io.github.stancekit.Distribution;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.OpinionFrame;
import io.github.stancekit.Polarity;
import io.github.stancekit.Prediction;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.corpus.Article;
import io.github.stancekit.internal.answers.Schemes;
import io.github.stancekit.internal.english.Terms;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps an opinion on another subject from taking a side. A statement is classified alone, so "The
 * plan is a failure" is against any target. It is on the topic if a word of the target is in the
 * article's title, or near it in the text.
 *
 * <p>A general model may still know the target by another name, and is believed where it is sure. A
 * model of one target is not, as it has never seen a text on another.
 */
final class TopicGate {
  /** In characters: a few paragraphs of a news article. */
  static final int NEAR = 1000;

  private static final double SURE = 0.85;
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

  /** The model's labels, and one for no stance if it has none. */
  final LabelScheme scheme;

  private final Set<String> stems;
  private final boolean general;
  private final Prediction noSide;

  /**
   * With {@code open}, as where keywords already choose the opinions, every one is on the topic.
   */
  TopicGate(StanceModel model, StanceObject target, boolean open) {
    scheme =
        model.scheme().find(Polarity.NONE).isPresent()
            ? model.scheme()
            : Schemes.covering(model.scheme(), LabelScheme.FAVOR_AGAINST);
    stems = open ? Set.of() : Terms.stems(target.text());
    general = model.fixedTarget().isEmpty();
    noSide =
        Prediction.of(
            Distribution.certain(
                scheme,
                scheme.labels().stream()
                    .filter(Schemes::isUnrelated)
                    .findFirst()
                    .orElseGet(() -> scheme.find(Polarity.NONE).orElseThrow())));
  }

  /** Tells of each of an article's frames whether a word of the target is near it. */
  List<Boolean> onTopic(Article article, List<OpinionFrame> frames) {
    if (frames.isEmpty()
        || stems.isEmpty()
        || !Collections.disjoint(stems, Terms.stems(article.title()))) {
      return Collections.nCopies(frames.size(), true);
    }
    NavigableSet<Integer> mentions = new TreeSet<>();
    Matcher word = WORD.matcher(article.text());
    while (word.find()) {
      if (stems.contains(Terms.stem(word.group().toLowerCase(Locale.ROOT)))) {
        mentions.add(word.start());
      }
    }
    return frames.stream()
        .map(
            frame ->
                !mentions
                    .subSet(frame.opinion().start() - NEAR, frame.opinion().end() + NEAR)
                    .isEmpty())
        .toList();
  }

  /** Returns the answer that counts, in the labels of {@link #scheme}. */
  Prediction answer(Prediction said, boolean onTopic) {
    Polarity side = said.label().polarity();
    if (!onTopic
        && side != Polarity.NONE
        && !(general && said.distribution().probability(side) >= SURE)) {
      return noSide;
    }
    return said.distribution().scheme().equals(scheme)
        ? said
        : Prediction.of(said.distribution().to(scheme));
  }
}
