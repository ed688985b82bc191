package io.github.stancekit.study;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import io.github.stancekit.BadInputException;
import io.github.stancekit.OpinionFrame;
import io.github.stancekit.Polarity;
import io.github.stancekit.Span;
import io.github.stancekit.corpus.internal.EditDistance;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.english.WordList;
import io.github.stancekit.internal.text.Texts;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * People and organizations whose public stance is known, and the fuzzy matching of sources to them
 * (Luo et al. 2020, appendix K). Matching ignores case, accents, spacing, titles and middle
 * initials, allows one slip in ten letters, and accepts a surname or acronym that fits one entry.
 * In a study, it does so only if the article names no one else by it.
 */
public final class KnownSources {
  private static final Logger LOG = LoggerFactory.getLogger(KnownSources.class);
  private static final int LETTERS_PER_SLIP = 10;
  private static final Pattern NOISE = Pattern.compile("\\p{M}|\\([^()]*\\)|['’]s\\b|['’.]");
  private static final Pattern SEPARATOR = Pattern.compile("[^\\p{L}\\p{N}]+");
  private static final Pattern INITIAL = Pattern.compile("\\b\\p{Lu}(?:\\.|(?= \\p{Lu}\\p{Ll}))");
  private static final Pattern CAMEL = Pattern.compile("(?<=\\p{Ll}{4})(?=\\p{Lu})");

  private final Map<String, Polarity> stances;
  private final Map<String, String> byKey = new HashMap<>();
  private final ListMultimap<String, String> byShortForm = ArrayListMultimap.create();
  private final ListMultimap<Character, String> keysByInitial = ArrayListMultimap.create();

  private KnownSources(Map<String, Polarity> stances) {
    this.stances = stances;
    for (String name : stances.keySet()) {
      List<String> parts = parts(name);
      String key = String.join("", parts);
      if (!key.isEmpty() && byKey.putIfAbsent(key, name) == null) {
        keysByInitial.put(key.charAt(0), key);
        shortForms(name, parts).forEach(form -> byShortForm.put(form, name));
      }
    }
  }

  /** Names with the side that each takes. Those with no side are left out. */
  public static KnownSources of(Map<String, Polarity> stances) {
    return new KnownSources(
        new TreeMap<>(Maps.filterValues(stances, side -> side != Polarity.NONE)));
  }

  /**
   * Reads a table with the columns {@code name} and {@code stance}, such as "agree" or "against". A
   * name that is listed on both sides is left out, with a warning.
   *
   * @throws BadInputException if a stance is not a word for a side
   */
  public static KnownSources read(Path file) {
    Map<String, Polarity> stances = new HashMap<>();
    try (Table table = Table.open(file, "name", "stance")) {
      table.require("name", "stance");
      for (Row row : table) {
        String name = row.get("name");
        Polarity stance = stance(row);
        if (stances.getOrDefault(name, stance) != stance) {
          LOG.warn("{}: {} has two stances and is left out", table.source(), Texts.quote(name));
          stance = Polarity.NONE;
        }
        stances.put(name, stance);
      }
      if (stances.isEmpty()) {
        throw new BadInputException(table.source() + " lists no sources; give a row for each");
      }
    }
    return of(stances);
  }

  private static Polarity stance(Row row) {
    String word = row.get("stance");
    return Polarity.ofWord(word)
        .orElseThrow(
            () -> row.error("the stance is " + Texts.quote(word) + "; write favor or against"));
  }

  /** The listed name that a source stands for. */
  public Optional<String> match(String source) {
    return matchWords(source).filter(listed -> !hasOtherInitial(source, listed));
  }

  /** The listed name behind each frame of an article, where the article leaves no doubt. */
  List<Optional<String>> match(List<OpinionFrame> frames, String article) {
    Namesakes others = null;
    List<Optional<String>> names = new ArrayList<>();
    for (OpinionFrame frame : frames) {
      String name = frame.sourceName().orElse("");
      String listed = stances.isEmpty() ? null : match(name).orElse(null);
      if (listed != null) {
        others = others == null ? new Namesakes(article) : others;
        String written = frame.source().map(Span::text).orElse("");
        listed =
            isAmbiguous(name, listed, others) || isAmbiguous(written, listed, others)
                ? null
                : listed;
      }
      names.add(Optional.ofNullable(listed));
    }
    return names;
  }

