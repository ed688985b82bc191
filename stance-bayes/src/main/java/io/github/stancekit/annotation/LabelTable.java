package io.github.stancekit.annotation;

import io.github.stancekit.data.ResultTable;
import io.github.stancekit.data.Row;
import io.github.stancekit.internal.cells.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** Lays out an aggregation's labels, with what is known of their items. */
final class LabelTable {
  private static final String TARGET = "target";

  private LabelTable() {}

  static ResultTable of(Aggregation labels, Votes votes) {
    boolean targets = votes.hasTargets();
    return ResultTable.of(
        header(votes, targets ? List.of(TARGET) : List.of()),
        votes.items(),
        item -> line(labels, item, targets ? List.of(votes.subject(item).target()) : List.of()));
  }

  static ResultTable of(Aggregation labels, Votes votes, ItemTable items) {
    votes.items().forEach(items.isSheet() ? items::row : items::document);
    List<String> copied = new ArrayList<>(items.copiedColumns(votes));
    if (votes.hasTargets() && !copied.contains(TARGET)) {
      copied.add(TARGET);
    }
    List<Supplier<List<Object>>> lines = new ArrayList<>();
    for (String item : votes.items()) {
      String target = votes.subject(item).target();
      lines.add(() -> line(labels, item, cells(items, items.row(item), copied, target)));
    }
    List<Double> none = Collections.nCopies(votes.labels().size(), Double.NaN);
    for (Row row : items.unvoted(votes)) {
      lines.add(
          () ->
              Lists.<Object>concat(
                  List.of(items.id(row), ""), none, cells(items, row, copied, "")));
    }
    return ResultTable.of(header(votes, copied), lines, Supplier::get);
  }

  private static List<String> header(Votes votes, List<String> extra) {
    return Lists.concat(List.of("item", "label"), votes.labels(), extra);
  }

  private static List<Object> line(Aggregation labels, String item, List<String> extra) {
    return Lists.<Object>concat(
        List.of(labels.votes().subject(item).id(), labels.label(item)),
        labels.probabilities(item).values(),
        extra);
  }

  /** The target that was voted on stands before the one of the text's row. */
  private static List<String> cells(ItemTable items, Row row, List<String> columns, String target) {
    return columns.stream()
        .map(
            column -> column.equals(TARGET) && !target.isEmpty() ? target : items.cell(row, column))
        .toList();
  }
}
