/** Frames, claims and topics, and discovering frames and targets. */
@SuppressWarnings("requires-automatic")
module io.github.stancekit.taxonomy {
  requires transitive io.github.stancekit.core;
  requires com.fasterxml.jackson.databind;
  requires com.google.common;
  requires org.slf4j;

  exports io.github.stancekit.taxonomy;
}
