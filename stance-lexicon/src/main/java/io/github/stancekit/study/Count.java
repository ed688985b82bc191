package io.github.stancekit.study;

import io.github.stancekit.FramingDevice.Effect;
import io.github.stancekit.FramingDevice.Slot;
import io.github.stancekit.Polarity;
import java.util.LinkedHashSet;
import java.util.Set;

/** Something that a study counts. Each count also keeps a few example sentences. */
sealed interface Count {
  record Articles() implements Count {}

  record Opinions(Polarity stance) implements Count {}

  /** Opinions with at least one device of this effect. */
  record Framed(Effect effect, Polarity stance) implements Count {}

  record DeviceUse(Slot slot, Effect effect, String term, Polarity stance) implements Count {}

  /** Opinions ascribed to a known source, whose own side is {@code source}. */
  record Ascribed(Polarity source, Polarity stance) implements Count {}

  record AscribedWith(String predicate, Polarity source, Polarity stance) implements Count {}

  record AscribedTo(String entity, Polarity source, Polarity stance) implements Count {}

  /** Everything that an opinion counts toward. A neutral one counts only as such. */
  static Set<Count> of(Opinion opinion) {
    Polarity stance = opinion.stance();
    Set<Count> counts = new LinkedHashSet<>(Set.of(new Opinions(stance)));
    if (stance == Polarity.NONE) {
      return counts;
    }
    for (var device : opinion.frame().devices()) {
      counts.add(new Framed(device.effect(), stance));
      counts.add(new DeviceUse(device.slot(), device.effect(), device.term(), stance));
    }
    String entity = opinion.entity();
    if (entity != null) {
      counts.add(new Ascribed(opinion.entityStance(), stance));
      counts.add(new AscribedWith(opinion.frame().lemma(), opinion.entityStance(), stance));
      counts.add(new AscribedTo(entity, opinion.entityStance(), stance));
    }
    return counts;
  }
}
