package io.github.stancekit.internal.reader;

import io.github.stancekit.evidence.internal.article.Passage;
import io.github.stancekit.evidence.internal.article.RankedArticle;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A sentence that bears on a topic, with its neighbours in the paragraph. */
public record Window(Passage anchor, List<Passage> passages) {
  private static final int WORDS = 70;
  private static final int MOST = 6;

  /** A sentence with this share of the target's stems names it. */
  private static final double NAMING = 0.5;

  /** Neighbours have only space between them, which a shortlist's need not. */
  private static final int WIDEST_GAP = 8;

  /** Returns the windows around the most relevant sentences, the best first. None overlap. */
  public static List<Window> in(RankedArticle article) {
    List<Passage> all = article.passages;
    List<Window> windows = new ArrayList<>();
    BitSet taken = new BitSet();
    for (Passage anchor : article.ranked) {
      if (windows.size() == MOST) {
        break;
      }
      if (taken.get(anchor.index())) {
        continue;
      }
      int from = anchor.index();
      int to = from + 1;
      int room = WORDS - anchor.wording().words;
      for (int size = 0; size < to - from; ) {
        size = to - from;
        if (joined(all, to) && !taken.get(to) && all.get(to).wording().words <= room) {
          room -= all.get(to++).wording().words;
        }
        if (joined(all, from)
            && !taken.get(from - 1)
            && all.get(from - 1).wording().words <= room) {
          room -= all.get(--from).wording().words;
        }
      }
      taken.set(from, to);
      windows.add(new Window(anchor, List.copyOf(all.subList(from, to))));
    }
    return windows;
  }

  /** Tells whether the passage at this index goes on from the one before it. */
  private static boolean joined(List<Passage> all, int index) {
    return index > 0
        && index < all.size()
        && all.get(index).place().paragraph() == all.get(index - 1).place().paragraph()
        && all.get(index).place().start() - all.get(index - 1).place().end() <= WIDEST_GAP;
  }

  public boolean namesTarget() {
    return anchor.overlap() >= NAMING;
  }
}
