package io.github.stancekit.framing;

import static io.github.stancekit.framing.Traits.scale;
import static io.github.stancekit.framing.Tree.NONE;

import io.github.stancekit.OpinionFrame.Kind;
import io.github.stancekit.framing.CueChoices.Choice;
import io.github.stancekit.internal.english.Inflections;
import io.github.stancekit.internal.english.WordList;
import java.util.ArrayList;
import java.util.List;

/**
 * The places where a reported clause may give way to the writer's own words, as at "though" in "Lee
 * said that it works, though no one has tried it". The learned model chooses among them.
 */
record Endings(Tree tree, Quotations quotations) {
  /** The whole opinion first, and then each shorter one that is still a clause. */
  Choice<Range> of(Attribution frame) {
    Range whole = frame.opinion();
    List<Range> spans = new ArrayList<>(List.of(whole));
    List<int[]> traits = new ArrayList<>(List.of(Traits.NONE));
    int verb = tree.find(whole.from(), whole.to(), tree::isFinite);
    if (frame.kind() == Kind.CLAUSE
        && frame.statement().size() == 1
        && whole.from() > frame.cue()
        && verb != NONE) {
      for (int i = verb + 2; i < whole.to() - 1; i++) {
        if (isSeam(i)) {
          spans.add(tree.trim(whole.from(), i));
          traits.add(traits(frame, i, tree.isWord(i) ? i : i + 1));
        }
      }
    }
    return new Choice<>(spans, traits);
  }

  private boolean isSeam(int i) {
    if (quotations.around(i) != null) {
      return false;
    }
    return tree.isPause(i)
        || tree.isMark(i, "(:")
        || (quotations.around(i - 1) != null && tree.isMark(i - 2, ",.") && tree.isWord(i))
        || (!tree.isPause(i - 1) && (tree.is(i, "CCONJ") || tree.is(i, "SCONJ")));
  }

  private int[] traits(Attribution frame, int seam, int next) {
    Range whole = frame.opinion();
    int cue = frame.cue();
    Range rest = new Range(next, whole.to());
    int root = tree.find(next, whole.to(), i -> tree.isWord(i) && !rest.contains(tree.head(i)));
    String mark = tree.isWord(seam) ? "" : tree.word(seam);
    String word = tree.word(next);
    boolean outside = tree.head(root) <= cue;
    boolean clause = tree.any(next, whole.to(), tree::isFinite);
    boolean quoted = tree.any(next, whole.to(), quotations::startsAt);
    boolean speech =
        tree.any(
            next,
            whole.to(),
            i -> quotations.around(i) == null && WordList.SPEECH.has(tree.base(i)));
    return new Traits("ending")
        .add(mark)
        .add(mark, word)
        .add(mark, tree.tag(next), tree.tag(next + 1))
        .add(word, tree.word(next + 1))
        .add(word, clause)
        .add(tree.relation(root), outside)
        .add(tree.relation(root), mark, tree.tag(root))
        .add(Inflections.holding(tree.base(root)), tree.tag(root).equals(tree.tag(cue)))
        .add(speech, tree.tag(next))
        .add(quoted, clause)
        .add(tree.tag(seam - 1), tree.tag(next))
        .add(scale(seam - whole.from()))
        .add(scale(rest.size()), clause)
        .add(tree.relation(cue), mark, tree.isFinite(next))
        .add(tree.relation(cue), mark, clause)
        .add(tree.any(tree.sentence(cue).from(), cue, tree::isFinite), tree.tag(cue), mark, clause)
        .add(
            tree.tag(tree.sentence(cue).from()),
            mark,
            clause,
            tree.any(whole.from(), seam, tree::isPause))
        .add(tree.any(next + 1, whole.to(), tree::isPause), mark)
        .slots();
  }
}
