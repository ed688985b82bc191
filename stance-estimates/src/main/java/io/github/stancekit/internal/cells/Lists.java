package io.github.stancekit.internal.cells;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Joins the parts of a table's header or row. */
public final class Lists {
  private Lists() {}

  @SafeVarargs
  public static <T> List<T> concat(Collection<? extends T>... parts) {
    List<T> all = new ArrayList<>();
    for (Collection<? extends T> part : parts) {
      all.addAll(part);
    }
    return all;
  }
}
