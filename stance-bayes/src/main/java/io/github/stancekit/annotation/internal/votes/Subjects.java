package io.github.stancekit.annotation.internal.votes;

import io.github.stancekit.internal.text.Texts;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Keeps the votes on one text toward several targets apart, as an item for each target. */
public final class Subjects {
  /** Each text's items, by the key of their target. */
  private final Map<List<String>, String> names = new HashMap<>();

  private final Map<String, Subject> subjects = new HashMap<>();
  private final Map<String, String> latest = new HashMap<>();

  /** Returns the item's working name. A blank target is that of the text's row above. */
  public String name(String id, String target) {
    String above = latest.get(id);
    if (above != null && target.isEmpty()) {
      return above;
    }
    boolean open = above != null && subject(above).target().isEmpty();
    String name =
        names.computeIfAbsent(
            List.of(id, Texts.key(target)), key -> open ? above : id + "#" + target);
    subjects.merge(
        name, new Subject(id, target), (first, next) -> first.target().isEmpty() ? next : first);
    latest.put(id, name);
    return name;
  }

  private Subject subject(String name) {
    return Objects.requireNonNull(subjects.get(name));
  }

  /** Gives the items their final names, in order: the bare ids, unless one has several targets. */
  public Map<String, Subject> rename(List<String> items) {
    boolean shared = subjects.size() > latest.size();
    Map<String, Subject> renamed = new LinkedHashMap<>();
    for (String item : items) {
      Subject subject = subject(item);
      renamed.put(shared ? item : subject.id(), subject);
    }
    return renamed;
  }
}
