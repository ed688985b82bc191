package io.github.stancekit.internal.estimation;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Polarity;
import io.github.stancekit.data.Row;
import io.github.stancekit.internal.english.LabelWord;
import io.github.stancekit.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a model's labels from being taken for the truth, which would hide all of its errors. */
final class OwnLabels {
  private static final Logger LOG = LoggerFactory.getLogger(OwnLabels.class);

  /** From this many rows, a model without one error is worth a second look. */
  private static final int SUSPICIOUS = 30;

  private final String source;
  private final List<String> columns;
  private final String gold;
  private final boolean chosen;
  private final List<Row> labelled = new ArrayList<>();
  private boolean allAgree = true;

  /** With {@code chosen}, the user named the column {@code gold}. */
  OwnLabels(String source, List<String> columns, String gold, boolean chosen) {
    this.source = source;
    this.columns = columns;
    this.gold = gold;
    this.chosen = chosen;
  }

  void compare(Row row, String predicted) {
    labelled.add(row);
    allAgree &= Texts.key(row.get(gold)).equals(Texts.key(predicted));
  }

  void check(List<String> corpusColumns) {
    Set<String> here = keys(columns);
    if (Texts.key(gold).equals("label")) {
      boolean printed = here.contains("polarity") || here.contains("probabilities");
      boolean copied = corpusColumns.size() > 2 && here.containsAll(keys(corpusColumns));
      Optional<String> rival = rival(labelled);
      boolean unedited = printed && (rival.isPresent() || fitsPolarity());
      if (chosen
          ? allAgree && printed
          : unedited || (allAgree && (printed || copied || rival.isPresent()))) {
        throw new BadInputException(
            source
                + ": the column "
                + Texts.quote(gold)
                + " holds a model's own labels; name the column of true labels (option goldColumn)"
                + rival.map(column -> ", such as " + Texts.quote(column)).orElse(""));
      }
    }
    if (allAgree && labelled.size() >= SUSPICIOUS) {
      if (!chosen && !List.of("label", LabelSheet.GOLD).contains(Texts.key(gold))) {
        throw new BadInputException(
            source
                + ": the column "
                + Texts.quote(gold)
                + " seems to hold the model's own labels; name those of true labels (option goldColumn)");
      }
      LOG.warn(
          "{}: all {} labels equal the model's; check that they were given without seeing its"
              + " answers, and that it was not trained on these rows",
          source,
          labelled.size());
    }
  }

  private boolean fitsPolarity() {
    return labelled.stream()
        .allMatch(
            row ->
                row.find("polarity")
                    .flatMap(Polarity::ofWord)
                    .equals(Polarity.ofWord(row.get(gold))));
  }

  /** Finds another column that holds mostly labels. */
  Optional<String> rival(List<Row> rows) {
    Set<String> words = keys(rows.stream().flatMap(row -> row.find(gold).stream()).toList());
    Set<String> skipped = keys(List.of(gold, "polarity", "label_set"));
    return columns.stream()
        .filter(column -> !skipped.contains(Texts.key(column)))
        .filter(column -> columns.indexOf(column) == columns.lastIndexOf(column))
        .filter(
            column -> {
              List<String> cells = rows.stream().flatMap(row -> row.find(column).stream()).toList();
              long labels =
                  cells.stream()
                      .filter(c -> words.contains(Texts.key(c)) || LabelWord.of(c).isPresent())
                      .count();
              return 2 * labels > cells.size();
            })
        .findFirst();
  }

  private static Set<String> keys(List<String> names) {
    return names.stream().map(Texts::key).collect(Collectors.toSet());
  }
}
