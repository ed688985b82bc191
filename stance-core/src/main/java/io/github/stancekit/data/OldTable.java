package io.github.stancekit.data;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Doubles;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Polarity;
import io.github.stancekit.internal.files.Authorship;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.text.Texts;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what people added to a table that a new one would replace. */
final class OldTable {
  /** The column of a sheet in which people write their labels. */
  private static final String GOLD = "gold";

  /** Columns that the library fills on some runs and not on others. */
  private static final Pattern OPTIONAL =
      Pattern.compile("(title)?evidence|labelset|abstains|hardlabel|trained|target|probabilities");

  /** Two labels this close are tied, at the precision to which tables are written. */
  private static final double TIE = 1e-4;

  /** The name of each column that holds anything, and in how many rows it does. */
  private final Multiset<String> filled = LinkedHashMultiset.create();

  private final Set<String> header = new HashSet<>();
  private long relabelled;

  private OldTable(Path file) {
    try (Table table = open(file)) {
      table.columns().forEach(name -> header.add(key(name)));
      for (Row row : table) {
        for (int i = 0; i < row.cells().size(); i++) {
          if (!Texts.isBlank(row.cells().get(i))) {
            filled.add(i < row.columns().size() ? row.columns().get(i) : "" + (i + 1));
          }
        }
        relabelled += isRelabelled(row) ? 1 : 0;
      }
    }
  }

  /** Naming columns keeps a list in a JSON row, such as its evidence, from passing for the rows. */
  private static Table open(Path file) {
    return Table.open(file, TableOptions.defaults().quiet(), "label", "id", "item", "row");
  }

  /** Refuses to replace a file with a table that has been written elsewhere. */
  static void requireNoLoss(Path file, Path fresh) {
    requireNoLoss(file, () -> new OldTable(fresh).filled, List.of());
  }

  /**
   * Refuses to replace a file with a table that fills these columns, each in so many rows.
   *
   * @param copied columns that the old table may have taken from the same input
   */
  static void requireNoLoss(
      Path file, Supplier<Multiset<String>> fresh, Collection<String> copied) {
    Authorship known = Authorship.of(file);
    if (known == Authorship.NOTHING || (known == Authorship.OWN && !hasGold(file))) {
      return;
    }
    Optional<String> lost;
    try {
      lost = otherSheets(file).or(() -> new OldTable(file).loss(fresh.get(), copied, known));
    } catch (BadInputException e) {
      lost = Optional.of("its content, which may be someone's own work");
    }
    if (lost.isPresent()) {
      throw Authorship.refusal(file, lost.get());
    }
    if (known == Authorship.EDITED) {
      throw Authorship.edited(file);
    }
  }

  private static boolean hasGold(Path file) {
    try (Table table = open(file)) {
      return table.has(GOLD);
    } catch (BadInputException e) {
      return false;
    }
  }

  private Optional<String> loss(
      Multiset<String> fresh, Collection<String> copied, Authorship known) {
    Multiset<String> kept = HashMultiset.create();
    fresh.entrySet().forEach(entry -> kept.add(key(entry.getElement()), entry.getCount()));
    Set<String> copies = copied.stream().map(OldTable::key).collect(Collectors.toSet());
    long gold =
        filled.elementSet().stream()
            .filter(name -> key(name).equals(GOLD))
            .mapToLong(filled::count)
            .sum();
    if (gold > kept.count(GOLD) && !(known == Authorship.OWN && copies.contains(GOLD))) {
      return Optional.of("the labels of " + gold + " rows, in its column gold");
    }
    if (known == Authorship.OWN) {
      return Optional.empty();
    }
    if (relabelled > 0) {
      return Optional.of("the labels that were corrected in " + relabelled + " rows");
    }
    if (filled.isEmpty()) {
      // One line is a header, unless it reads like a note.
      return header.stream().anyMatch(name -> name.length() > 24)
          ? Optional.of("its text")
          : Optional.empty();
    }
    // A file with few of the new table's columns is no earlier output, whatever they are named.
    List<String> usual =
        kept.elementSet().stream().filter(name -> !OPTIONAL.matcher(name).matches()).toList();
    boolean predictions = header.contains("polarity") && kept.contains("polarity");
    boolean alike =
        predictions || 2 * usual.stream().filter(header::contains).count() > usual.size();
    List<String> lost =
        filled.elementSet().stream()
            .filter(name -> !alike || !(kept.contains(key(name)) || copies.contains(key(name))))
            .filter(name -> !alike || !OPTIONAL.matcher(key(name)).matches())
            .filter(name -> !predictions || !(isLabel(name) && isProbability(name)))
            .toList();
    return lost.isEmpty()
        ? Optional.empty()
        : Optional.of("what is in its columns " + Texts.quoteAll(lost.stream()));
  }

  /** A label's probability is in every row, as a note under such a name would hardly be. */
  private boolean isProbability(String column) {
    return filled.count(column) == filled.count("polarity");
  }

  private static boolean isLabel(String name) {
    return Polarity.ofWord(name).isPresent();
  }

  /** Tells whether a row has probabilities, and a label that is not the most probable. */
  private static boolean isRelabelled(Row row) {
    Map<String, Double> chances = new HashMap<>();
    String label = "";
    for (int i = 0; i < Math.min(row.columns().size(), row.cells().size()); i++) {
      String name = row.columns().get(i);
      String cell = row.cells().get(i);
      Double number = Doubles.tryParse(cell.replace(',', '.'));
      if (name.equals("label")) {
        label = key(cell);
      } else if (name.equals("probabilities") && cell.startsWith("{")) {
        Json.parse(cell, name)
            .properties()
            .forEach(entry -> chances.put(key(entry.getKey()), entry.getValue().asDouble()));
      } else if (number != null && number <= 1 && isLabel(name)) {
        chances.put(key(name), number);
      }
    }
    double others = 1 - chances.values().stream().mapToDouble(Double::doubleValue).sum();
    return !label.isEmpty()
        && chances.size() > 1
        && chances.getOrDefault(label, others) < Collections.max(chances.values()) - TIE;
  }

  /** The library writes one sheet, with no comments. */
  private static Optional<String> otherSheets(Path file) {
    try (FileSystem book = FileSystems.newFileSystem(file);
        Stream<Path> parts = Files.walk(book.getPath("xl"))) {
      List<String> names = parts.map(part -> String.valueOf(part.getFileName())).toList();
      long sheets = names.stream().filter(name -> name.matches("sheet\\d+\\.xml")).count();
      return sheets > 1
          ? Optional.of("all " + sheets + " tabs of the workbook")
          : names.stream().anyMatch(name -> name.matches("(comments?|chart)\\d*\\.xml"))
              ? Optional.of("the workbook's comments or charts")
              : Optional.empty();
    } catch (IOException | ProviderNotFoundException e) {
      return Optional.empty();
    }
  }

  private static String key(String name) {
    return Texts.key(name).replace("_", "");
  }
}
