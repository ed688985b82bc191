package io.github.stancekit.prevalence;

import io.github.stancekit.internal.cells.Lists;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.timeline.TimeStep;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a corpus is split by, and the columns that say so in a result.
 *
 * @param columns those whose values together make a group
 * @param targets whether each target is estimated apart
 */
record Grouping(List<String> columns, boolean targets, @Nullable TimeStep period) {
  static final Grouping PLAIN = new Grouping(List.of(), false, null);

  /** Several columns also get one each, as a group's name only joins their values. */
  List<String> header(List<String> others) {
    List<String> own =
        Lists.concat(
            targets ? List.of("target") : List.of(),
            List.of("group"),
            period == null ? List.of() : List.of("period"));
    List<String> taken = Stream.concat(own.stream(), others.stream()).toList();
    return Lists.concat(
        own,
        columns.size() < 2
            ? List.of()
            : columns.stream().map(c -> taken.contains(Texts.key(c)) ? "input_" + c : c).toList(),
        others);
  }

  List<Object> cells(GroupShares group) {
    return Lists.concat(
        targets ? List.of(group.target) : List.of(),
        List.of(group.group),
        period == null ? List.of() : List.of(group.period),
        columns.size() < 2 ? List.of() : group.values);
  }
}
