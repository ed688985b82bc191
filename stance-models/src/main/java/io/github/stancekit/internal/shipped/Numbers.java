package io.github.stancekit.internal.shipped;

import io.github.stancekit.evidence.internal.article.Passage;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Checks a claim's numbers, units, dates and ranges against a passage. It finds only a plain
 * conflict, and leaves every other case to the model.
 */
public final class Numbers {
  private static final Pattern OF_ALL = Pattern.compile("(?i)\\b(?:all|every|each|both|always)\\b");
  private static final Pattern NEGATED =
      Pattern.compile("(?i)(?:\\b(?:not?|never|none|neither)|n['\u2019]t)\\b(?! \\w+ than)");

  private Numbers() {}

  /** Tells whether a text has a number or a date. */
  public static boolean anyIn(String text) {
    return !Quantity.in(text).isEmpty();
  }

  /**
   * Tells whether the deciding passage gives another value for something that the claim states, and
   * none of the passages bears the claim's value out.
   *
   * @param passages the deciding one first
   */
  static boolean contradict(String claim, List<Passage> passages) {
    if (NEGATED.matcher(claim).find()) {
      return false;
    }
    List<Quantity> claimed = Quantity.in(claim);
    List<Quantity> deciding = Quantity.in(passages.get(0).wording().text);
    List<Quantity> all =
        passages.stream().flatMap(passage -> Quantity.in(passage.wording().text).stream()).toList();
    boolean ofAll = OF_ALL.matcher(claim).find();
    for (Quantity wanted : claimed) {
      List<Quantity> given = deciding.stream().filter(q -> sameKind(q, wanted)).toList();
      if (ofAll
          && wanted.open()
          && !wanted.unit().equals(Units.NONE)
          && given.stream()
              .anyMatch(q -> !q.aside() && !q.agreesWith(wanted) && !isIn(claimed, q))) {
        return true;
      }
      if (all.stream().noneMatch(q -> bearsOut(q, wanted, claimed))
          && !addsUp(given, wanted)
          && (given.stream().anyMatch(q -> !isIn(claimed, q))
              || deciding.stream().anyMatch(q -> swapsUnit(q, wanted)))) {
        return true;
      }
    }
    return false;
  }

  private static boolean sameKind(Quantity a, Quantity b) {
    return a.unit().kind().equals(b.unit().kind());
  }

  /** A value that the claim states too says nothing against the claim's other values. */
  private static boolean isIn(List<Quantity> claimed, Quantity given) {
    return claimed.stream().anyMatch(own -> sameKind(own, given) && own.agreesWith(given));
  }

  /** "500 protesters" bears out "500 people", unless the claim counts protesters too. */
  private static boolean bearsOut(Quantity given, Quantity wanted, List<Quantity> claimed) {
    boolean loose =
        given.unit().equals(Units.NONE)
            || wanted.unit().equals(Units.NONE)
            || (!given.unit().measures()
                && !wanted.unit().measures()
                && claimed.stream().noneMatch(own -> sameKind(own, given)));
    return given.agreesWith(wanted) && (sameKind(given, wanted) || (loose && !wanted.open()));
  }

  /** A claim may give the total of a passage's numbers, or the change between two. */
  private static boolean addsUp(List<Quantity> given, Quantity wanted) {
    if (given.size() < 2 || given.stream().anyMatch(Quantity::open)) {
      return false;
    }
    return wanted.allows(given.stream().mapToDouble(Quantity::middle).sum())
        || given.stream()
            .anyMatch(
                a ->
                    given.stream()
                        .anyMatch(
                            b ->
                                a.middle() > b.middle() && wanted.allows(a.middle() - b.middle())));
  }

  /** Finds the same number in euros for dollars, or in percentage points for percent. */
  private static boolean swapsUnit(Quantity given, Quantity wanted) {
    return given.unit().measures()
        && given.unit().family().equals(wanted.unit().family())
        && !sameKind(given, wanted)
        && !wanted.open()
        && given.agreesWith(wanted);
  }
}
