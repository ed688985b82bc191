package io.github.stancekit.data;

import io.github.stancekit.internal.files.Gwsd;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Picks the rows of the chosen split. */
final class SplitFilter {
  private static final Logger LOG = LoggerFactory.getLogger(SplitFilter.class);
  private static final String COLUMN = "split";

  private final boolean published;
  private final @Nullable String split;

  SplitFilter(Table table, ReadingOptions options) {
    published = table.has(Gwsd.HELD_OUT);
    String usual = options.defaultSplit();
    split = options.split() == null && published ? usual : options.split();
    if (split != null && !published) {
      table.require(COLUMN);
    }
    if (options.split() == null && usual != null && !options.announced().getAndSet(true)) {
      if (published) {
        LOG.info(
            "{}: using its {} rows; choose the split \"all\" for every row", table.source(), usual);
      } else if (table.has(COLUMN)) {
        // A user's splits may have any names, so none is taken unasked.
        LOG.warn(
            "{}: using every row, though it has a split column; choose one (option split {})",
            table.source(),
            usual);
      }
    }
  }

  boolean selects(Row row) {
    return split == null
        || split.equalsIgnoreCase("all")
        || split.equalsIgnoreCase(published ? Gwsd.split(row.get(Gwsd.HELD_OUT)) : row.get(COLUMN));
  }
}
