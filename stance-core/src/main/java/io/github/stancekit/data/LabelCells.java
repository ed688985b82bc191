package io.github.stancekit.data;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Distribution;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Polarity;
import io.github.stancekit.internal.english.LabelWord;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.text.Texts;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a row's label: a word, a probability column for each label, or a JSON object of them. */
final class LabelCells {
  private static final Pattern PREFIX = Pattern.compile("(?i)^(p|prob|probability)[_ .]");
  private static final List<LabelScheme> BUILT_IN =
      List.of(
          LabelScheme.FAVOR_AGAINST,
          LabelScheme.AGREE_DISAGREE,
          LabelScheme.ACCEPT_REJECT,
          LabelScheme.SUPPORT_REFUTE);

  private final String labelColumn;
  private final Map<String, String> renamed;
  private final Optional<LabelScheme> given;
  private final boolean readsJson;
  private final Map<String, String> softColumns = new LinkedHashMap<>();

  /** With {@code wordsOnly}, probabilities in the row are ignored. */
  LabelCells(
      Table table,
      String labelColumn,
      boolean wordsOnly,
      Map<String, String> renamed,
      @Nullable LabelScheme given) {
    this.labelColumn = labelColumn;
    this.renamed = renamed;
    this.given = Optional.ofNullable(given);
    Set<Polarity> sides = new HashSet<>();
    for (String column : wordsOnly ? List.<String>of() : table.columns()) {
      String word = rename(PREFIX.matcher(column).replaceFirst(""));
      Optional<Polarity> side = polarity(word);
      if (side.isPresent()) {
        softColumns.put(column, word);
        sides.add(side.get());
      }
    }
    // One such name alone, say "comment", is just a column.
    if (!sides.containsAll(List.of(Polarity.FAVOR, Polarity.AGAINST))) {
      softColumns.clear();
    }
    readsJson = !wordsOnly && table.has("probabilities");
    if (softColumns.isEmpty() && !readsJson) {
      table.require(labelColumn);
    }
  }

  private String rename(String word) {
    return renamed.getOrDefault(Texts.key(word), word);
  }

  private Optional<Polarity> polarity(String word) {
    return given
        .flatMap(scheme -> scheme.find(word))
        .map(Label::polarity)
        .or(() -> Polarity.ofWord(word));
  }

  /** Returns a weight for each label word in the row; none if the row has no label. */
  Map<String, Double> read(Row row) {
    Map<String, Double> weights = new LinkedHashMap<>();
    if (readsJson) {
      JsonNode cell = Json.parse(row.find("probabilities").orElse("{}"), "the probabilities");
      for (Map.Entry<String, JsonNode> field : cell.properties()) {
        weights.merge(
            known(field.getKey(), row), field.getValue().asDouble(Double.NaN), Double::sum);
      }
    }
    if (weights.isEmpty()
        && softColumns.keySet().stream().anyMatch(column -> row.find(column).isPresent())) {
      softColumns.forEach(
          (column, word) ->
              weights.merge(
                  word, row.find(column).isEmpty() ? 0 : row.number(column), Double::sum));
    }
    Optional<String> stated =
        row.find(labelColumn).flatMap(cell -> only(cell, row)).map(word -> known(word, row));
    if (stated.isEmpty()) {
      return weights;
    }
    // Someone who corrects a model's label leaves its probabilities beside it, and the word is
    // right.
    double top = weights.values().stream().mapToDouble(Double::doubleValue).max().orElse(0);
    boolean agrees =
        weights.entrySet().stream()
            .anyMatch(
                e -> e.getValue() >= top && meaning(e.getKey()).equals(meaning(stated.get())));
    return agrees ? weights : Map.of(stated.get(), 1.0);
  }

  /** Labelling tools export a label in a list. */
  private static Optional<String> only(String cell, Row row) {
    List<String> words = TargetCells.items(cell, true).orElse(List.of(cell));
    if (words.size() > 1) {
      throw row.error("it has several labels, " + Texts.quote(cell) + "; keep one");
    }
    return words.stream().findFirst();
  }

  private String meaning(String word) {
    return given
        .flatMap(scheme -> scheme.find(word))
        .map(Label::name)
        .or(() -> LabelWord.of(word).map(LabelWord::name))
        .orElse(word);
  }

  private String known(String written, Row row) {
    String word = rename(written);
    if (polarity(word).isEmpty()) {
      throw row.error(
          "unknown label "
              + Texts.quote(written)
              + "; use favor, against or neutral, or map it to one (option mapLabel "
              + Texts.quote(written + "=favor")
              + ")");
    }
    return word;
  }

  static Distribution distribution(Map<String, Double> weights, LabelScheme scheme) {
    double[] ordered = new double[scheme.size()];
    weights.forEach(
        (word, weight) -> {
          if (weight != 0) {
            ordered[scheme.indexOf(scheme.get(word))] += weight;
          }
        });
    return Distribution.of(scheme, ordered);
  }

  /** Makes a scheme from a file's own words, with one label for each meaning. */
  static LabelScheme schemeOf(Set<String> words, String source) {
    Map<LabelWord, String> names = new EnumMap<>(LabelWord.class);
    words.stream()
        .map(word -> word.toLowerCase(Locale.ROOT).replaceFirst("\\.$", ""))
        .sorted()
        .forEach(word -> names.putIfAbsent(LabelWord.of(word).orElseThrow(), word));
    if (names.size() < 2) {
      throw new BadInputException(
          source
              + ": every row has the label "
              + Texts.quote(String.join("", names.values()))
              + "; at least two classes are needed");
    }
    LabelScheme own = LabelScheme.named(List.copyOf(names.values()));
    return BUILT_IN.stream()
        .filter(scheme -> Set.copyOf(scheme.labels()).equals(Set.copyOf(own.labels())))
        .findFirst()
        .orElse(own);
  }
}
