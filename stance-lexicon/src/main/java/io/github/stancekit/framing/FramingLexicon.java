package io.github.stancekit.framing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.BadInputException;
import io.github.stancekit.FramingDevice;
import io.github.stancekit.FramingDevice.Effect;
import io.github.stancekit.FramingDevice.Slot;
import io.github.stancekit.Span;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.text.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Affirming and doubting devices. A lexicon file is a table with the columns {@code term}, {@code
 * effect} (affirming or doubting), {@code slot} (predicate or modifier) and, optionally, {@code
 * category}. Predicates match in any inflection, and a hyphen counts as a space.
 */
public final class FramingLexicon {
  private static final String[] COLUMNS = {"term", "effect", "slot", "category"};
  private static final Pattern SEPARATOR = Pattern.compile("[\\s\\p{Z}\\p{Pd}]+");

  record Entry(String term, String category, Effect effect, Slot slot, List<String> words) {
    FramingDevice at(Span span) {
      return FramingDevice.of(term, category, effect, slot, span);
    }
  }

  private final Map<String, Entry> entries = new LinkedHashMap<>();

  private FramingLexicon(List<Entry> all) {
    all.forEach(entry -> entries.put(entry.slot + " " + entry.words, entry));
  }

  private static final class Bundled {
    static final FramingLexicon LEXICON =
        read(
            Table.open(
                Objects.requireNonNull(FramingLexicon.class.getResourceAsStream("devices.tsv")),
                "devices.tsv",
                UTF_8,
                COLUMNS));
  }

  /** The lexicons of Luo, Card and Jurafsky (2020), appendix I. */
  public static FramingLexicon standard() {
    return Bundled.LEXICON;
  }

  /**
   * Reads a lexicon from a CSV, TSV or JSON Lines file.
   *
   * @throws BadInputException if a row lacks a term, an effect or a slot
   */
  public static FramingLexicon read(Path file) {
    return read(Table.open(file, COLUMNS));
  }

  private static FramingLexicon read(Table table) {
    try (table) {
      table.require("term", "effect", "slot");
      List<Entry> entries = table.rows().map(FramingLexicon::entry).toList();
      if (entries.isEmpty()) {
        throw new BadInputException(table.source() + " lists no terms; give a row for each");
      }
      return new FramingLexicon(entries);
    }
  }

  private static Entry entry(Row row) {
    String term = row.get("term");
    List<String> words = words(term);
    if (words.isEmpty()) {
      throw row.error("the term " + Texts.quote(term) + " has no word; correct it");
    }
    return new Entry(
        term,
        row.find("category").orElse("custom"),
        choice(row, "effect", Effect.values()),
        choice(row, "slot", Slot.values()),
        words);
  }

  private static <T extends Enum<T>> T choice(Row row, String column, T[] choices) {
    String cell = row.get(column);
    for (T choice : choices) {
      if (Texts.key(choice.name()).equals(Texts.key(cell))) {
        return choice;
      }
    }
    throw row.error(
        "the %s is %s; write %s or %s"
            .formatted(column, Texts.quote(cell), choices[0], choices[1]));
  }

  static List<String> words(String phrase) {
    return SEPARATOR
        .splitAsStream(phrase.toLowerCase(Locale.ROOT).replace(",", ""))
        .filter(word -> !word.isEmpty())
        .toList();
  }

  /** This lexicon with the entries of another, which win where both list a term. */
  public FramingLexicon plus(FramingLexicon other) {
    List<Entry> all = new ArrayList<>(entries.values());
    all.addAll(other.entries.values());
    return new FramingLexicon(all);
  }

  /** The terms with this effect in this slot. */
  public List<String> terms(Effect effect, Slot slot) {
    return entries.values().stream()
        .filter(entry -> entry.effect == effect && entry.slot == slot)
        .map(Entry::term)
        .toList();
  }

  Collection<Entry> entries() {
    return entries.values();
  }
}
