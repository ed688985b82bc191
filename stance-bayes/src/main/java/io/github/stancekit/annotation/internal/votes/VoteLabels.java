package io.github.stancekit.annotation.internal.votes;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.cells.Categories;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.english.AnswerWords;
import io.github.stancekit.internal.english.ScaleWords;
import io.github.stancekit.internal.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Collects the labels of a set of votes, whatever their letter case, and puts them in order. */
public final class VoteLabels {
  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{1,15}(\\.\\d+)?");
  private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#[A-Z/0]{3,6}[!?]");
  private static final Pattern CODED =
      Pattern.compile("\\(?([-+]?\\d{1,3})(\\s*[-=:)\\s\u2013].*)?");

  private final List<String> order;
  private final Categories labels =
      new Categories(
          label -> AnswerWords.stem(Cells.key(label)),
          "there are more than the limit of "
              + Categories.LIMIT
              + " different labels; check that the column holds labels, not texts or ids");
  private final Multiset<String> spellings = HashMultiset.create();

  /** With an empty order, the labels are those that turn up. */
  public VoteLabels(List<String> order) {
    this.order = order.stream().map(Texts::strip).toList();
    for (String label : this.order) {
      if (label.isEmpty() || labels.has(label)) {
        throw new BadInputException(
            "the order " + order + " has an empty or repeated label; list each label once");
      }
      labels.number(label);
    }
  }

  public static boolean isBlankAmongNumbers(String label) {
    return AnswerWords.NO_NUMBER.contains(Cells.key(label));
  }

  public static boolean isNumber(String label) {
    return NUMBER.matcher(Cells.key(label)).matches();
  }

  /** Counts a vote and returns its label's number, which is not yet its place in the order. */
  public int add(String label) {
    if (!order.isEmpty() && !labels.has(label)) {
      throw new BadInputException(
          "the label "
              + Texts.quote(label)
              + " is not in the order "
              + String.join(", ", order)
              + "; add it to the order or correct the vote");
    }
    if (!spellings.contains(label)
        && !order.contains(label)
        && SPREADSHEET_ERROR.matcher(label).matches()) {
      throw new BadInputException(
          "the label " + label + " is a spreadsheet's error; correct the cell or empty it");
    }
    int number = labels.number(label);
    spellings.add(label);
    return number;
  }

  /** Each label's name, by number. */
  public List<String> names() {
    return order.isEmpty()
        ? IntStream.range(0, labels.names().size()).mapToObj(this::commonestSpelling).toList()
        : order;
  }

  private String commonestSpelling(int label) {
    return Cells.commonest(Multisets.filter(spellings, word -> labels.number(word) == label));
  }

  /** The names from lowest to highest, if an order was given or the names imply one. */
  public Optional<List<String>> ranked() {
    List<String> names = names();
    if (!order.isEmpty()) {
      return Optional.of(order);
    }
    if (names.stream().allMatch(VoteLabels::isNumber)) {
      return sorted(names, name -> Double.parseDouble(Cells.key(name)));
    }
    if (names.stream().flatMap(name -> position(name).stream()).distinct().count()
        == names.size()) {
      return sorted(names, name -> position(name).orElseThrow());
    }
    // A scale may word only some of its points, as in "1 - Not at all", "2", "3 - Very".
    if (names.stream().flatMap(name -> code(name).stream()).distinct().count() == names.size()) {
      return sorted(names, name -> code(name).orElseThrow());
    }
    return Optional.empty();
  }

  private static Optional<Integer> position(String name) {
    return ScaleWords.of(name).map(ScaleWords.Point::position);
  }

  private static Optional<Integer> code(String name) {
    return Optional.of(CODED.matcher(name))
        .filter(Matcher::matches)
        .map(m -> Integer.parseInt(m.group(1)));
  }

  private static Optional<List<String>> sorted(List<String> names, ToDoubleFunction<String> rank) {
    return Optional.of(names.stream().sorted(Comparator.comparingDouble(rank)).toList());
  }
}