  private static boolean isAmbiguous(String source, String listed, Namesakes others) {
    List<String> own = parts(listed);
    List<String> said = parts(source);
    if (own.size() > 2 && said.contains(acronym(own).toLowerCase(Locale.ROOT))) {
      return others.sharesAcronym(acronym(own), listed);
    }
    boolean person =
        (own.size() > 1 || INITIAL.matcher(listed).lookingAt()) && !listed.startsWith("The ");
    return person
        && said.contains(own.get(own.size() - 1))
        && SEPARATOR.splitAsStream(source).noneMatch(word -> isGivenName(word, listed))
        && others.sharesSurname(listed);
  }

  /** "E. O. Orwin" is not Sammy Orwin, though "S. Orwin" may be. */
  private static boolean hasOtherInitial(String source, String listed) {
    Matcher initial = INITIAL.matcher(source);
    return parts(source).size() == 1
        && !listed.contains(source)
        && initial.find()
        && parts(listed).size() + (INITIAL.matcher(listed).lookingAt() ? 1 : 0) > 1
        && !source.startsWith("U.S.", initial.start())
        && !isGivenName(initial.group(), listed);
  }

  /** Whether a word is the listed person's first name, its initial or a short form of it. */
  static boolean isGivenName(String word, String listed) {
    String written = fold(word);
    String given =
        SEPARATOR
            .splitAsStream(fold(listed))
            .filter(part -> !part.isEmpty() && !WordList.NAME_FILLER.has(part))
            .findFirst()
            .orElse("");
    return !written.isEmpty()
        && (given.startsWith(written) || (given.length() == 1 && written.startsWith(given)));
  }

  private Optional<String> matchWords(String source) {
    List<String> parts = parts(source);
    String whole = byKey.get(String.join("", parts));
    if (whole != null) {
      return Optional.of(whole);
    }
    List<String> core = parts.stream().filter(part -> !WordList.AGENT.has(part)).toList();
    String key = String.join("", core);
    if (key.isEmpty() || source.chars().noneMatch(Character::isUpperCase)) {
      return Optional.empty();
    }
    if (byKey.containsKey(key)) {
      return Optional.of(byKey.get(key));
    }
    if (core.size() == 1) {
      String upper = key.toUpperCase(Locale.ROOT);
      boolean acronym = source.replace(".", "").contains(upper);
      boolean bare = core.size() == parts.size();
      List<String> fitting =
          byShortForm.get(
              acronym && byShortForm.containsKey(upper) ? upper : (bare ? "" : "+") + key);
      if (fitting.size() == 1) {
        return Optional.of(fitting.get(0));
      }
    }
    return nearest(key);
  }

  /** The side of a name that {@link #match} returned. */
  public Polarity stance(String name) {
    return stances.getOrDefault(name, Polarity.NONE);
  }

  private Optional<String> nearest(String key) {
    int best = key.length() / LETTERS_PER_SLIP + 1;
    String found = null;
    for (String listed : keysByInitial.get(key.charAt(0))) {
      int distance = EditDistance.upTo(key, listed, best - 1);
      if (distance < best) {
        best = distance;
        found = listed;
      }
    }
    return Optional.ofNullable(found).map(byKey::get);
  }

  /** Acronyms are in upper case. A "+" marks a form that may have staff, which no surname has. */
  private static List<String> shortForms(String name, List<String> parts) {
    if (parts.size() == 1) {
      String first = CAMEL.split(name, 2)[0].toLowerCase(Locale.ROOT);
      return List.of(first, "+" + first);
    }
    String last = parts.get(parts.size() - 1);
    if (parts.size() == 2 && SEPARATOR.split(name).length <= 3 && !name.startsWith("The ")) {
      return WordList.ORGANIZATION_ENDING.has(last) ? List.of() : List.of(last);
    }
    return parts.size() > 2 ? List.of(acronym(parts)) : List.of();
  }

  static String acronym(List<String> parts) {
    return parts.stream()
        .map(part -> part.substring(0, 1))
        .collect(Collectors.joining())
        .toUpperCase(Locale.ROOT);
  }

  private static String fold(String name) {
    return NOISE
        .matcher(Normalizer.normalize(name, Normalizer.Form.NFKD))
        .replaceAll("")
        .toLowerCase(Locale.ROOT);
  }

  static List<String> parts(String name) {
    return SEPARATOR
        .splitAsStream(fold(name))
        .filter(part -> part.length() > 1 && !WordList.NAME_FILLER.has(part))
        .toList();
  }
}
