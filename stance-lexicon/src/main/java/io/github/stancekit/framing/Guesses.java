package io.github.stancekit.framing;

import io.github.stancekit.OpinionFrame.Kind;
import io.github.stancekit.framing.Attribution.Source;
import io.github.stancekit.framing.CueChoices.Choice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The frames that the learned model finds where the rules are not sure of a statement. */
record Guesses(Tree tree, Quotations quotations, CueChoices candidates, AttributionModel model) {
  /** A frame with the probability that both its cue and its opinion are right. */
  record Guess(Attribution attribution, double probability) {}

  /**
   * The opinion is the span with the best chance of lying mostly inside the true one, plus this
   * much of its expected overlap with it, which keeps the span from being needlessly short.
   */
  private static final double FULLNESS = 0.5;

  /** The rules' frames, with those that they are not sure of replaced by the model's. */
  static List<Attribution> revise(Tree tree, Quotations quotations, List<Attribution> found) {
    List<Attribution> ruled =
        shorten(new Endings(tree, quotations), found, AttributionModel.bundled());
    CueChoices candidates = new CueChoices(tree, quotations, ruled);
    List<Attribution> all = new ArrayList<>();
    boolean[] guessed = new boolean[tree.size()];
    for (Guess guess :
        new Guesses(tree, quotations, candidates, AttributionModel.bundled()).all()) {
      all.add(guess.attribution);
      guessed[guess.attribution.cue()] = true;
    }
    // A clause that the model does not claim stays, to be flagged or to meet a user's own
    // predicate.
    ruled.stream().filter(a -> a.kind().isStatement() && !guessed[a.cue()]).forEach(all::add);
    all.sort(Comparator.comparingInt(attribution -> attribution.opinion().from()));
    return all;
  }

  /** Ends each reported clause where the model finds that the writer's words resume. */
  static List<Attribution> shorten(
      Endings endings, List<Attribution> found, AttributionModel model) {
    List<Attribution> shortened = new ArrayList<>();
    for (Attribution frame : found) {
      Choice<Range> spans = endings.of(frame);
      double[] p = model.probabilities(spans.traits());
      int best = highest(p);
      Range opinion = spans.options().get(best);
      shortened.add(best == 0 ? frame : frame.with(frame.kind(), opinion, List.of(opinion)));
    }
    return shortened;
  }

  /** The guesses that reach the threshold, less those that overlap a likelier one. */
  List<Guess> all() {
    List<Guess> guesses = new ArrayList<>();
    for (int i = 0; i < tree.size(); i++) {
      Guess guess = candidates.mayBeCue(i) ? at(i) : null;
      if (guess != null) {
        guesses.add(guess);
      }
    }
    guesses.sort(Comparator.comparingDouble(guess -> -guess.probability));
    boolean[] taken = new boolean[tree.size()];
    List<Guess> kept = new ArrayList<>();
    for (Guess guess : guesses) {
      Range opinion = guess.attribution.opinion();
      if (!taken[guess.attribution.cue()] && !taken[opinion.from()] && !taken[opinion.to() - 1]) {
        Arrays.fill(taken, opinion.from(), opinion.to(), true);
        kept.add(guess);
      }
    }
    return kept;
  }

  private @Nullable Guess at(int cue) {
    double isCue = model.probabilities(candidates.cue(cue))[0];
    if (isCue < model.threshold()) {
      return null;
    }
    Choice<Range> spans = candidates.opinions(cue);
    double[] p = model.probabilities(spans.traits());
    List<Range> options = spans.options();
    double[] right = new double[options.size()];
    double[] worth = new double[options.size()];
    for (int i = 0; i < options.size(); i++) {
      Range span = options.get(i);
      for (int truth = 0; truth < options.size(); truth++) {
        int twice = 2 * span.overlap(options.get(truth));
        right[i] += twice >= span.size() ? p[truth] : 0;
        worth[i] += FULLNESS * p[truth] * twice / (span.size() + options.get(truth).size());
      }
      worth[i] += right[i];
    }
    int best = highest(worth);
    return best < 0 || isCue * right[best] < model.threshold()
        ? null
        : new Guess(frame(cue, options.get(best)), isCue * right[best]);
  }

  private Attribution frame(int word, Range opinion) {
    Choice<Source> sources = candidates.sources(word, opinion);
    int best = highest(model.probabilities(sources.traits()));
    Source source = best < sources.options().size() ? sources.options().get(best) : null;
    Attribution rule = candidates.ruled(word);
    Cue cue =
        rule != null && rule.predicate().stream().noneMatch(opinion::contains)
            ? new Cue(word, rule.predicate(), rule.lemma())
            : cue(word, opinion);
    Range quote = quotations.around(opinion.from());
    if (quote != null && quote.to() >= opinion.to() && isSentence(quotations.inside(quote))) {
      return cue.attribute(source, Kind.QUOTE, quotations.inside(quote));
    }
    return cue.attribute(source, kind(cue, opinion), opinion);
  }

  /** The word with its particle, or with the preposition that leads to its opinion. */
  private Cue cue(int word, Range opinion) {
    Cue plain = new Cue(word, List.of(word), tree.base(word));
    Cue cue = tree.is(word, "VERB") ? Cue.of(tree, word) : plain;
    if (opinion.from() == word + 2 && tree.is(word + 1, "ADP")) {
      return plain.and(tree, word + 1);
    }
    return opinion.contains(cue.last()) ? plain : cue;
  }

  private boolean isSentence(Range words) {
    return tree.any(words.from(), words.to(), tree::isFinite);
  }

  /** A study takes every clause for a statement, so a guess is one only in the plainest forms. */
  private Kind kind(Cue cue, Range opinion) {
    int first = opinion.from();
    boolean introduced =
        tree.isMark(first - 1, ":")
            || (tree.word(first - 1).equals("that") && tree.is(first - 1, "SCONJ"));
    if (introduced && isSentence(opinion) && Cue.embedsStatement(cue.lemma())) {
      return Kind.CLAUSE;
    }
    int to = tree.is(first, "PART") ? first : tree.is(first - 1, "PART") ? first - 1 : first + 1;
    return tree.is(to, "PART") && tree.word(to).equals("to") ? Kind.INTENT : Kind.PHRASE;
  }

  private static int highest(double[] p) {
    int best = -1;
    for (int i = 0; i < p.length; i++) {
      best = best < 0 || p[i] > p[best] ? i : best;
    }
    return best;
  }
}
