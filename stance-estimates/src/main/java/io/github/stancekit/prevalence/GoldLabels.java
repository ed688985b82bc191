package io.github.stancekit.prevalence;

import io.github.stancekit.Polarity;
import io.github.stancekit.data.Row;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.english.LabelWord;
import io.github.stancekit.internal.english.ScaleWords;
import io.github.stancekit.internal.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Matches people's words for the true labels with the model's, so that "agree" counts as "favor".
 */
final class GoldLabels {
  private GoldLabels() {}

  static String match(Row row, String word, List<String> labels) {
    return find(word, labels)
        .orElseThrow(
            () ->
                row.error(
                    "the true label "
                        + Texts.quote(word)
                        + " is none of the model's labels; use one of "
                        + String.join(", ", labels)));
  }

  static Optional<String> find(String word, List<String> labels) {
    return only(word, labels, label -> Optional.of(Cells.key(label)))
        .or(() -> only(word, labels, LabelWord::of))
        .or(() -> only(word, labels, Polarity::ofWord))
        .or(() -> only(ScaleWords.plain(word), labels, Polarity::ofWord))
        // A model may never predict a side that does occur.
        .or(() -> Polarity.ofWord(word).filter(side -> lacks(labels, side)).map(side -> word));
  }

  private static boolean lacks(List<String> labels, Polarity side) {
    return labels.stream().map(Polarity::ofWord).allMatch(p -> p.isPresent() && p.get() != side);
  }

  private static <T> Optional<String> only(
      String word, List<String> labels, Function<String, Optional<T>> meaning) {
    Optional<T> wanted = meaning.apply(word);
    List<String> alike = labels.stream().filter(l -> meaning.apply(l).equals(wanted)).toList();
    return wanted.isPresent() && alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
  }
}
