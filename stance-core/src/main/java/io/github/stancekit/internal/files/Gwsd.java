package io.github.stancekit.internal.files;

import io.github.stancekit.Claim;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What GWSD (Luo et al., 2020) leaves unsaid, or says in its own way. */
public final class Gwsd {
  /** The target of every sentence, which the file does not repeat. */
  public static final Claim TARGET =
      Claim.of("Climate change/global warming is a serious concern.");

  /** The column that marks the test rows. A file made from GWSD keeps its split by copying it. */
  public static final String HELD_OUT = "in_held_out_test";

  private Gwsd() {}

  /** Tells whether a table is the published file. */
  public static boolean is(Predicate<String> hasColumn) {
    return Stream.of(HELD_OUT, "sentence", "guid").allMatch(hasColumn);
  }

  /** Reads a cell of {@link #HELD_OUT} as {@code train} or {@code test}. */
  public static String split(String heldOut) {
    return heldOut.matches("(?i)true|1|yes") ? "test" : "train";
  }
}
