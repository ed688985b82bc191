package io.github.stancekit.taxonomy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.text.Texts;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Finds a taxonomy's entries of one kind by id or text, whatever the letter case and spacing. */
final class EntryNames {
  private static final int LISTED = 12;

  private final String kind;
  private final Map<String, String> byId = new LinkedHashMap<>();
  private final Map<String, String> byText = new HashMap<>();

  EntryNames(String kind) {
    this.kind = kind;
  }

  void add(String id, String text) {
    if (Texts.isBlank(id)) {
      throw new BadInputException("one " + kind + " has an empty name; give it one");
    }
    if (byId.put(Texts.key(id), id) != null) {
      throw new BadInputException(
          "the " + kind + " " + Texts.quote(id) + " is listed twice; rename or remove one");
    }
    byText.putIfAbsent(textKey(text), id);
  }

  /** Refuses an unknown name, in a message that starts with {@code who}. */
  String id(String name, String who) {
    String id = byId.getOrDefault(Texts.key(name), byText.get(textKey(name)));
    if (id == null) {
      throw new BadInputException(
          who
              + " the "
              + kind
              + " "
              + Texts.quote(name)
              + ", which the taxonomy lacks; use one of "
              + Texts.quoteAll(byId.values().stream().limit(LISTED))
              + (byId.size() > LISTED ? " and so on" : ""));
    }
    return id;
  }

  private static String textKey(String text) {
    String key = Texts.key(text);
    return key.endsWith(".") ? key.substring(0, key.length() - 1) : key;
  }
}
