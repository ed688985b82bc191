package io.github.stancekit.data;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.files.Gwsd;
import io.github.stancekit.internal.text.Texts;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Picks the rows of the chosen split. With none chosen, a job leaves out the rows whose split says
 * that they are for another: training leaves out test and dev rows, scoring the training rows, and
 * tuning ("dev") the test rows.
 */
final class SplitFilter {
  private static final Logger LOG = LoggerFactory.getLogger(SplitFilter.class);
  private static final String COLUMN = "split";
  private static final Pattern TRAIN = Pattern.compile("train.*");
  private static final Pattern DEV = Pattern.compile("dev.*|val(id.*)?");
  private static final Pattern TEST = Pattern.compile("test.*|eval.*|h[eo]ldout");
  private static final int LISTED = 10;

  private final Table table;
  private final ReadingOptions options;
  private final boolean published;
  private final @Nullable String split;
  private final Set<String> others = new TreeSet<>();
  private boolean readFromStart;
  private boolean found;

  SplitFilter(Table table, ReadingOptions options) {
    this.table = table;
    this.options = options;
    published = table.has(Gwsd.HELD_OUT);
    split = options.split();
    if (split != null && !published && !split.equalsIgnoreCase("all")) {
      table.require(COLUMN);
    }
  }

  /** Call it for each row as that is read. At the last, it refuses a split that had none. */
  boolean selects(Row row) {
    if (split == null ? options.defaultSplit() == null : split.equalsIgnoreCase("all")) {
      return true;
    }
    String name = name(row);
    boolean selected = split != null ? split.equalsIgnoreCase(name) : suits(Texts.key(name));
    readFromStart |= row.index() == 1;
    found |= selected;
    if (!selected && others.size() < LISTED) {
      others.add(name);
    }
    if (!found && readFromStart && !table.iterator().hasNext()) {
      throw new BadInputException(
          "%s has no rows in the split %s; choose %s or \"all\" (option split)"
              .formatted(
                  table.source(),
                  Texts.quote(String.valueOf(split != null ? split : options.defaultSplit())),
                  Texts.quoteAll(others.stream())));
    }
    if (!selected && split == null && !options.announced().getAndSet(true)) {
      LOG.info(
          "{}: using its {} rows, and not those of a split such as {}; \"all\" takes every row (option split)",
          table.source(),
          options.defaultSplit(),
          Texts.quote(name));
    }
    return selected;
  }

  /** Tells whether a row is a test row that was read unasked, and so must not be trained on. */
  boolean holdsOut(Row row) {
    return split == null && TEST.matcher(Texts.key(name(row))).matches();
  }

  private boolean suits(String name) {
    boolean test = TEST.matcher(name).matches();
    return switch (String.valueOf(options.defaultSplit())) {
      case "train" -> !test && !DEV.matcher(name).matches();
      case "test" -> !TRAIN.matcher(name).matches();
      default -> !test;
    };
  }

  private String name(Row row) {
    return published ? Gwsd.split(row.get(Gwsd.HELD_OUT)) : row.find(COLUMN).orElse("");
  }
}
