/** Samples to label, corrected estimates and timelines. */
@SuppressWarnings({"module", "requires-automatic"})
module io.github.stancekit.estimates {
  requires transitive io.github.stancekit.core;
  requires com.fasterxml.jackson.databind;
  requires com.google.common;
  requires org.apache.commons.io;
  requires org.apache.commons.numbers.gamma;
  requires org.apache.commons.statistics.ranking;
  requires org.slf4j;

  exports io.github.stancekit.prevalence;
  exports io.github.stancekit.timeline;
  exports io.github.stancekit.internal.cells to
      io.github.stancekit.bayes,
      io.github.stancekit.lexicon;
  exports io.github.stancekit.internal.charts to
      io.github.stancekit.bayes,
      io.github.stancekit.lexicon;
  exports io.github.stancekit.internal.estimation to
      io.github.stancekit.bayes,
      io.github.stancekit.lexicon;
}
